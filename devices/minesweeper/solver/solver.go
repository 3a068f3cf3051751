// Package solver works out what a Minesweeper display says about its mines.
//
// It takes every layout of mines that fits the display as equally likely. A flag
// is only a closed cell. Work is bounded by counts and never by time, and every
// product is rounded before it is added, which forbids a fused multiply-add, so
// the results are the same on any machine.
//
// Cells that touch the same numbers are counted as one group. The count walks along
// the frontier group by group, and merges the partial layouts that agree on the mines
// so far and on each unfinished number. One pass back then gives every probability,
// rounded to 40 bits.
//
// The count allows 30 unfinished numbers, 8,192 partial layouts at one step and 524,288
// in one connected region. Past that, some numbers of the region are ignored: chances
// are estimates and certain cells may be missed, but no cell is wrongly called certain.
// The endgame search allows 64 uncertain cells and 100,000 layouts.
package solver

import (
	"errors"
	"fmt"

	"minebus/devices/minesweeper"
)

// ErrImpossible is wrapped by the error for a display that no layout fits.
var ErrImpossible = errors.New("the display is impossible")

// A Cell is a place on the board, counted from 0.
type Cell struct{ Row, Col int }

// A Solver reads displays. It keeps what it has proved for as long as each
// display follows from the last, which saves time. The zero value is ready to use.
type Solver struct {
	display []byte
	known   position
}

// Analyse returns all that a display tells. The view stays valid for good.
func (s *Solver) Analyse(size minesweeper.Size, display []byte) (*View, error) {
	if err := s.read(size, display); err != nil {
		return nil, err
	}
	view := newView(s.known.clone())
	if view == nil {
		return nil, fmt.Errorf("%w: no layout of %d mines fits all its numbers", ErrImpossible, size.Mines)
	}
	s.known = view.fork()
	return view, nil
}

// Obvious returns the closed cells that one number at a time shows to be safe,
// given what is already proved. It is much quicker than Analyse, and finds less.
func (s *Solver) Obvious(size minesweeper.Size, display []byte) ([]Cell, error) {
	if err := s.read(size, display); err != nil {
		return nil, err
	}
	return s.known.all(safe), nil
}

func (s *Solver) read(size minesweeper.Size, display []byte) error {
	if err := size.CheckFor(minesweeper.Classic); err != nil {
		return err
	}
	if len(display) != size.Cells() {
		return fmt.Errorf("board %s has %d cells, but the display has %d", size, size.Cells(), len(display))
	}
	if size != s.known.size || !s.leadsTo(display) {
		s.display, s.known = make([]byte, len(display)), newPosition(size)
	}
	err := s.learn(display)
	if err != nil {
		*s = Solver{}
	}
	return err
}

func isClosed(shown byte) bool {
	return shown == minesweeper.Closed || shown == minesweeper.Flag || shown == minesweeper.WrongFlag
}

// leadsTo reports whether a display still shows all that the last one did.
func (s *Solver) leadsTo(display []byte) bool {
	for i, before := range s.display {
		if before != display[i] && !isClosed(before) {
			return false
		}
	}
	return true
}

func (s *Solver) learn(display []byte) error {
	p := &s.known
	for i, shown := range display {
		if shown == s.display[i] || isClosed(shown) {
			continue
		}
		s.display[i] = shown
		cell, fits := Cell{i / p.size.Cols, i % p.size.Cols}, false
		switch {
		case minesweeper.IsOpen(shown):
			fits = p.reveal(p.index(cell), int(shown%minesweeper.Blank))
		case shown == minesweeper.Mine || shown == minesweeper.Exploded:
			fits = p.decide(p.index(cell), mine)
		default:
			return fmt.Errorf("%w: row %d column %d holds the invalid byte %d", ErrImpossible, cell.Row, cell.Col, shown)
		}
		if !fits {
			return misfit(cell)
		}
	}
	if broken := p.propagate(); broken != 0 {
		return misfit(p.cell(broken))
	}
	if p.minesLeft < 0 || p.minesLeft > p.undecided {
		return fmt.Errorf("%w: no layout of %d mines fits all its numbers", ErrImpossible, p.size.Mines)
	}
	return nil
}

func misfit(c Cell) error {
	return fmt.Errorf("%w: row %d column %d does not fit the cells around it", ErrImpossible, c.Row, c.Col)
}
