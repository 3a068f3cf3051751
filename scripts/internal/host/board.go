package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/devices/minesweeper"
	"minebus/scripts/internal/lua51"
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

// BoardClass returns a class that has methods for looking at the display, besides those given.
func (h *Host) BoardClass(board *minesweeper.Device, methods map[string]lua.LGFunction) *Class {
	methods["state"] = func(l *lua.LState) int { return lua51.Push(l, lua.LString(board.State())) }
	methods["cell"] = func(l *lua.LState) int { return lua51.Push(l, smallNumbers[board.Cell(h.Cell(l, board, 2))]) }
	methods["cells"] = func(l *lua.LState) int {
		cells := l.CreateTable(board.Size().Cells(), 0)
		for i, cell := range board.Cells() {
			cells.RawSetInt(i+1, smallNumbers[cell])
		}
		return lua51.Push(l, cells)
	}
	methods["neighbours"] = func(l *lua.LState) int {
		row, col := h.Cell(l, board, 2)
		return lua51.Push(l, neighbours(l, board.Size(), row, col))
	}
	methods["closed"] = func(l *lua.LState) int {
		return lua51.Push(l, cellsWhere(l, board, func(cell byte) bool { return cell == minesweeper.Closed }))
	}
	methods["numbers"] = func(l *lua.LState) int { return lua51.Push(l, cellsWhere(l, board, minesweeper.IsNumber)) }
	methods["count_around"] = func(l *lua.LState) int {
		row, col := h.Cell(l, board, 2)
		wanted, count := Integer(l, 4), 0
		for r, c := range board.Size().Neighbours(row, col) {
			if int64(board.Cell(r, c)) == wanted {
				count++
			}
		}
		return lua51.Push(l, smallNumbers[count])
	}
	class := NewClass(h.Lua.L, "board", h.starting(methods))
	for name, value := range map[string]lua.LNumber{
		"CLOSED": minesweeper.Closed, "BLANK": minesweeper.Blank, "MINE": minesweeper.Mine,
		"WRONG_FLAG": minesweeper.WrongFlag, "FLAG": minesweeper.Flag, "EXPLODED": minesweeper.Exploded,
	} {
		class.Constant(name, value)
	}
	size := func() minesweeper.Size {
		h.check(h.Lua.L, h.Start())
		return board.Size()
	}
	class.Field("rows", func() lua.LValue { return smallNumbers[size().Rows] })
	class.Field("cols", func() lua.LValue { return smallNumbers[size().Cols] })
	class.Field("mines", func() lua.LValue { return smallNumbers[size().Mines] })
	return class
}

// Cell returns the arguments from n on that must be a row and a column of the board.
func (h *Host) Cell(l *lua.LState, board *minesweeper.Device, n int) (row, col int) {
	row, col = int(Integer(l, n)), int(Integer(l, n+1))
	h.check(l, board.Size().CheckCell(row, col))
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

func neighbours(l *lua.LState, size minesweeper.Size, row, col int) *lua.LFunction {
	left := make([][2]int, 0, 8)
	for r, c := range size.Neighbours(row, col) {
		left = append(left, [2]int{r, c})
	}
	return l.NewFunction(func(l *lua.LState) int {
		if len(left) == 0 {
			return lua51.Push(l, lua.LNil)
		}
		next := left[0]
		left = left[1:]
		return lua51.Push(l, smallNumbers[next[0]], smallNumbers[next[1]])
	})
}
