package mines

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// loader lets the event "load" take its rows in a table too. It checks them at
// once, since a companion's events are delivered later.
func loader(board *minesweeper.Device, send lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if rows, ok := l.Get(2).(*lua.LTable); ok {
			l.SetTop(1)
			for i := range rows.Len() {
				l.Push(rows.RawGetInt(i + 1))
			}
		}
		var rows []any
		for n := 2; n <= l.GetTop(); n++ {
			row, ok := l.Get(n).(lua.LString)
			if !ok {
				l.RaiseError(`row %d of the layout is a %s value, but must be a string such as "*..*"`, n-2, l.Get(n).Type())
			}
			rows = append(rows, string(row))
		}
		check(l, board.Screen(core.Event{Device: minesweeper.Name, Verb: "load", Args: rows}))
		return send(l)
	}
}

// positionArgument returns the display of a board, or of a table that describes one.
func positionArgument(l *lua.LState, function string) (minesweeper.Size, []byte) {
	if board, ok := host.Unwrap[*minesweeper.Device](l.Get(1)); ok {
		return board.Size(), board.Cells()
	}
	lua51.Complete(l.Get(1))
	position, ok := l.Get(1).(*lua.LTable)
	if !ok || position.RawGetString("analyse") != lua.LNil {
		l.RaiseError("%s needs the board, and a dot before its name: solver.%[1]s(board)", function)
	}
	field := func(name string) int {
		number, ok := position.RawGetString(name).(lua.LNumber)
		if !ok || number != lua.LNumber(int32(number)) {
			l.RaiseError("the position's %s must be a whole number, as in {rows = 8, cols = 8, mines = 10, cells = {...}}", name)
		}
		return int(number)
	}
	size := minesweeper.Size{Rows: field("rows"), Cols: field("cols"), Mines: field("mines")}
	list, ok := position.RawGetString("cells").(*lua.LTable)
	if !ok {
		l.RaiseError("the position's cells must be a list, as board:cells() returns")
	}
	lua51.Complete(list)
	cells := make([]byte, list.Len())
	for i := range cells {
		number, ok := list.RawGetInt(i + 1).(lua.LNumber)
		cells[i] = byte(int(number))
		if !ok || lua.LNumber(cells[i]) != number {
			l.RaiseError("item %d of the position's cells is not a display byte", i+1)
		}
	}
	return size, cells
}
