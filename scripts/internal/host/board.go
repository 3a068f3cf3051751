package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/devices/minesweeper"
)

// BoardOf returns the display behind a Lua value, if it is one.
func BoardOf(value lua.LValue) (*minesweeper.Device, bool) { return unwrap[*minesweeper.Device](value) }

// smallNumbers spares an allocation for each cell that is handed to Lua.
var smallNumbers = func() (numbers [256]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i)
	}
	return numbers
}()

// BoardClass returns a class that looks at the display and clicks on it, with
// any further methods.
func (h *Host) BoardClass(board *minesweeper.Device, methods map[string]lua.LGFunction) *Class {
	methods["left"] = h.sender(minesweeper.Name, "left")
	methods["right"] = h.sender(minesweeper.Name, "right")
	methods["state"] = func(l *lua.LState) int { return push(l, lua.LString(board.State())) }
	methods["cell"] = func(l *lua.LState) int { return push(l, smallNumbers[board.Cell(h.Cell(l, board, 2))]) }
	methods["cells"] = func(l *lua.LState) int {
		cells := l.CreateTable(board.Size().Cells(), 0)
		for i, cell := range board.Cells() {
			cells.RawSetInt(i+1, smallNumbers[cell])
		}
		return push(l, cells)
	}
	methods["neighbours"] = func(l *lua.LState) int {
		row, col := h.Cell(l, board, 2)
		return push(l, neighbours(l, board.Size(), row, col))
	}
	class := NewClass(h.Lua.L, "board", h.starting(methods))
	for name, value := range map[string]lua.LNumber{
		"CLOSED": minesweeper.Closed, "BLANK": minesweeper.Blank, "MINE": minesweeper.Mine,
		"WRONG_FLAG": minesweeper.WrongFlag, "FLAG": minesweeper.Flag, "EXPLODED": minesweeper.Exploded,
	} {
		class.constant(name, value)
	}
	size := func() minesweeper.Size {
		h.check(h.Lua.L, h.Start())
		return board.Size()
	}
	class.fields["rows"] = func() lua.LValue { return smallNumbers[size().Rows] }
	class.fields["cols"] = func() lua.LValue { return smallNumbers[size().Cols] }
	class.fields["mines"] = func() lua.LValue { return smallNumbers[size().Mines] }
	return class
}

// Cell returns the arguments from n on that must be a row and a column of the board.
func (h *Host) Cell(l *lua.LState, board *minesweeper.Device, n int) (row, col int) {
	row, col = int(Integer(l, n)), int(Integer(l, n+1))
	h.check(l, board.Size().CheckCell(row, col))
	return row, col
}

func neighbours(l *lua.LState, size minesweeper.Size, row, col int) *lua.LFunction {
	const centre, places = 4, 9
	place := -1
	return l.NewFunction(func(l *lua.LState) int {
		for place++; place < places; place++ {
			if r, c := row+place/3-1, col+place%3-1; place != centre && size.Contains(r, c) {
				return push(l, smallNumbers[r], smallNumbers[c])
			}
		}
		return push(l, lua.LNil)
	})
}
