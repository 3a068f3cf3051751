package video

import (
	"io"
	"math"
	"time"

	"minebus/core"
	"minebus/core/load"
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
func Import(c *load.Catalogue, v *Video) (*replay.Recording, error) {
	assembled, err := c.AssembleBuiltIn(program)
	if err != nil {
		return nil, err
	}
	config := core.Config{Program: assembled, Rate: rate, Args: v.arguments(), Devices: c.StandardDevices()}.WithSeed(0)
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
	if err := play(m, board, v); err != nil {
		return nil, err
	}
	timeline.Close()
	return timeline.Recording(), timeline.WriteError()
}

// A timedClick is the event for a click, at its time since power-on.
type timedClick struct {
	event core.Event
	at    time.Duration
}

// play sends the clicks of a video. Those before the first cell is opened are
// held back, for the community's tools forget them whenever no flag is left.
func play(m *core.Machine, board *minesweeper.Device, v *Video) error {
	hand := mouse{board: board, questionMarks: v.QuestionMarks, superClick: v.SuperClick, marks: map[Cell]mark{}}
	var held []timedClick
	for _, cell := range v.PreFlags {
		hand.marks[cell], held = flag, append(held, timedClick{event: minesweeper.RightEvent(cell.Row, cell.Col)})
	}
	for _, a := range v.Actions {
		event, clicks := hand.do(a)
		if !clicks {
			continue
		}
		since := time.Duration(math.Round((a.Seconds-v.Actions[0].Seconds)*1e6)) * time.Microsecond
		held = append(held, timedClick{event, leadIn + since})
		if button, _, _ := minesweeper.ClickOf(event); button == core.Left || board.Begun() {
			if err := send(m, board, held); err != nil || board.State() != minesweeper.Playing {
				return err
			}
			held = nil
		} else if len(hand.marks) == 0 {
			held = nil
		}
	}
	return send(m, board, held)
}

func send(m *core.Machine, board *minesweeper.Device, clicks []timedClick) error {
	for _, click := range clicks {
		m.Run(core.ToClock(m.Ticks(click.at)))
		if err := settle(m, click.event); err != nil {
			return err
		}
		if button, row, col := minesweeper.TallyOf(click.event); button == core.Middle && board.Cell(row, col) == minesweeper.Blank {
			if err := chordOnBlank(m, board, row, col); err != nil {
				return err
			}
		}
	}
	return nil
}

// chordOnBlank opens the cells around a blank that has no flag beside it, which
// the program does not do. Some are closed where a flag once stopped the flood.
func chordOnBlank(m *core.Machine, board *minesweeper.Device, row, col int) error {
	for r, c := range board.Size().Neighbours(row, col) {
		if board.Cell(r, c) == minesweeper.Flag {
			return nil
		}
	}
	for r, c := range board.Size().Neighbours(row, col) {
		if board.Cell(r, c) != minesweeper.Closed {
			continue
		}
		if err := settle(m, minesweeper.UncoverEvent(r, c)); err != nil {
			return err
		}
	}
	return nil
}

// settle sends an event, and runs until the program has dealt with it.
func settle(m *core.Machine, event core.Event) error {
	if err := m.Send(event); err != nil {
		return err
	}
	m.Run(core.UntilInput(patience))
	return nil
}
