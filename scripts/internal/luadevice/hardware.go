package luadevice

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// This file answers the machine, through the optional interfaces of core.

// Claim implements core.Claimer.
func (d *Device) Claim() core.Claim { return d.claim }

// PowerOn implements core.Starter.
func (d *Device) PowerOn() {
	d.starting = true
	d.call(d.init)
	d.starting = false
}

// act calls a function that may give the program's polls a new answer.
func (d *Device) act(function *lua.LFunction, args ...lua.LValue) {
	d.call(function, args...)
	for _, poll := range d.polls {
		poll.Rearm()
	}
}

// Wake implements core.Sleeper.
func (d *Device) Wake(timer string) { d.act(d.timers[timer]) }

// Verbs implements core.Receiver.
func (d *Device) Verbs() []core.Verb {
	var verbs []core.Verb
	for _, name := range slices.Sorted(maps.Keys(d.events)) {
		verbs = append(verbs, core.Verb{Name: name, Variadic: true})
	}
	return verbs
}

// Deliver implements core.Receiver.
func (d *Device) Deliver(event core.Event) error {
	d.used = true
	d.noteEvent()
	d.act(d.events[event.Verb], host.EventValues(event)...)
	return nil
}

// polled reports whether the program is polling one of the device's registers,
// and whether that register is zero.
func (d *Device) polled() (polling, zero bool) {
	for _, poll := range d.polls {
		if poll.Waiting() {
			polling, zero = true, zero || poll.Value() == 0
		}
	}
	return polling, zero
}

// Ready implements core.Receiver.
func (d *Device) Ready() bool {
	if d.ready != nil {
		return d.askReady()
	}
	_, zero := d.polled()
	return zero || d.paced() && !d.Holding()
}

// WantsInput implements core.Waiter.
func (d *Device) WantsInput() bool {
	polling, _ := d.polled()
	return len(d.events) > 0 && (polling || d.listens()) && d.Ready()
}

// Busy implements core.Worker: a handshake, or an event, waits for a timer.
func (d *Device) Busy() bool {
	for _, poll := range d.polls {
		if poll.Value() != 0 {
			return true
		}
	}
	return d.machine.HasQueued(d.name)
}

// InUse implements core.Drawer. A device with no address shows from the start,
// since a handshake's first step is over too soon to be seen otherwise.
func (d *Device) InUse() bool {
	_, zero := d.polled()
	return d.draw != nil && (d.used || d.claim.Size == 0 || zero || d.read == nil && d.write == nil && d.machine.Bus().Written(d.claim.Range))
}

// A responder is a device with read or write. Without both, its addresses are RAM.
type responder struct{ *Device }

func (r responder) Read(offset uint32, size int) uint32 {
	r.used = true
	r.noteRead(offset)
	value, err := wordOf(r.call(r.read, lua.LNumber(offset), lua.LNumber(size)))
	r.fail(r.read, err)
	return value
}

func (r responder) Peek(offset uint32, size int) (uint32, bool) {
	value, steady, _ := r.peek(offset, size)
	return value, steady
}

func (r responder) peek(offset uint32, size int) (value uint32, steady bool, err error) {
	if r.read == nil {
		return 0, r.used, nil
	}
	result, changed, err := r.look(r.read, lua.LNumber(offset), lua.LNumber(size))
	value, notAWord := wordOf(result)
	err = cmp.Or(err, notAWord)
	return value, r.used && !changed && !r.unsteady && err == nil, err
}

func (r responder) Write(offset uint32, size int, value uint32) {
	r.used = true
	r.noteWrite()
	r.act(r.write, lua.LNumber(offset), lua.LNumber(size), lua.LNumber(value))
}

// wordOf takes what read has returned modulo 2^32, and nil as 0.
func wordOf(result lua.LValue) (uint32, error) {
	number, ok := result.(lua.LNumber)
	if result != lua.LNil && (!ok || math.IsNaN(float64(number)) || math.IsInf(float64(number), 0)) {
		return 0, fmt.Errorf("read must return a finite number, not %s", result.Type())
	}
	return uint32(int64(math.Mod(math.Floor(float64(number)), 1<<32))), nil
}
