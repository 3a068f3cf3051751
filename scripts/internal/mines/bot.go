package mines

import (
	"bytes"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/session"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
)

// errOver stops a bot that clicks on and on after its game has ended.
var errOver = errors.New("the game is over")

// A game is one bot on one board.
type game struct {
	host       *host.Host
	board      *minesweeper.Device
	stage      *session.Stage // nil unless it is watched
	clicks     int
	lateClicks int
}

// Play has a bot play a game on a machine that has just been powered on.
func Play(options host.Options, board *minesweeper.Device) (won bool, err error) {
	g := &game{host: host.NewBare(options), board: board, stage: options.Stage}
	defer g.host.Close()
	state := g.host.Lua
	state.Preload("solver", openSolver) // for a bot it goes before a file of that name
	if err := g.prepare(); err != nil {
		return false, err
	}
	if err := g.host.RunScript(); err != nil {
		return false, err
	}
	function := state.L.GetGlobal("play")
	if function.Type() != lua.LTFunction {
		return false, fmt.Errorf("%s: a bot must define a global function play(board)", options.Script.Name())
	}
	if _, err := state.Call(function, g.class().New(state.L, board)); err != nil && !errors.Is(err, errOver) {
		return false, err
	}
	err = g.host.Finish(nil)
	return err == nil && board.State() == minesweeper.Won, err
}

// prepare answers the program's prompts until it shows a closed board,
// or a daily one.
func (g *game) prepare() error {
	const mostPrompts = 16
	m, err := g.host.Machine(), g.host.Start()
	for prompts := 0; err == nil && m.Blocked() && prompts < mostPrompts; prompts++ {
		err = g.host.SendAtOnce(core.NewEvent(m.Console().Name(), core.ConsoleSend, "\n"))
	}
	deal, _ := g.board.Deal()
	switch cells := g.board.Cells(); {
	case err != nil:
		return err
	case !g.board.Ready():
		return fmt.Errorf("%s never waits for a click, so no bot can play it", m.Program().Name)
	case bytes.Count(cells, []byte{minesweeper.Closed}) < len(cells) && deal.Daily == "":
		return fmt.Errorf("%s does not close its board, so no bot can play it", m.Program().Name)
	}
	return nil
}

// class is the board as a bot has it.
func (g *game) class() *host.Class {
	class := boardClass(g.host, g.board, map[string]lua.LGFunction{
		"left":        g.clicker(minesweeper.LeftEvent),
		"right":       g.clicker(minesweeper.RightEvent),
		"mark":        g.mark,
		"clear_marks": func(*lua.LState) int { g.stage.ClearMarks(); return 0 },
	})
	class.Constant("watched", lua.LBool(g.stage != nil))
	return class
}

func (g *game) clicker(click func(row, col int) core.Event) lua.LGFunction {
	const clicksPerCell = 100
	return func(l *lua.LState) int {
		row, col := cellArgument(l, g.board.Size())
		var err error
		switch cells := g.board.Size().Cells(); {
		case g.board.State() != minesweeper.Playing:
			g.lateClicks++
			if g.lateClicks > cells {
				err = errOver
			}
		case g.clicks >= clicksPerCell*cells:
			err = core.LimitError(fmt.Sprintf("the bot has clicked %d times without ending the game, which is the limit", g.clicks))
		default:
			g.clicks++
			err = g.host.Send(click(row, col))
		}
		g.host.Check(l, err)
		return 0
	}
}

func (g *game) mark(l *lua.LState) int {
	row, col := cellArgument(l, g.board.Size())
	mark := host.MarkAt(l, row, col)
	if g.stage != nil {
		g.stage.Mark(mark)
	}
	return 0
}
