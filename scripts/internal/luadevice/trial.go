package luadevice

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
)

// A place is where a program can find what an event has left: a register of
// the device, or else an address or a processor register that the event writes.
type place struct {
	register core.Range // from the device's base
	target   string
}

func registerAt(offset uint32, size int) place {
	return place{register: core.Range{Base: offset, Size: uint32(size)}}
}

func (p place) written() bool             { return p.target != "" }
func (p place) overlaps(other place) bool { return p.register.Overlaps(other.register) }

// try returns what the program would find if a device with those variables got
// those events. It changes nothing, and leaves errors to the real delivery.
func (d *Device) try(from variables, events ...core.Event) map[place]string {
	calls := make([]func(), len(events))
	for i, event := range events {
		calls[i] = d.eventCall(event)
	}
	return d.tryCalls(from, calls...)
}

func (d *Device) eventCall(event core.Event) func() {
	return func() { _, _ = d.invoke(d.events[event.Verb], host.EventValues(event)...) }
}

// tryCalls is try for any calls of the device's functions.
func (d *Device) tryCalls(from variables, calls ...func()) map[place]string {
	d.sync()
	now, found := d.variables, map[place]string{}
	d.setVariables(from)
	d.looking, d.trialWrites = true, found
	for _, call := range calls {
		call()
	}
	d.looking, d.trialWrites = false, nil
	if encoded, err := encode(d.state); err == nil {
		d.encoded = encoded
		for _, at := range d.likelyRegisters() {
			value, _, _ := d.look(d.read, lua.LNumber(at.register.Base), lua.LNumber(at.register.Size))
			found[at] = value.String()
		}
	}
	d.setVariables(now)
	return found
}

// likelyRegisters are those that the program has read, and the first few words.
// A program that has not read the device at all has no event to lose.
func (d *Device) likelyRegisters() []place {
	const word, firstWords = 4, 8
	if d.read == nil || len(d.readPlaces) == 0 {
		return nil
	}
	registers := slices.Clone(d.readPlaces)
	for i := range min(d.claim.Size/word, firstWords) {
		if at := registerAt(i*word, word); !slices.ContainsFunc(d.readPlaces, at.overlaps) {
			registers = append(registers, at)
		}
	}
	return registers
}
