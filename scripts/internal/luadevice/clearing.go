package luadevice

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// This file holds events back from a program that reads a register, sleeps, and
// only then clears it: whatever arrived during the sleep would be cleared unread.

// A write is a store by the program. The zero value is none.
type write struct {
	at    place
	value uint32
}

// A habit is what the program writes first after a read, if it pauses in between.
type habit struct {
	write
	seen bool
}

// clearing follows the program's reads and writes.
type clearing struct {
	// habits are for a frame that has read only zeros, and for any other.
	habits [2]habit
	// open is set from a read until the next write.
	open    bool
	nonzero bool
	frame   core.Attention
	clock   uint64
	guess   write // clears the register that has shown an event
}

func (c *clearing) habit() *habit {
	if c.nonzero {
		return &c.habits[1]
	}
	return &c.habits[0]
}

func (d *Device) noteValueRead(at place, value uint32) {
	c, m := &d.clearing, d.machine
	if c.open && c.frame.Finished(m) {
		*c.habit(), c.open = habit{seen: true}, false
	}
	if !c.open {
		*c = clearing{habits: c.habits, open: true, clock: m.Clock()}
		c.frame.Note(m)
	}
	c.nonzero = c.nonzero || value != 0
	changedIt := func(past delivery) bool { return slices.ContainsFunc(past.changed, at.overlaps) }
	if value != 0 && slices.ContainsFunc(d.deliveries, changedIt) {
		c.guess = write{at: at}
	}
}

func (d *Device) noteWrite(w write) {
	c := &d.clearing
	if !c.open {
		return
	}
	if !c.frame.Finished(d.machine) {
		w = write{}
	}
	*c.habit(), c.open = habit{w, true}, false
}

// expectedWrite returns what the program may write before it reads again.
func (d *Device) expectedWrite() write {
	c, m := &d.clearing, d.machine
	switch {
	case d.write == nil || !c.open || m.Clock()-c.clock > m.Ticks(patience):
		return write{}
	case c.habit().seen:
		return c.habit().write
	}
	return c.guess
}

// wouldClear reports whether a write would leave the registers as if an event had
// never come, although the event would show if it came after the write.
func (d *Device) wouldClear(w write, event core.Event) bool {
	if w == (write{}) {
		return false
	}
	store := func() {
		_, _ = d.invoke(d.write, lua.LNumber(w.at.register.Base), lua.LNumber(w.at.register.Size), lua.LNumber(w.value))
	}
	d.sync()
	now, deliver := d.variables, d.eventCall(event)
	without := d.tryCalls(now, store)
	return maps.Equal(d.tryCalls(now, deliver, store), without) && !maps.Equal(d.tryCalls(now, store, deliver), without)
}
