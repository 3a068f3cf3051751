package mines

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/devices/minesweeper/solver"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

const (
	maxNumber     = 8
	defaultInland = 10
	// maxEffort keeps one search, which no instruction budget sees, within seconds.
	maxEffort = 100_000_000
)

func self(l *lua.LState) *solver.View { return host.Self[*solver.View](l) }

// selfAndCell returns the view, and the row and column that follow it.
func selfAndCell(l *lua.LState) (*solver.View, solver.Cell) {
	view := self(l)
	row, col := cellArgument(l, view.Size())
	return view, solver.Cell{Row: row, Col: col}
}

func selfAndClosedCell(l *lua.LState) (*solver.View, solver.Cell) {
	view, cell := selfAndCell(l)
	if view.IsOpen(cell) {
		l.RaiseError("row %d column %d is already open", cell.Row, cell.Col)
	}
	return view, cell
}

// between returns an argument that must be a whole number from 0 to most.
func between(l *lua.LState, n int, what string, most int64) int {
	value := host.Integer(l, n)
	if value < 0 || value > most {
		l.RaiseError("%s must be 0 to %d, not %d", what, most, value)
	}
	return int(value)
}

func safe(l *lua.LState) int    { return lua51.Push(l, iterator(l, self(l).Safe())) }
func mines(l *lua.LState) int   { return lua51.Push(l, iterator(l, self(l).Mines())) }
func layouts(l *lua.LState) int { return lua51.Push(l, lua.LNumber(self(l).Layouts())) }
func exact(l *lua.LState) int   { return lua51.Push(l, lua.LBool(self(l).Exact())) }

func prospects(l *lua.LState) int { return lua51.Push(l, lua.LNumber(self(l).Prospects())) }

func probability(l *lua.LState) int {
	view, cell := selfAndCell(l)
	return lua51.Push(l, lua.LNumber(view.Probability(cell)))
}

func numberKnown(l *lua.LState) int {
	view, cell := selfAndClosedCell(l)
	return lua51.Push(l, lua.LBool(view.NumberKnown(cell)))
}

func trap(l *lua.LState) int {
	view, cell := selfAndCell(l)
	return lua51.Push(l, lua.LNumber(view.Trap(cell)))
}

func safest(l *lua.LState) int   { return pushMove(l, (*solver.View).Safest) }
func coinFlip(l *lua.LState) int { return pushMove(l, (*solver.View).CoinFlip) }

func pushMove(l *lua.LState, find func(*solver.View) (solver.Cell, bool)) int {
	cell, found := find(self(l))
	if !found {
		return lua51.Push(l, lua.LNil)
	}
	return pushCell(l, cell) + lua51.Push(l, lua.LNumber(self(l).Probability(cell)))
}

func guesses(l *lua.LState) int {
	inland := defaultInland
	if l.Get(2) != lua.LNil {
		inland = between(l, 2, "the number of inland cells", math.MaxInt32)
	}
	return lua51.Push(l, iterator(l, self(l).Guesses(inland)))
}

func outlook(l *lua.LState) int {
	o := self(l).Outlook()
	return lua51.Push(l, lua.LNumber(o.Safe), lua.LNumber(o.Best), lua.LNumber(o.Second))
}

func endgame(l *lua.LState) int {
	effort := solver.DefaultEffort
	if l.Get(2) != lua.LNil {
		effort = between(l, 2, "the effort", maxEffort)
	}
	width := 0
	if l.Get(3) != lua.LNil {
		width = between(l, 3, "the width", math.MaxInt32)
	}
	cell, chance, found := self(l).NarrowEndgame(effort, width)
	if !found {
		return lua51.Push(l, lua.LNil)
	}
	return pushCell(l, cell) + lua51.Push(l, lua.LNumber(chance))
}

func (lib *library) ifShown(l *lua.LState) int {
	view, cell := selfAndClosedCell(l)
	after, chance := view.IfShown(cell, between(l, 4, "the number shown", maxNumber))
	if after == nil {
		return lua51.Push(l, lua.LNil, lua.LNumber(0))
	}
	return lua51.Push(l, lib.views.New(l, after), lua.LNumber(chance))
}

// outcomes works out each view only when the loop asks for it, so a break saves time.
func (lib *library) outcomes(l *lua.LState) int {
	view, cell := selfAndClosedCell(l)
	number := -1
	return lua51.Push(l, l.NewFunction(func(l *lua.LState) int {
		for number++; number <= maxNumber; number++ {
			if after, chance := view.IfShown(cell, number); after != nil {
				return lua51.Push(l, lib.views.New(l, after), lua.LNumber(chance), lua.LNumber(number))
			}
		}
		return lua51.Push(l, lua.LNil)
	}))
}
