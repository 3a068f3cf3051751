package libc

import (
	"math"
	"testing"
)

func TestFormatFloat(t *testing.T) {
	for want, value := range map[string]float64{
		"0": 0, "2.5": 2.5, "1000": 1000, "100000000000000000": 1e17, "1e+18": 1e18, "0.299999999999999989": 0.3,
		"0.0001220703125": 1.0 / 8192, "6.103515625e-05": 1.0 / 16384, "-inf": math.Inf(-1), "nan": math.NaN(),
	} {
		if got := FormatFloat(value, true); got != want {
			t.Errorf("%v is written %s, want %s", value, got, want)
		}
	}
}

func TestLeadingNumbers(t *testing.T) {
	for line, want := range map[string]struct {
		integer int64
		float   float64
	}{
		"": {}, "-": {}, "x1": {}, "0x10": {}, " \t+42nd\n": {42, 42}, "-2.5e2m": {-2, -250}, "3e": {3, 3}, ".5": {0, 0.5}, "010": {10, 10}, //nolint:gocritic // the white space is the point
	} {
		if integer, float := Atol(line), Atof(line); integer != want.integer || float != want.float {
			t.Errorf("%q reads as %d and %v, want %v", line, integer, float, want)
		}
	}
}
