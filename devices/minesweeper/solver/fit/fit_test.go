package main

import (
	"bytes"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
)

func smallSamples(t *testing.T, n *solver.Network, games int, seed uint64) []sample {
	t.Helper()
	samples, err := selfPlay(n, []minesweeper.Size{{Rows: 7, Cols: 7, Mines: 12}}, games, seed)
	if err != nil || len(samples) == 0 {
		t.Fatalf("%d samples, error %v", len(samples), err)
	}
	return samples
}

func TestTrainingReducesTheErrorOnUnseenGames(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	n := randomNetwork(random)
	n.Biases[len(n.Outputs)] = 2 // far too hopeful
	seen, unseen := smallSamples(t, &n, 30, 1), smallSamples(t, &n, 30, 2)
	before := meanLoss(&n, unseen)
	train(&n, seen, 25, startRate, random)
	if after := meanLoss(&n, unseen); !(after < 0.9*before) {
		t.Errorf("the error went from %v to %v", before, after)
	}
}

func TestGradientMatchesFiniteDifferences(t *testing.T) {
	const nudge = 1e-6
	n, gradient := solver.DefaultNetwork(), solver.Network{}
	s := smallSamples(t, &n, 4, 1)[0]
	s.addGradient(&n, &gradient)
	slopes := parameters(&gradient)
	for i, weight := range parameters(&n) {
		before, _ := s.loss(&n)
		*weight += nudge
		after, _ := s.loss(&n)
		*weight -= nudge
		// The solver's logistic function is an approximation, hence the tolerance.
		if want := (after - before) / nudge; math.Abs(*slopes[i]-want) > 0.02*math.Abs(want)+1e-4 {
			t.Fatalf("weight %d has slope %v, want %v", i, *slopes[i], want)
		}
	}
}

func TestASeedGivesTheSameFileOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	fit := func(seed uint64, cores int) []byte {
		runtime.GOMAXPROCS(cores)
		path := filepath.Join(t.TempDir(), "weights.go")
		if err := run(options{seed: seed, rounds: 1, games: 3}, path, io.Discard); err != nil {
			t.Fatal(err)
		}
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return source
	}
	if one, three := fit(1, 1), fit(1, 3); !bytes.Equal(one, three) {
		t.Errorf("one core wrote\n%s\nand three wrote\n%s", one, three)
	}
}
