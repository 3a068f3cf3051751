package mines

import (
	"bytes"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// Rules are those of the built-in game. A win scores 1.
type Rules struct{}

// NeedsReferee ends a message about a program that is not Minesweeper.
const NeedsReferee = "; any other game than Minesweeper needs a referee: give --referee FILE.lua"

// A round is one player on one board.
type round struct {
	host       *host.Host
	board      *minesweeper.Device
	stage      *session.Stage // nil unless it is watched
	timeline   *replay.Timeline
	clicks     int
	lateClicks int
}

// Start makes one host, which both drives the machine and runs a Lua bot.
func (Rules) Start(options host.Options) (game.Game, error) {
	board, err := minesweeper.Of(options.Timeline.Machine())
	if err != nil {
		return nil, err
	}
	newHost := host.NewBare
	if options.Script == nil {
		newHost = host.NewWithoutLua
	}
	g := &round{host: newHost(options), board: board, stage: options.Stage, timeline: options.Timeline}
	if err := g.prepare(); err != nil {
		g.Close()
		return nil, err
	}
	return g, nil
}

func (g *round) Finish() error { return g.host.Finish(nil) }
func (g *round) Close()        { g.host.Close() }

func (g *round) Result() game.Result {
	if g.board.State() == minesweeper.Won {
		return game.Result{Over: true, Won: true, Score: 1}
	}
	return game.Result{Over: g.board.State() != minesweeper.Playing}
}

func (g *round) ForLua() (*host.Host, lua.LValue) {
	g.host.Lua.Preload("solver", openSolver) // for a bot it goes before a file of that name
	return g.host, g.class().New(g.host.Lua.L, g.board)
}

// An observation is the display, row by row.
type observation struct {
	Rows  int              `json:"rows"`
	Cols  int              `json:"cols"`
	Mines int              `json:"mines"`
	Cells []uint16         `json:"cells"` // bytes would be written as a string
	Mode  minesweeper.Mode `json:"mode"`
}

func (g *round) Observe() (any, error) {
	size, cells := g.board.Size(), make([]uint16, g.board.Size().Cells())
	for i, cell := range g.board.Cells() {
		cells[i] = uint16(cell)
	}
	deal, _ := g.board.Deal()
	return observation{size.Rows, size.Cols, size.Mines, cells, deal.Mode}, nil
}

var clicks = map[string]func(row, col int) core.Event{"left": minesweeper.LeftEvent, "right": minesweeper.RightEvent}

func (g *round) Move(name string, args []any) error {
	if clicks[name] == nil {
		return fmt.Errorf("there is no move %q; the moves are left and right", name)
	}
	var cell []int
	for _, arg := range args {
		if number, ok := arg.(float64); ok && number == float64(int32(number)) {
			cell = append(cell, int(number))
		}
	}
	if len(args) != 2 || len(cell) != 2 {
		return fmt.Errorf(`%s takes a row and a column, as in [%[1]q, 2, 3]`, name)
	}
	if err := g.board.Size().CheckCell(cell[0], cell[1]); err != nil || g.Result().Over {
		return err
	}
	return g.click(clicks[name](cell[0], cell[1]))
}

func (g *round) click(event core.Event) error {
	const clicksPerCell = 100
	if g.clicks >= clicksPerCell*g.board.Size().Cells() {
		return core.LimitError(fmt.Sprintf("the bot has clicked %d times without ending the game, which is the limit", g.clicks))
	}
	g.clicks++
	return g.host.Send(event)
}

// prepare answers the program's prompts until it shows a closed board,
// or one that the dealer has opened.
func (g *round) prepare() error {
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
		return fmt.Errorf("%s never waits for a click, so no bot can play it"+NeedsReferee, m.Program().Name)
	case bytes.Count(cells, []byte{minesweeper.Closed}) < len(cells) && !deal.Opened():
		return fmt.Errorf("%s does not close its board, so no bot can play it", m.Program().Name)
	}
	return nil
}

// class is the board as a bot has it.
func (g *round) class() *host.Class {
	class := boardClass(g.host, g.board, map[string]lua.LGFunction{
		"left":        g.clicker(minesweeper.LeftEvent),
		"right":       g.clicker(minesweeper.RightEvent),
		"try":         g.try,
		"mark":        g.mark,
		"clear_marks": func(*lua.LState) int { g.stage.ClearMarks(); g.timeline.ClearMarks(); return 0 },
	})
	class.Field("watched", g.host.Watched)
	return class
}

func (g *round) clicker(click func(row, col int) core.Event) lua.LGFunction {
	return func(l *lua.LState) int {
		row, col := cellArgument(l, g.board.Size())
		if g.board.State() == minesweeper.Playing {
			g.host.Check(l, g.click(click(row, col)))
			return 0
		}
		g.lateClicks++
		if g.lateClicks > g.board.Size().Cells() {
			g.host.Check(l, game.ErrOver)
		}
		return 0
	}
}

func (g *round) mark(l *lua.LState) int {
	row, col := cellArgument(l, g.board.Size())
	mark := host.MarkAt(l, row, col)
	g.timeline.Mark(mark)
	if g.stage != nil {
		g.stage.Mark(mark)
	}
	return 0
}
