// Package luadevice makes devices of Lua files. docs/hardware.md describes them
// for their writers.
//
// All that such a device remembers must be plain data in its state table, which
// is what snapshots and digests hold (state.go). Whatever else changes is
// reported (audit.go), since a replay would drift on it.
package luadevice

import (
	"encoding/binary"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/guard"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A Device is a Lua file as hardware.
type Device struct {
	definition
	machine *core.Machine
	lua     *lua51.State
	file    string
	edition edition
	canvas  *host.Canvas

	running  bool                      // one of its functions is
	starting bool                      // init is running
	onWrites map[string]*lua.LFunction // by register
	walks    map[*lua.LTable]*walk     // of next, in the call that is running

	memory
	stale      bool // the state table may have changed since it was encoded
	audit      audit
	readyCache readyCache

	// looking is set during a call that must change nothing, and unsteady if
	// that call has tried to, or has seen something that time could change.
	looking, unsteady bool
}

// memory is a snapshot of the device.
type memory struct {
	variables
	used   bool
	pacing pacing
}

// variables are all that the device's Lua can change.
type variables struct {
	encoded []byte // the state table
	draws   uint64 // of random numbers
}

// New is the core.Factory of Lua devices.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	d := &Device{machine: m, file: spec.Name, edition: editionOf(spec.Edition), onWrites: map[string]*lua.LFunction{}, walks: map[*lua.LTable]*walk{}}
	chunk, err := d.edition.lua.Compile(spec.Name, spec.Source)
	if err != nil {
		return nil, err
	}
	d.lua = lua51.New(lua51.Options{Edition: d.edition.lua, Random: d.random, Print: d.print, Tick: guard.Beat})
	d.installAPI()
	standard := namesIn(d.lua.L.G.Global)
	results, err := d.run(func() ([]lua.LValue, error) { return d.lua.Run(chunk) })
	if err == nil {
		err = d.define(append(results, lua.LNil)[0], spec.Options)
	}
	if err == nil {
		d.encoded, err = encode(d.state)
	}
	if err != nil {
		d.lua.Close()
		return nil, err
	}
	d.audit = newAudit(d, standard)
	if d.read != nil || d.write != nil {
		return responder{d}, nil
	}
	return d, nil
}

func (d *Device) run(call func() ([]lua.LValue, error)) ([]lua.LValue, error) {
	defer guard.Watch(guard.Watch(true))
	defer func(was bool) { d.running = was }(d.running)
	d.running = true
	d.lua.Renew()
	clear(d.walks) // No snapshot holds them.
	return call()
}

// invoke calls one of the device's functions with the state first.
func (d *Device) invoke(function *lua.LFunction, args ...lua.LValue) (lua.LValue, error) {
	results, err := d.run(func() ([]lua.LValue, error) { return d.lua.Call(function, append([]lua.LValue{d.state}, args...)...) })
	return append(results, lua.LNil)[0], err
}

// call is invoke for a function that may act. An error stops the machine.
func (d *Device) call(function *lua.LFunction, args ...lua.LValue) lua.LValue {
	if function == nil {
		return lua.LNil
	}
	result, err := d.invoke(function, args...)
	d.stale, d.readyCache.valid = true, false
	if err == nil && d.audit.encodings.due(len(d.encoded)/bytesPerFact) {
		d.sync() // This finds what is not plain data.
	}
	if err == nil && d.audit.due() {
		err = d.audit.check()
	}
	d.fail(function, err)
	return result
}

// look is invoke for a function that must not act. If it has changed the state,
// that is put back.
func (d *Device) look(function *lua.LFunction, args ...lua.LValue) (result lua.LValue, changed bool, err error) {
	d.sync()
	before := d.variables
	d.looking, d.unsteady = true, false
	result, err = d.invoke(function, args...)
	d.looking = false
	if after, _ := encode(d.state); string(after) != string(before.encoded) || d.draws != before.draws {
		d.setVariables(before)
		changed = true
	}
	return result, changed, err
}

// mustLook is look for the functions that are called at no fixed time.
func (d *Device) mustLook(name string, function *lua.LFunction, args ...lua.LValue) lua.LValue {
	result, changed, err := d.look(function, args...)
	if err == nil && changed {
		err = fmt.Errorf("%s changes the state or draws a random number, but a replay would not call it at the same times", name)
	}
	if err == nil && d.audit.due() {
		err = d.audit.check()
	}
	d.fail(function, err)
	return result
}

// fail stops the machine if there is an error. One that names no line gets the function's.
func (d *Device) fail(function *lua.LFunction, err error) {
	if err == nil {
		return
	}
	if _, placed := errors.AsType[*lua51.Error](err); !placed && function != nil && function.Proto != nil {
		err = fmt.Errorf("%s:%d: %w", d.file, function.Proto.LineDefined, err)
	} else if !placed {
		err = fmt.Errorf("%s: %w", d.file, err)
	}
	d.machine.Halt(core.Halt{Device: d.name, Err: fmt.Errorf("device %s: %w", d.name, err)})
}

// sync encodes the state if it may have changed.
func (d *Device) sync() {
	if !d.stale {
		return
	}
	encoded, err := encode(d.state)
	d.stale = false
	if err == nil {
		d.encoded = encoded
	}
	d.fail(nil, err)
}

// Name implements core.Device.
func (d *Device) Name() string { return d.name }

// Snapshot implements core.Device.
func (d *Device) Snapshot() any {
	d.sync()
	return d.memory
}

// Restore implements core.Device. The state stays the same table.
func (d *Device) Restore(snapshot any) {
	d.memory = snapshot.(memory)
	d.setVariables(d.variables)
}

func (d *Device) setVariables(to variables) {
	d.variables, d.stale, d.readyCache.valid = to, false, false
	decodeInto(d.lua.L, d.state, d.encoded)
}

// AppendState implements core.Device.
func (d *Device) AppendState(b []byte) []byte {
	d.sync()
	d.fail(nil, d.audit.check())
	return append(binary.LittleEndian.AppendUint64(b, d.draws), d.encoded...)
}

// CopyState returns a copy of the state for another Lua state.
func (d *Device) CopyState(l *lua.LState) *lua.LTable {
	d.sync()
	copied := l.NewTable()
	decodeInto(l, copied, d.encoded)
	return copied
}

// Close implements io.Closer.
func (d *Device) Close() error {
	d.lua.Close()
	return nil
}
