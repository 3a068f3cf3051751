package console

import (
	"math/rand/v2"
	"testing"
)

func TestAScrollbackRestoresAnySnapshot(t *testing.T) {
	type moment struct {
		saved  savedScrollback
		stream string
	}
	random := rand.New(rand.NewPCG(1, 2))
	s, stream, moments := scrollback{limit: 40}, "", []moment{{}}
	for step := range 20_000 {
		switch random.IntN(4) {
		case 0:
			moments = append(moments, moment{s.save(), stream})
		case 1:
			to := moments[len(moments)-1-random.IntN(min(len(moments), 30))]
			s.restore(to.saved)
			stream = to.stream
		default:
			text := make([]byte, random.IntN(6))
			for i := range text {
				text[i] = byte(random.Uint32())
			}
			s.add(text)
			stream += string(text)
		}
		excess := max(len(stream)-s.limit, 0)
		if text, dropped := s.latest(); string(text) != stream[excess:] || dropped != uint64(excess) {
			t.Fatalf("step %d: %q after %d bytes, want %q after %d", step, text, dropped, stream[excess:], excess)
		}
	}
}

func TestPrintingAfterARestoreDoesNotCopyTheOutput(t *testing.T) {
	s := scrollback{limit: outputLimit}
	s.add(make([]byte, 1<<16))
	saved := s.save()
	if allocations := testing.AllocsPerRun(10, func() { s.restore(saved); s.add([]byte("more")) }); allocations > 0 {
		t.Errorf("%g allocations for each restore and print", allocations)
	}
}
