package rawvf

import (
	"io"
	"math"
	"time"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/dealer"
)

// Plugin adds the format, and the dealer for its standard rules. It needs the
// minesweeper device and program.
func Plugin(c *cli.Catalogue) {
	dealer.Plugin(c)
	c.Formats = append(c.Formats, cli.Format{Name: "rawvf", Extensions: []string{".rawvf", ".rawv", ".txt"}, Import: importGame, Export: exportGame})
}

const (
	program = "minesweeper"
	// rate is fast, so that the program is done with a click before the next is due.
	rate   = 1_000_000_000
	leadIn = 500 * time.Millisecond
	// patience is far more than any click takes.
	patience = 100_000_000
)

// importGame plays a video on the real program, and records that.
func importGame(c *cli.Catalogue, text string) (*replay.Recording, error) {
	v, err := parse(text)
	if err != nil {
		return nil, err
	}
	assembled, err := c.AssembleBuiltIn(program)
	if err != nil {
		return nil, err
	}
	config := core.Config{Program: assembled, Rate: rate, Args: []string{v.layout}, Devices: c.StandardDevices()}.WithSeed(0)
	for i := range config.Devices {
		if config.Devices[i].Name == minesweeper.Name {
			config.Devices[i].Options = core.Options{"board": v.size.String()}
		}
	}
	config.Devices = append(config.Devices, core.DeviceSpec{Name: minesweeper.DealerName, Options: core.Options{"mode": string(minesweeper.Classic)}})
	m, err := c.NewMachine(config)
	if err != nil {
		return nil, err
	}
	timeline := replay.Record(m, replay.Imported, true)
	timeline.WriteAll(io.Discard) // for the digests, which a take-over keeps
	board, err := minesweeper.Of(m)
	if err != nil {
		return nil, err
	}
	m.Run(core.UntilInput(patience))
	hand, first := mouse{board: board, questionMarks: v.questionMarks, questioned: map[[2]int]bool{}}, 0.0
	for i, a := range v.actions {
		if i == 0 {
			first = a.seconds
		}
		event, moves := hand.do(a)
		if !moves || board.State() != minesweeper.Playing {
			continue
		}
		m.Run(core.ToClock(m.Ticks(leadIn + time.Duration(math.Round((a.seconds-first)*1e6))*time.Microsecond)))
		if err := m.Send(event); err != nil {
			return nil, err
		}
		m.Run(core.UntilInput(patience))
	}
	timeline.Close()
	return timeline.Recording(), timeline.WriteError()
}

// A mouse turns a video's actions into moves.
type mouse struct {
	core.Mouse
	board         *minesweeper.Device
	questionMarks bool
	questioned    map[[2]int]bool
}

var (
	presses  = map[string]core.Button{"lc": core.Left, "sc": core.Left, "rc": core.Right, "mc": core.Middle}
	releases = map[string]core.Button{"lr": core.Left, "rr": core.Right, "mr": core.Middle}
)

func (m *mouse) do(a action) (core.Event, bool) {
	var click core.Button
	switch {
	case presses[a.kind] != 0:
		click = m.Press(presses[a.kind], a.kind == "sc")
	case releases[a.kind] != 0:
		click = m.Release(releases[a.kind])
	case a.kind == "mt":
		m.questionMarks = !m.questionMarks
	}
	switch cell, on := m.cell(a); click {
	case core.Left: // which is no chord in a video, unlike on the live board
		return minesweeper.LeftEvent(a.row, a.col), on && cell == minesweeper.Closed
	case core.Middle:
		return minesweeper.LeftEvent(a.row, a.col), on && minesweeper.IsNumber(cell)
	case core.Right:
		return m.flag(a)
	}
	return core.Event{}, false
}

func (m *mouse) cell(a action) (cell byte, onBoard bool) {
	if !m.board.Size().Contains(a.row, a.col) {
		return 0, false
	}
	return m.board.Cell(a.row, a.col), true
}

// flag keeps question marks to itself, since the hardware shows them as closed.
func (m *mouse) flag(a action) (core.Event, bool) {
	cell, on := m.cell(a)
	place := [2]int{a.row, a.col}
	moves := on && (cell == minesweeper.Flag || cell == minesweeper.Closed && !m.questioned[place])
	m.questioned[place] = cell == minesweeper.Flag && m.questionMarks
	return minesweeper.RightEvent(a.row, a.col), moves
}
