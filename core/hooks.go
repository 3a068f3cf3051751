package core

import (
	"errors"
	"slices"
)

// Hooks only observe the machine, or stop it with Pause. They are no part of a
// snapshot or a recording, and cost nothing while there are none. An idle loop
// is found at the same count with or without them, but one in which a hook fires
// is executed instead of skipped.

// An Access is a load or a store by the program.
type Access struct {
	Address uint32
	Size    int
	Value   uint32
	Store   bool
}

type memoryHook struct {
	Range
	stores bool
	call   func(Access)
}

type executeHook struct {
	address uint32
	holds   func() bool // nil for always
	call    func()
}

type registerHook struct {
	register string
	last     uint32
	call     func(uint32)
}

type executeHooks struct {
	list    []*executeHook
	firedAt uint64 // one more than the count at which they last fired
}

// Pause makes Run return once the current instruction is done, or before it if
// an execute hook asks.
func (m *Machine) Pause() { m.paused = true }

// WithoutHooks calls a function with all hooks silent.
func (m *Machine) WithoutHooks(call func()) {
	if !m.bus.muted {
		m.setMuted(true)
		defer m.setMuted(false)
	}
	call()
}

// HooksMuted tells a processor that no hook would be called.
func (m *Machine) HooksMuted() bool { return m.bus.muted }

// setMuted also takes the hooks out of the processor's way, or puts them back.
func (m *Machine) setMuted(muted bool) {
	m.bus.muted = muted
	if len(m.bus.hooks) > 0 {
		m.bus.tables.clear()
	}
	for _, hook := range m.hooks.list {
		m.updateTrap(hook.address)
	}
	if len(m.registerHooks) > 0 {
		m.setRegisterHooks(m.registerHooks)
		m.checkRegisters(true)
	}
}

// OnLoad calls a function after each load from a range.
func (m *Machine) OnLoad(r Range, call func(Access)) (remove func()) {
	return m.hookMemory(&memoryHook{r, false, call})
}

// OnStore calls a function after each store into a range.
func (m *Machine) OnStore(r Range, call func(Access)) (remove func()) {
	return m.hookMemory(&memoryHook{r, true, call})
}

func (m *Machine) hookMemory(hook *memoryHook) (remove func()) {
	m.bus.hooks = append(m.bus.hooks, hook)
	m.bus.tables.clear()
	m.hooksChecked = false
	return func() { m.bus.hooks, m.hooksChecked = without(m.bus.hooks, hook), false }
}

// OnExecute calls a function before each execution of the instruction at an
// address.
func (m *Machine) OnExecute(address uint32, call func()) (remove func(), err error) {
	return m.OnExecuteIf(address, nil, call)
}

// OnExecuteIf is OnExecute with a condition, which may only look at registers
// and memory. An idle loop in which it never holds is still skipped.
func (m *Machine) OnExecuteIf(address uint32, holds func() bool, call func()) (remove func(), err error) {
	if _, ok := m.processor.(Debuggable); !ok {
		return nil, errors.New("this processor cannot stop at an address")
	}
	hook := &executeHook{address, holds, call}
	m.hooks.list = append(m.hooks.list, hook)
	m.updateTrap(address)
	return func() {
		m.hooks.list = without(m.hooks.list, hook)
		m.updateTrap(address)
	}, nil
}

// HookDue tells a processor whether its next instruction would call a hook.
func (m *Machine) HookDue() bool {
	return slices.ContainsFunc(m.hooks.list, func(h *executeHook) bool { return h.due(m.processor.PC()) })
}

func (h *executeHook) due(pc uint32) bool { return h.address == pc && (h.holds == nil || h.holds()) }

func (m *Machine) updateTrap(address uint32) {
	hooked := slices.ContainsFunc(m.hooks.list, func(h *executeHook) bool { return h.address == address })
	m.processor.(Debuggable).Trap(address, hooked && !m.bus.muted)
	m.hooksChecked = false
}

// OnChange calls a function after each instruction or event that gives a register
// another value.
func (m *Machine) OnChange(register string, call func(value uint32)) (remove func(), err error) {
	if _, ok := m.processor.(Debuggable); !ok {
		return nil, errors.New("this processor cannot watch a register")
	}
	hook := &registerHook{register: register, call: call}
	if hook.last, err = ReadRegister(m.processor, register); err != nil {
		return nil, err
	}
	m.setRegisterHooks(append(m.registerHooks, hook))
	return func() { m.setRegisterHooks(without(m.registerHooks, hook)) }, nil
}

func (m *Machine) setRegisterHooks(hooks []*registerHook) {
	var names []string
	for _, hook := range hooks {
		if !m.bus.muted {
			names = append(names, hook.register)
		}
	}
	m.processor.(Debuggable).Notice(names)
	m.registerHooks, m.hooksChecked = hooks, false
}

// checkRegisters calls the hooks of registers that have changed, unless it is silent.
func (m *Machine) checkRegisters(silent bool) {
	if m.bus.muted {
		return // setMuted catches up
	}
	for _, hook := range m.registerHooks {
		before := hook.last
		hook.last, _ = m.processor.Register(hook.register)
		if hook.last != before && !silent {
			hook.call(hook.last)
		}
	}
}

// without copies the list, so that a hook can remove itself while it is called.
func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(slices.Clone(list), func(other T) bool { return other == item })
}

// fire calls the hooks on the next instruction, and reports whether there were any.
func (h *executeHooks) fire(m *Machine) bool {
	if len(h.list) == 0 || m.bus.muted || h.firedAt == m.count+1 {
		return false
	}
	pc, fired := m.processor.PC(), false
	for _, hook := range h.list {
		if hook.due(pc) {
			h.firedAt, fired = m.count+1, true
			hook.call()
		}
	}
	return fired
}
