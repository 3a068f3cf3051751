package tournament

import (
	"math"
	"testing"
)

func sampleOf(values ...float64) *sample {
	s := &sample{}
	for _, value := range values {
		s.add(value)
	}
	return s
}

func TestStudentInterval(t *testing.T) {
	// The deviation is the root of 32/7, and t for 7 degrees of freedom is 2.3646.
	s := sampleOf(2, 4, 4, 4, 5, 5, 7, 9)
	if s.mean() != 5 || math.Abs(s.margin()-1.7875) > 1e-3 {
		t.Errorf("%v +/- %v", s.mean(), s.margin())
	}
}

func TestSampleIgnoresOrder(t *testing.T) {
	a, b := sampleOf(1e15, 0.1, 0.2, -1e15), sampleOf(-1e15, 1e15, 0.2, 0.1)
	if a.mean() != b.mean() || a.margin() != b.margin() {
		t.Errorf("%v +/- %v, but %v +/- %v", a.mean(), a.margin(), b.mean(), b.margin())
	}
}
