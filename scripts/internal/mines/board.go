// Package mines is all that Lua knows of Minesweeper: the board as scripts and
// bots have it, the module "solver", and the matcher to_show.
package mines

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// Binding is the display as a script has it.
var Binding = host.Binding{Variable: "board", Class: scriptClass, Modules: map[string]func(*host.Host) lua.LValue{"solver": solverFor}}

// smallNumbers spares an allocation for each cell, row and column that is handed to Lua.
var smallNumbers = func() (numbers [256]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i)
	}
	return numbers
}()

// scriptClass is the board with the device's own events, some of which take more from Lua.
func scriptClass(h *host.Host, device core.Device, methods map[string]lua.LGFunction) *host.Class {
	board, ok := device.(*minesweeper.Device)
	if !ok {
		return nil
	}
	if send := methods["load"]; send != nil {
		methods["load"] = loader(board, send)
	}
	for verb := range clicks {
		if send := methods[verb]; send != nil {
			methods[verb] = cellOnly(send)
		}
	}
	return boardClass(h, board, methods)
}

// boardClass returns a class that has methods for looking at the display, besides those given.
func boardClass(h *host.Host, board *minesweeper.Device, methods map[string]lua.LGFunction) *host.Class {
	methods["state"] = func(l *lua.LState) int { return lua51.Push(l, lua.LString(board.State())) }
	methods["cell"] = func(l *lua.LState) int { return lua51.Push(l, smallNumbers[board.Cell(cellArgument(l, board.Size()))]) }
	methods["cells"] = func(l *lua.LState) int { return lua51.Push(l, cellTable(l, board)) }
	methods["over"] = func(l *lua.LState) int {
		won, score := board.State() == minesweeper.Won, 0
		if won {
			score = 1
		}
		return lua51.Push(l, lua.LBool(board.State() != minesweeper.Playing), lua.LBool(won), smallNumbers[score])
	}
	methods["observe"] = func(l *lua.LState) int { return lua51.Push(l, observationTable(l, board)) }
	methods["neighbours"] = func(l *lua.LState) int {
		row, col := cellArgument(l, board.Size())
		cells := make([]solver.Cell, 0, 8)
		for r, c := range board.Size().Neighbours(row, col) {
			cells = append(cells, solver.Cell{Row: r, Col: c})
		}
		return lua51.Push(l, iterator(l, cells))
	}
	methods["closed"] = func(l *lua.LState) int {
		return lua51.Push(l, cellsWhere(l, board, func(cell byte) bool { return cell == minesweeper.Closed }))
	}
	methods["numbers"] = func(l *lua.LState) int { return lua51.Push(l, cellsWhere(l, board, minesweeper.IsNumber)) }
	methods["count_around"] = func(l *lua.LState) int {
		row, col := cellArgument(l, board.Size())
		wanted, count := host.Integer(l, 4), 0
		for r, c := range board.Size().Neighbours(row, col) {
			if int64(board.Cell(r, c)) == wanted {
				count++
			}
		}
		return lua51.Push(l, smallNumbers[count])
	}
	class := host.NewClass(h.Lua.L, "board", h.Methods(methods))
	for name, value := range map[string]lua.LNumber{
		"CLOSED": minesweeper.Closed, "BLANK": minesweeper.Blank, "MINE": minesweeper.Mine,
		"WRONG_FLAG": minesweeper.WrongFlag, "FLAG": minesweeper.Flag, "EXPLODED": minesweeper.Exploded,
	} {
		class.Constant(name, value)
	}
	class.Field("watched", func() lua.LValue { return lua.LFalse }) // so that a script can hand its board to a built-in bot
	size := func() minesweeper.Size {
		h.Check(h.Lua.L, h.Start())
		return board.Size()
	}
	class.Field("rows", func() lua.LValue { return smallNumbers[size().Rows] })
	class.Field("cols", func() lua.LValue { return smallNumbers[size().Cols] })
	class.Field("mines", func() lua.LValue { return lua.LNumber(size().Mines) })
	class.Field("mode", func() lua.LValue {
		deal, _ := board.Deal()
		return lua.LString(deal.Mode)
	})
	return class
}

func cellTable(l *lua.LState, board *minesweeper.Device) *lua.LTable {
	cells := l.CreateTable(board.Size().Cells(), 0)
	for i, cell := range board.Cells() {
		cells.RawSetInt(i+1, smallNumbers[cell])
	}
	return cells
}

// observationTable has the fields of an observation, which bots in other languages get.
func observationTable(l *lua.LState, board *minesweeper.Device) *lua.LTable {
	size, seen := board.Size(), l.CreateTable(0, 5)
	deal, _ := board.Deal()
	seen.RawSetString("rows", lua.LNumber(size.Rows))
	seen.RawSetString("cols", lua.LNumber(size.Cols))
	seen.RawSetString("mines", lua.LNumber(size.Mines))
	seen.RawSetString("cells", cellTable(l, board))
	seen.RawSetString("mode", lua.LString(deal.Mode))
	return seen
}

// cellOnly drops the arguments after a row and a column, so that board:left(view:safest()) works.
func cellOnly(click lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		l.SetTop(min(l.GetTop(), 3))
		return click(l)
	}
}

// cellArgument returns a method's first arguments, which must be a row and a column.
func cellArgument(l *lua.LState, size minesweeper.Size) (row, col int) {
	row, col = int(host.Integer(l, 2)), int(host.Integer(l, 3))
	check(l, size.CheckCell(row, col))
	return row, col
}

// cellsWhere returns an iterator over the cells that pass a test when their turn comes.
func cellsWhere(l *lua.LState, board *minesweeper.Device, test func(cell byte) bool) *lua.LFunction {
	i := -1
	return l.NewFunction(func(l *lua.LState) int {
		cells, cols := board.Cells(), board.Size().Cols
		for i++; i < len(cells); i++ {
			if test(cells[i]) {
				return lua51.Push(l, smallNumbers[i/cols], smallNumbers[i%cols])
			}
		}
		return lua51.Push(l, lua.LNil)
	})
}
