package mines

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	lua "github.com/yuin/gopher-lua"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/lua51"
)

func TestSolverAnnotationsAreComplete(t *testing.T) {
	source, err := os.ReadFile("../api/solver.lua")
	if err != nil {
		t.Fatal(err)
	}
	state := lua51.New(lua51.Options{})
	defer state.Close()
	var bound, annotated []string
	openSolver(state.L).(*lua.LTable).ForEach(func(name, _ lua.LValue) { bound = append(bound, "solver."+name.String()) })
	for _, name := range newLibrary(state.L).views.Names() {
		bound = append(bound, "View:"+name)
	}
	for _, match := range regexp.MustCompile(`(?m)^function ([\w.:]+)`).FindAllSubmatch(source, -1) {
		annotated = append(annotated, string(match[1]))
	}
	slices.Sort(bound)
	slices.Sort(annotated)
	if diff := cmp.Diff(bound, annotated); diff != "" {
		t.Errorf("-bound +annotated:\n%s", diff)
	}
}

// evaluate runs Lua on an 8x8/10 board whose first cells are given, and returns what it prints or raises.
func evaluate(t *testing.T, cells []byte, source string) string {
	machine := consoletest.Boot(t, load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin), "minesweeper", 1)
	board, err := minesweeper.Of(machine)
	if err != nil {
		t.Fatal(err)
	}
	machine.Bus().PokeBytes(minesweeper.Base, cells)
	var lines []string
	state := lua51.New(lua51.Options{Print: func(line string) { lines = append(lines, strings.ReplaceAll(line, "\t", " ")) }})
	defer state.Close()
	state.Preload("solver", openSolver)
	chunk, err := lua51.Compile("bot.lua", `local board, solver = ..., require("solver") local view = solver.analyse(board) `+source)
	if err == nil {
		_, err = state.Run(chunk, &lua.LUserData{Value: board})
	}
	if err != nil {
		message, _, _ := strings.Cut(err.Error(), "\n")
		return message
	}
	return strings.Join(lines, "; ")
}

func TestModule(t *testing.T) {
	const one, three, blank = 1, 3, minesweeper.Blank
	for _, test := range []struct {
		corner       byte
		source, want string
	}{
		{blank, `for r, c in view:safe() do print(r, c) end`, "0 1; 1 0; 1 1"},
		{blank, `for r, c in solver.obvious(board) do print(r, c) end`, "0 1; 1 0; 1 1"},
		{three, `for r, c in view:mines() do print(r, c, view:probability(r, c)) end`, "0 1 1; 1 0 1; 1 1 1"},
		{one, `print(("%d %d %.2f"):format(view:safest()))`, "0 7 0.15"},
		{one, `print(("%d %.2f %.2f"):format(view:outlook()))`, "0 0.15 0.15"},
		{one, `print(view:layouts(), view:exact(), view:number_known(0, 1), view:trap(7, 7))`, "44349427980 true false 0"},
		{one, `print(view:coin_flip(), view:endgame(), view:if_shown(0, 1, 0))`, "nil nil nil 0"},
		{one, `print(view:if_shown(0, 1, 1):probability(0, 2))`, "0"},
		{one, `for _, p, n in view:outcomes(0, 1) do print(n, ("%.2f"):format(p)) end`, "1 0.48; 2 0.17; 3 0.01"},
		{one, `for r, c in view:guesses(0) do print(r, c) end`, "0 1; 1 0; 1 1"},
		{one, `print(view:if_shown(0, 1, 1):prospects() > view:prospects(), view:prospects() > 0.5)`, "true true"},
		{one, `view:endgame(1000, -1)`, "bot.lua:1: the width must be 0 to 2147483647, not -1"},
		{4, ``, "bot.lua:1: the display is impossible: row 0 column 0 does not fit the cells around it"},
		{one, `solver:analyse(board)`, "bot.lua:1: analyse needs the board, and a dot before its name: solver.analyse(board)"},
		{one, `view:outcomes(0, 0)`, "bot.lua:1: row 0 column 0 is already open"},
		{one, `view:if_shown(0, 1, 9)`, "bot.lua:1: the number shown must be 0 to 8, not 9"},
		{one, `print((pcall(view.probability, view, 8, 0)))`, "false"},
	} {
		if got := evaluate(t, []byte{test.corner}, test.source); got != test.want {
			t.Errorf("%s\n got %s\nwant %s", test.source, got, test.want)
		}
	}
}
