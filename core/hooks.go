package core

import (
	"errors"
	"slices"
)

// Hooks only observe the machine, or stop it with Pause. They are no part of a
// snapshot or a recording, and cost nothing while there are none.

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
	defer func(muted bool) { m.bus.muted = muted }(m.bus.muted)
	m.bus.muted = true
	call()
	m.checkRegisters(true)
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
	m.disturb()
	return func() { m.bus.hooks = without(m.bus.hooks, hook) }
}

// OnExecute calls a function before each execution of the instruction at an
// address.
func (m *Machine) OnExecute(address uint32, call func()) (remove func(), err error) {
	processor, ok := m.processor.(Debuggable)
	if !ok {
		return nil, errors.New("this processor cannot stop at an address")
	}
	hook := &executeHook{address, call}
	m.hooks.list = append(m.hooks.list, hook)
	processor.Trap(address, true)
	m.disturb()
	return func() {
		m.hooks.list = without(m.hooks.list, hook)
		processor.Trap(address, slices.ContainsFunc(m.hooks.list, func(h *executeHook) bool { return h.address == address }))
	}, nil
}

// OnChange calls a function after each instruction or event that gives a register
// another value.
func (m *Machine) OnChange(register string, call func(value uint32)) (remove func(), err error) {
	processor, ok := m.processor.(Debuggable)
	if !ok {
		return nil, errors.New("this processor cannot watch a register")
	}
	hook := &registerHook{register: register, call: call}
	if hook.last, err = ReadRegister(m.processor, register); err != nil {
		return nil, err
	}
	use := func(hooks []*registerHook) {
		var names []string
		for _, hook := range hooks {
			names = append(names, hook.register)
		}
		processor.Notice(names)
		m.registerHooks = hooks
		m.disturb()
	}
	use(append(m.registerHooks, hook))
	return func() { use(without(m.registerHooks, hook)) }, nil
}

// checkRegisters calls the hooks of registers that have changed, unless it is silent.
func (m *Machine) checkRegisters(silent bool) {
	for _, hook := range m.registerHooks {
		value, _ := m.processor.Register(hook.register)
		if changed := value != hook.last; changed {
			if hook.last = value; !silent {
				hook.call(value)
			}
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
		if hook.address == pc {
			h.firedAt, fired = m.count+1, true
			hook.call()
		}
	}
	return fired
}
