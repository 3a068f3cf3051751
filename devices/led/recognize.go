package led

import (
	"strings"

	"minebus/core"
	"minebus/core/load"
)

// A usage is what a program has done at the display's addresses in a trial run.
type usage struct {
	touched               bool
	polled                bool // it has loaded offset 0, as for MARS's keyboard
	flipped, readKeys     bool // it has stored 0 or 1 to offset 0, and loaded offset 4
	choseMode, showsFrame bool // it has stored a mode of the 128x128 display, and then used offset 4
	lastLoad              uint32
	leds                  map[uint32]bool // the offsets that it has set as LEDs
}

// mentionsDriver looks for words of the course's drivers. Plain words come first, being far quicker to seek.
func mentionsDriver(trial load.Trial) bool {
	return trial.Mentions("DISPLAY_CTRL") || trial.Mentions("display_ctrl") || trial.Mentions("LED") && trial.Mentions(`\bLEDs?\b|[a-z_]LED`)
}

// recognize is a load.Recognizer. It is sure of a program that sets four LEDs or
// shows a 128x128 frame. One that only chooses that mode, or shows frames as on the
// classic panel, must also mention the driver in its source.
// A bitmap at these addresses is drawn in words, which do not count.
func recognize(trial load.Trial) load.Guess {
	u := usage{leds: map[uint32]bool{}}
	trial.Run(func(m *core.Machine) { u.observe(trial, m) })
	if u.certain() {
		return load.Guess{Device: name, Sure: true}
	}
	drives := u.choseMode || u.flipped && !u.polled && (u.readKeys || len(u.leds) > 0)
	if (drives || len(u.leds) > 0) && mentionsDriver(trial) {
		return load.Guess{Device: name, Sure: drives}
	}
	return load.Guess{}
}

func (u *usage) certain() bool {
	const enoughLEDs = 4
	return u.showsFrame || len(u.leds) >= enoughLEDs
}

func (u *usage) observe(trial load.Trial, m *core.Machine) {
	const firstLook, secondLook, heldB = 200_000, 2_000_000, 0x10
	note := func(access core.Access) {
		u.note(access)
		if u.certain() {
			m.Pause()
		}
	}
	area := core.Range{Base: base, Size: endOfLEDs}
	m.OnLoad(area, note)
	m.OnStore(area, note)
	limit := core.Unlimited()
	limit.Work = firstLook
	m.Run(limit)
	if u.certain() || m.Halted() != nil || !u.touched && !mentionsDriver(trial) {
		return
	}
	// Many games draw nothing until B is pressed, and some ask a few questions first.
	key := uint32(heldB)
	if u.polled {
		key = latchCodes['B']
		_ = m.Send(core.WriteEvent(base+control, 4, keyReady)) // it is aligned
	}
	_ = m.Send(core.WriteEvent(base+keypad, 4, key))
	_ = m.Send(core.NewEvent("console", core.ConsoleSend, strings.Repeat("1\n", 8))) // without a console nobody asks
	limit.Work = secondLook
	m.Run(limit)
}

// isShared reports whether MARS's keyboard or its Digital Lab Sim has a register at an offset.
func isShared(offset uint32) bool {
	return offset <= 0x8 || offset == 0xc || offset >= 0x10 && offset <= 0x14
}

func (u *usage) note(access core.Access) {
	offset := access.Address - base
	u.touched = true
	u.showsFrame = u.showsFrame || offset == frameSync && u.choseMode && !u.polled
	switch {
	case !access.Store:
		u.polled = u.polled || offset == control
		u.readKeys = u.readKeys || offset == keypad
		u.lastLoad = offset
	case offset == control:
		// A mode is milliseconds<<16 + 0x100 + two bits.
		u.choseMode = u.choseMode || access.Value&0xfffc == enhancedBit && access.Value > enhancedBit
		u.flipped = u.flipped || access.Value <= 1
	case access.Size == 1 && !isShared(offset) && (access.Value <= brightestLED || u.lastLoad == offset):
		u.leds[offset] = true
	}
}
