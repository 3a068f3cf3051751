package mines

import (
	lua "github.com/yuin/gopher-lua"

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

// solverFor returns the module for a script or a companion, whose program may not
// have started, and whose person may be playing for a best time.
func solverFor(h *host.Host) lua.LValue {
	module := openSolver(h.Lua.L).(*lua.LTable)
	module.ForEach(func(_, value lua.LValue) {
		function := value.(*lua.LFunction)
		solve := function.GFunction
		function.GFunction = func(l *lua.LState) int {
			h.Check(l, h.Start())
			h.Assisted("consulted the solver")
			return solve(l)
		}
	})
	return module
}

func newLibrary(l *lua.LState) *library {
	lib := &library{}
	lib.views = host.NewClass(l, "view", map[string]lua.LGFunction{
		"probability": probability, "safe": safe, "mines": mines, "safest": safest,
		"layouts": layouts, "exact": exact, "guesses": guesses, "outlook": outlook,
		"number_known": numberKnown, "coin_flip": coinFlip, "trap": trap, "endgame": endgame,
		"if_shown": lib.ifShown, "outcomes": lib.outcomes, "prospects": prospects,
	})
	return lib
}

func (lib *library) analyse(l *lua.LState) int {
	size, display := positionArgument(l, "analyse")
	view, err := lib.solver.Analyse(size, display)
	check(l, err)
	return lua51.Push(l, lib.views.New(l, view))
}

func (lib *library) obvious(l *lua.LState) int {
	size, display := positionArgument(l, "obvious")
	cells, err := lib.solver.Obvious(size, display)
	check(l, err)
	return lua51.Push(l, iterator(l, cells))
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
