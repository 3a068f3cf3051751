package tcellview

import (
	"fmt"
	"slices"
)

const slots = 4

const slotHelp = "{save_slot}; {load_slot}\tquick save; quick load\n{next_slot}\tthe next slot for those\n"

// currentSlot is the one that was chosen. Until then it is the last that was
// saved, so that a resumed game loads what the player expects.
func (v *view) currentSlot() int {
	if v.slot != 0 {
		return v.slot
	}
	for _, e := range slices.Backward(v.session.Timeline().Recording().Entries) {
		if e.Slot > 0 {
			return e.Slot
		}
	}
	return 1
}

func (v *view) saveSlot() {
	v.session.Advance(v.now())
	v.session.SaveSlot(v.currentSlot())
}

func (v *view) loadSlot() {
	v.session.Advance(v.now())
	v.held.device = nil // the slot has its own keys down
	v.session.LoadSlot(v.currentSlot())
}

func (v *view) nextSlot() {
	v.slot = v.currentSlot()%slots + 1
	state := "empty; {save_slot} saves"
	if _, found := v.session.Timeline().Recording().Slot(v.slot); found {
		state = "in use; {load_slot} loads"
	}
	v.notice = v.spellKeys(fmt.Sprintf("Slot %d of %d is %s", v.slot, slots, state))
}
