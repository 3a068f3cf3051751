package main

import (
	"bytes"
	"cmp"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
)

// Self-play is a quicker form of the bot "best": it looks one move ahead and ignores traps.
const (
	endgameLayouts = 200  // a game ends with its exact chance of a win once this few layouts are left
	inlandGuesses  = 6    // how many cells that touch no number are considered
	safeEnough     = 0.92 // a guess must be this safe, compared with the safest
	maxRivals      = 4    // how many guesses are played out in one position
)

// An outcome is the position after a guess has shown one number.
type outcome struct {
	number   int
	chance   float64
	solved   bool // one layout is left, so the features do not matter
	features solver.Features
	rating   float64 // by the network that played
}

// A guess is a cell and all that it may show.
type guess struct {
	cell     solver.Cell
	outcomes []outcome
	score    float64 // the ratings, weighted by their chances
	result   float64 // of playing it out
}

// A sample is the rival guesses of one position, each played out on the same layout.
type sample []guess

// selfPlay plays games on all cores. The samples and their order depend only on the arguments.
func selfPlay(network *solver.Network, sizes []minesweeper.Size, games int, seed uint64) ([]sample, error) {
	samples, errs := make([][]sample, games), make([]error, games)
	var group sync.WaitGroup
	workers := runtime.GOMAXPROCS(0)
	for worker := range workers {
		group.Go(func() {
			for i := worker; i < games; i += workers {
				g := deal(network, sizes[i%len(sizes)], rand.New(rand.NewPCG(seed, uint64(i))))
				samples[i], errs[i] = g.collect()
			}
		})
	}
	group.Wait()
	return slices.Concat(samples...), errors.Join(errs...)
}

type game struct {
	network *solver.Network
	size    minesweeper.Size
	mined   []bool
	display []byte
	solver  solver.Solver
}

// deal returns a game whose top left corner is safe and open.
func deal(network *solver.Network, size minesweeper.Size, random *rand.Rand) *game {
	g := &game{network: network, size: size, mined: make([]bool, size.Cells()), display: bytes.Repeat([]byte{minesweeper.Closed}, size.Cells())}
	for _, i := range random.Perm(size.Cells() - 1)[:size.Mines] {
		g.mined[i+1] = true
	}
	g.open(solver.Cell{})
	return g
}

func (g *game) fork() *game {
	return &game{network: g.network, size: g.size, mined: g.mined, display: slices.Clone(g.display)}
}

// open opens a cell and returns its number, or false for a mine. The solver finds the cells around a blank.
func (g *game) open(c solver.Cell) (number int, safe bool) {
	at := c.Row*g.size.Cols + c.Col
	if g.mined[at] {
		return 0, false
	}
	for row := max(c.Row-1, 0); row < min(c.Row+2, g.size.Rows); row++ {
		for col := max(c.Col-1, 0); col < min(c.Col+2, g.size.Cols); col++ {
			if g.mined[row*g.size.Cols+col] {
				number++
			}
		}
	}
	g.display[at] = byte(cmp.Or(number, minesweeper.Blank))
	return number, true
}

// advance opens safe cells until it must guess, and returns the guesses, best first.
// If the endgame is reached instead, it returns none and the chance of a win.
func (g *game) advance() (guesses []guess, chance float64, err error) {
	for {
		safe, err := g.solver.Obvious(g.size, g.display)
		if err != nil {
			return nil, 0, err
		}
		if len(safe) == 0 {
			view, err := g.solver.Analyse(g.size, g.display)
			if err != nil {
				return nil, 0, err
			}
			if safe = view.Safe(); len(safe) == 0 {
				guesses, chance = g.choices(view)
				return guesses, chance, nil
			}
		}
		for _, c := range safe {
			g.open(c)
		}
	}
}

// choices is the result of advance for a view without safe cells.
func (g *game) choices(view *solver.View) (guesses []guess, chance float64) {
	safest, unfinished := view.Safest()
	if !unfinished {
		return nil, 1
	}
	if view.Layouts() <= endgameLayouts {
		if _, chance, ok := view.Endgame(solver.DefaultEffort); ok {
			return nil, chance
		}
	}
	if c, forced := view.CoinFlip(); forced {
		return []guess{g.rate(view, c)}, 0
	}
	for _, c := range view.Guesses(inlandGuesses) {
		if len(guesses) > 0 && 1-view.Probability(c) < safeEnough*(1-view.Probability(guesses[0].cell)) {
			break
		}
		if !view.NumberKnown(c) {
			guesses = append(guesses, g.rate(view, c))
		}
	}
	if len(guesses) == 0 {
		return []guess{g.rate(view, safest)}, 0
	}
	slices.SortStableFunc(guesses, func(a, b guess) int { return cmp.Compare(b.score, a.score) })
	return guesses, 0
}

func (g *game) rate(view *solver.View, c solver.Cell) guess {
	rated := guess{cell: c}
	for number := range 9 {
		after, chance := view.IfShown(c, number)
		if after == nil {
			continue
		}
		o := outcome{number: number, chance: chance, solved: after.Layouts() == 1, features: after.Features()}
		o.rating, _ = o.rate(g.network)
		rated.outcomes = append(rated.outcomes, o)
		rated.score += chance * o.rating
	}
	return rated
}

// playOut makes a guess and plays to the end. It returns the chance of a win there, minus the
// luck of each guess: how much better it turned out than its score. Luck averages 0 whatever
// the network says, so taking it out keeps the mean and removes much of the noise.
func (g *game) playOut(next guess) (float64, error) {
	result := 0.0
	for {
		result += next.score
		number, safe := g.open(next.cell)
		if !safe {
			return result, nil
		}
		for i := range next.outcomes {
			if o := &next.outcomes[i]; o.number == number {
				result -= o.rating
			}
		}
		guesses, chance, err := g.advance()
		if len(guesses) == 0 {
			return result + chance, err
		}
		next = guesses[0]
	}
}

// collect plays a game, and returns a sample for each position with a choice of guesses.
func (g *game) collect() (samples []sample, err error) {
	for {
		guesses, _, err := g.advance()
		if len(guesses) == 0 {
			return samples, err
		}
		if len(guesses) > 1 {
			rivals := slices.Clone(guesses[:min(len(guesses), maxRivals)])
			for i := range rivals {
				if rivals[i].result, err = g.fork().playOut(rivals[i]); err != nil {
					return nil, err
				}
			}
			samples = append(samples, rivals)
		}
		if _, safe := g.open(guesses[0].cell); !safe {
			return samples, nil
		}
	}
}
