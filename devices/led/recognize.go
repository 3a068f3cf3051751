package led

import (
	"minebus/core"
	"minebus/core/cli"
)

// A usage is what a program has done at the display's addresses in a trial run.
type usage struct {
	touched               bool
	polled                bool // it has loaded offset 0, as for MARS's keyboard
	flipped, readKeys     bool // it has stored to offset 0, and loaded offset 4
	choseMode, waitsFrame bool // those were a mode of the 128x128 display, and a wait after it
	lastLoad              uint32
	leds                  map[uint32]bool // the offsets that it has set as LEDs
}

// recognize is a cli.Recognizer. MARS's keyboard and Digital Lab Sim end before the
// LEDs that count here, and a bitmap at these addresses is drawn in words.
func recognize(trial cli.Trial) cli.Guess {
	u := usage{leds: map[uint32]bool{}}
	trial.Run(u.observe)
	if u.certain() {
		return cli.Guess{Device: name, Sure: true}
	}
	fits := u.choseMode || len(u.leds) > 0 || u.flipped && u.readKeys && !u.polled
	if fits && trial.Mentions(`\bLEDs?\b|[a-z_]LED|DISPLAY_CTRL`) {
		return cli.Guess{Device: name, Sure: u.choseMode}
	}
	return cli.Guess{}
}

func (u *usage) certain() bool {
	const enoughLEDs = 4
	return u.waitsFrame || len(u.leds) >= enoughLEDs
}

func (u *usage) observe(m *core.Machine) {
	const firstLook, secondLook, keyB = 200_000, 1_000_000, 0x42
	note := func(access core.Access) {
		u.note(access)
		if u.certain() {
			m.Pause()
		}
	}
	area := core.Range{Base: base, Size: 0x1008} // up to the last of 64x64 LEDs
	m.OnLoad(area, note)
	m.OnStore(area, note)
	limit := core.Unlimited()
	limit.Work = firstLook
	m.Run(limit)
	if !u.touched || u.certain() {
		return
	}
	// Many games draw nothing until B is pressed.
	if u.polled {
		_ = m.Send(core.WriteEvent(base, 4, 1)) // it is aligned
		_ = m.Send(core.WriteEvent(base+4, 4, keyB))
	}
	limit.Work = secondLook
	m.Run(limit)
}

func (u *usage) note(access core.Access) {
	const firstUnshared, lastColour = 0x18, 15
	offset := access.Address - base
	u.touched = true
	switch {
	case !access.Store:
		u.polled = u.polled || offset == 0
		u.readKeys = u.readKeys || offset == 4
		u.waitsFrame = u.waitsFrame || offset == 4 && u.choseMode && !u.polled
		u.lastLoad = offset
	case offset == 0:
		// A mode is milliseconds<<16 + 0x100 + two bits.
		u.flipped, u.choseMode = true, u.choseMode || access.Value&0xfffc == 0x100 && access.Value > 0x100
	case access.Size == 1 && offset >= firstUnshared && (access.Value <= lastColour || u.lastLoad == offset):
		u.leds[offset] = true
	}
}
