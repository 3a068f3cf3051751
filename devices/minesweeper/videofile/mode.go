package videofile

import "fmt"

// The modes of RMV and EVF. Up to lastPlayable they only differ in how the
// layout came about, and the file has the final one.
const cheatMode, lastPlayable = 2, 10

var refusedModes = map[int]string{
	cheatMode: "cheat",
	11:        "recursive chords",
	12:        "recursive flags",
	13:        "recursive chords and flags",
	14:        "no-guess with recursive chords",
	15:        "no-guess with recursive flags",
	16:        "no-guess with recursive chords and flags",
	65535:     "no rules",
}

func (d *decoder) checkMode(mode int) {
	if name, refused := refusedModes[mode]; refused {
		d.refuseMode(name)
	} else if mode > lastPlayable {
		d.unknownMode(mode)
	}
}

func (d *decoder) refuseMode(name string) {
	d.fail(fmt.Errorf("the mode %q is not supported: only games by the standard rules can be played", name))
}

func (d *decoder) unknownMode(mode int) {
	d.fail(fmt.Errorf("the unknown mode %d is not supported", mode))
}
