package mines

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/solver"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A library is the module "solver" in one Lua state.
type library struct {
	solver solver.Solver
	views  *host.Class
}

// openSolver returns the module "solver".
func openSolver(l *lua.LState) lua.LValue {
	lib := newLibrary(l)
	module := l.CreateTable(0, 2)
	module.RawSetString("analyse", l.NewFunction(lib.analyse))
	module.RawSetString("obvious", l.NewFunction(lib.obvious))
	return module
}

func newLibrary(l *lua.LState) *library {
	lib := &library{}
	lib.views = host.NewClass(l, "view", map[string]lua.LGFunction{
		"probability": probability, "safe": safe, "mines": mines, "safest": safest,
		"layouts": layouts, "exact": exact, "guesses": guesses, "outlook": outlook,
		"number_known": numberKnown, "coin_flip": coinFlip, "trap": trap, "endgame": endgame,
		"if_shown": lib.ifShown, "outcomes": lib.outcomes,
	})
	return lib
}

func (lib *library) analyse(l *lua.LState) int {
	board := boardArgument(l, "analyse")
	view, err := lib.solver.Analyse(board.Size(), board.Cells())
	check(l, err)
	return lua51.Push(l, lib.views.New(l, view))
}

func (lib *library) obvious(l *lua.LState) int {
	board := boardArgument(l, "obvious")
	cells, err := lib.solver.Obvious(board.Size(), board.Cells())
	check(l, err)
	return lua51.Push(l, iterator(l, cells))
}

func boardArgument(l *lua.LState, function string) *minesweeper.Device {
	board, ok := host.Unwrap[*minesweeper.Device](l.Get(1))
	if !ok {
		l.RaiseError("%s needs the board, and a dot before its name: solver.%[1]s(board)", function)
	}
	return board
}

func check(l *lua.LState, err error) {
	if err != nil {
		l.RaiseError("%v", err)
	}
}

func pushCell(l *lua.LState, cell solver.Cell) int {
	return lua51.Push(l, smallNumbers[cell.Row], smallNumbers[cell.Col])
}

func iterator(l *lua.LState, cells []solver.Cell) *lua.LFunction {
	return l.NewFunction(func(l *lua.LState) int {
		if len(cells) == 0 {
			return lua51.Push(l, lua.LNil)
		}
		cell := cells[0]
		cells = cells[1:]
		return pushCell(l, cell)
	})
}
