package course

import (
	"errors"
	"slices"

	"minebus/core"
	"minebus/core/load"
)

// enoughCommands ends a trial.
const enoughCommands = 64

// A standIn acts like a device.
type standIn struct {
	alone   bool     // it does nothing, so any value in $t9 is the program's own
	presses []uint32 // for $t9, one each time that the program waits on a zero
	clears  bool     // it zeroes $t8 after each command
	answer  uint32   // unless 0, for $t9 after each command
}

// An observation is what a program did with a stand-in.
type observation struct {
	commands []uint32 // written to $t8, without the zeros
	shown    []uint32 // $t8 each time that it waited on a zero in $t9
	// foreign is set if it used a device on the bus, or $t9 as a variable.
	foreign bool
}

func (o observation) has(values ...uint32) bool {
	return slices.ContainsFunc(o.commands, func(command uint32) bool { return slices.Contains(values, command) })
}

// only reports whether there were commands, and all among some values.
func (o observation) only(values ...uint32) bool {
	return len(o.commands) > 0 && !slices.ContainsFunc(o.commands, func(command uint32) bool { return !slices.Contains(values, command) })
}

func observe(trial load.Trial, work uint64, device standIn) (seen observation) {
	trial.Run(func(m *core.Machine) {
		if err := device.attach(m, &seen); err == nil {
			limit := core.Unlimited()
			limit.Work = work
			m.Run(limit)
		}
	})
	return seen
}

func (s standIn) attach(m *core.Machine, seen *observation) error {
	sensor, able := m.Processor().(core.WriteSensor)
	if !able {
		return errors.ErrUnsupported
	}
	reject := func() {
		seen.foreign = true
		m.Pause()
	}
	devices := core.Range{Base: 0xffff0000, Size: 0xffff}
	m.OnLoad(devices, func(core.Access) { reject() })
	m.OnStore(devices, func(core.Access) { reject() })

	var t9 core.Poll
	t9, err := m.Poll("t9", func() { s.waited(m, t9, seen) })
	if err != nil {
		return err
	}
	return errors.Join(
		sensor.OnWrite("t8", func(value uint32) { s.commanded(m, t9, seen, value) }),
		sensor.OnWrite("t9", func(value uint32) {
			if s.alone && value != 0 {
				reject()
			}
		}),
	)
}

func (s standIn) waited(m *core.Machine, t9 core.Poll, seen *observation) {
	if t9.Value() != 0 {
		return
	}
	t8, _ := m.Processor().Register("t8")
	turn := len(seen.shown)
	seen.shown = append(seen.shown, t8)
	if turn < len(s.presses) {
		t9.Set(s.presses[turn])
	} else if s.answer == 0 {
		m.Pause()
	}
}

func (s standIn) commanded(m *core.Machine, t9 core.Poll, seen *observation, value uint32) {
	if value == 0 {
		return
	}
	seen.commands = append(seen.commands, value)
	if s.clears {
		_ = m.Processor().SetRegister("t8", 0) // it was written just now
	}
	if s.answer != 0 {
		t9.Set(s.answer)
	}
	if len(seen.commands) >= enoughCommands && (s.clears || s.alone) {
		m.Pause()
	}
}
