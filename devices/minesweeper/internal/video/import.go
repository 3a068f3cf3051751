package video

import (
	"io"
	"math"
	"time"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

const (
	program = "minesweeper"
	// rate is fast, so that the program is done with a click before the next is due.
	rate   = 1_000_000_000
	leadIn = 500 * time.Millisecond
	// patience is far more than any click takes.
	patience = 100_000_000
)

// Import plays a video on the real program by the standard rules, and records that.
func Import(c *cli.Catalogue, v *Video) (*replay.Recording, error) {
	assembled, err := c.AssembleBuiltIn(program)
	if err != nil {
		return nil, err
	}
	config := core.Config{Program: assembled, Rate: rate, Args: []string{v.Layout}, Devices: c.StandardDevices()}.WithSeed(0)
	for i := range config.Devices {
		if config.Devices[i].Name == minesweeper.Name {
			config.Devices[i].Options = core.Options{"board": v.Size.String()}
		}
	}
	config.Devices = append(config.Devices, core.DeviceSpec{Name: minesweeper.DealerName, Options: core.Options{"mode": string(minesweeper.Classic)}})
	m, err := c.NewMachine(config)
	if err != nil {
		return nil, err
	}
	timeline := replay.Record(m, replay.Imported, true)
	timeline.Recording().Name = v.Player
	timeline.WriteAll(io.Discard) // for the digests, which a take-over keeps
	board, err := minesweeper.Of(m)
	if err != nil {
		return nil, err
	}
	m.Run(core.UntilInput(patience))
	for _, cell := range v.PreFlags {
		if v.Size.Contains(cell.Row, cell.Col) && board.Cell(cell.Row, cell.Col) == minesweeper.Closed {
			if err := m.Send(minesweeper.RightEvent(cell.Row, cell.Col)); err != nil {
				return nil, err
			}
			m.Run(core.UntilInput(patience))
		}
	}
	hand, first := mouse{board: board, questionMarks: v.QuestionMarks, questioned: map[[2]int]bool{}}, 0.0
	for i, a := range v.Actions {
		if i == 0 {
			first = a.Seconds
		}
		event, moves := hand.do(a)
		if !moves || board.State() != minesweeper.Playing {
			continue
		}
		m.Run(core.ToClock(m.Ticks(leadIn + time.Duration(math.Round((a.Seconds-first)*1e6))*time.Microsecond)))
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
	presses  = map[Kind]core.Button{LeftPress: core.Left, ShiftPress: core.Left, RightPress: core.Right, MiddlePress: core.Middle}
	releases = map[Kind]core.Button{LeftRelease: core.Left, RightRelease: core.Right, MiddleRelease: core.Middle}
)

func (m *mouse) do(a Action) (core.Event, bool) {
	var click core.Button
	switch {
	case presses[a.Kind] != 0:
		click = m.Press(presses[a.Kind], a.Kind == ShiftPress)
	case releases[a.Kind] != 0:
		click = m.Release(releases[a.Kind])
	case a.Kind == ToggleMarks:
		m.questionMarks = !m.questionMarks
	}
	switch cell, on := m.cell(a); click {
	case core.Left: // which is no chord in a video, unlike on the live board
		return minesweeper.LeftEvent(a.Row, a.Col), on && cell == minesweeper.Closed
	case core.Middle:
		return minesweeper.LeftEvent(a.Row, a.Col), on && minesweeper.IsNumber(cell)
	case core.Right:
		return m.flag(a)
	}
	return core.Event{}, false
}

func (m *mouse) cell(a Action) (cell byte, onBoard bool) {
	if !m.board.Size().Contains(a.Row, a.Col) {
		return 0, false
	}
	return m.board.Cell(a.Row, a.Col), true
}

// flag keeps question marks to itself, since the hardware shows them as closed.
func (m *mouse) flag(a Action) (core.Event, bool) {
	cell, on := m.cell(a)
	place := [2]int{a.Row, a.Col}
	moves := on && (cell == minesweeper.Flag || cell == minesweeper.Closed && !m.questioned[place])
	m.questioned[place] = cell == minesweeper.Flag && m.questionMarks
	return minesweeper.RightEvent(a.Row, a.Col), moves
}
