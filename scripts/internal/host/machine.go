package host

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

// machineClass is the global machine.
func (h *Host) machineClass() *Class {
	m := h.machine
	methods := h.Methods(map[string]lua.LGFunction{
		"register":     h.register,
		"set_register": h.setRegister,
		"read8":        h.reader(1),
		"read16":       h.reader(2),
		"read32":       h.reader(4),
		"read_string":  h.readString,
		"write8":       h.writer(1),
		"write16":      h.writer(2),
		"write32":      h.writer(4),
		"write_string": h.writeString,

		"run":              h.runInstructions,
		"run_for":          h.runFor,
		"run_until":        h.runUntil,
		"run_until_output": h.runUntilOutput,
		"frame":            h.frame,
		"wait":             func(l *lua.LState) int { _, err := h.settle(); h.Check(l, err); return 0 },
		"queue":            h.queue,
		"call":             h.call,

		"on_read":    h.memoryHooker(m.OnLoad),
		"on_write":   h.memoryHooker(m.OnStore),
		"on_execute": h.onExecute,
		"stop":       func(*lua.LState) int { m.Pause(); return 0 },

		"snapshot": h.snapshot,
		"restore":  h.restore,
		"try":      h.try,

		"instructions": func(l *lua.LState) int { return lua51.Push(l, lua.LNumber(m.Count())) },
		"time":         func(l *lua.LState) int { return lua51.Push(l, lua.LNumber(m.Clock())/lua.LNumber(m.Config().Rate)) },
		"stack_depth":  h.stackDepth,
		"violations":   h.violations,
		"waiting_for":  h.waitingFor,
		"exit_status":  h.exitStatus,
	})
	for _, name := range []string{"register", "read8", "read16", "read32", "read_string", "stack_depth", "violations"} {
		methods[name] = h.revealing(ReadMemory, methods[name])
	}
	methods["symbol"] = h.symbol
	methods["seed"] = func(l *lua.LState) int { return lua51.Push(l, lua.LNumber(m.Config().Seed)) }
	methods["seed"] = h.revealing("read the seed", methods["seed"])
	methods["reboot"] = h.reboot
	return NewClass(h.Lua.L, "machine", methods)
}

// Methods makes each method start the program first, and raise a fault that Lua
// has not been told of: before, since a call or a restore would hide it, and after.
func (h *Host) Methods(methods map[string]lua.LGFunction) map[string]lua.LGFunction {
	for name, method := range methods {
		methods[name] = func(l *lua.LState) int {
			h.Check(l, h.Start())
			h.Check(l, h.takeFault())
			results := method(l)
			h.Check(l, h.takeFault())
			return results
		}
	}
	return methods
}

func (h *Host) register(l *lua.LState) int {
	value, err := core.ReadRegister(h.machine.Processor(), l.CheckString(2))
	h.Check(l, err)
	return lua51.Push(l, lua.LNumber(value))
}

func (h *Host) setRegister(l *lua.LState) int {
	h.Check(l, h.apply(core.SetRegisterEvent(l.CheckString(2), Word(l, 3))))
	return 0
}

func (h *Host) symbol(l *lua.LState) int {
	if address, found := h.machine.Program().Lookup(l.CheckString(2)); found {
		return lua51.Push(l, lua.LNumber(address))
	}
	return lua51.Push(l, lua.LNil)
}

// address returns an argument that is a number or a label.
func (h *Host) address(l *lua.LState, n int) uint32 {
	label, isLabel := l.Get(n).(lua.LString)
	if !isLabel {
		return Word(l, n)
	}
	address, err := h.machine.Program().AddressOf(string(label))
	h.Check(l, err)
	return address
}

func (h *Host) reader(size int) lua.LGFunction {
	return func(l *lua.LState) int {
		address := h.address(l, 2)
		if address%uint32(size) != 0 {
			l.RaiseError("address 0x%08x is not a multiple of %d", address, size)
		}
		return lua51.Push(l, lua.LNumber(h.machine.Bus().Peek(address, size)))
	}
}

func (h *Host) readString(l *lua.LState) int {
	const longest = 4 << 20
	address, length, counted := h.address(l, 2), int64(longest), l.Get(3) != lua.LNil
	if counted {
		if length = Integer(l, 3); length < 0 || length > longest {
			l.RaiseError("the length must be 0 to %d", longest)
		}
	}
	bus := h.machine.Bus()
	if counted && length > 0 && length <= core.PageSize && !bus.PageHasDevice(address) && !bus.PageHasDevice(address+uint32(length)-1) {
		bytes := make([]byte, length)
		bus.PeekBytes(address, bytes)
		return lua51.Push(l, lua.LString(bytes))
	}
	var bytes []byte
	for i := range uint32(length) {
		b := byte(bus.Peek(address+i, 1))
		if b == 0 && !counted {
			break
		}
		bytes = append(bytes, b)
	}
	return lua51.Push(l, lua.LString(bytes))
}

func (h *Host) writer(size int) lua.LGFunction {
	return func(l *lua.LState) int {
		h.Check(l, h.apply(core.WriteEvent(h.address(l, 2), size, Word(l, 3))))
		return 0
	}
}

func (h *Host) writeString(l *lua.LState) int {
	address := h.address(l, 2)
	for i, b := range []byte(l.CheckString(3) + "\x00") {
		h.Check(l, h.apply(core.WriteEvent(address+uint32(i), 1, uint32(b))))
	}
	return 0
}

// A savedState is what machine:snapshot returns.
type savedState struct {
	replay.Saved
	trail
	tried bool // it was taken inside machine:try, so no recording leads to it
}

func (h *Host) snapshot(l *lua.LState) int {
	h.Check(l, h.mayDrive())
	return lua51.Push(l, NewClass(l, "snapshot", nil).New(l, savedState{h.options.Timeline.Save(), h.trail, h.machine.Trying()}))
}

func (h *Host) restore(l *lua.LState) int {
	saved, ok := Unwrap[savedState](l.Get(2))
	if !ok {
		l.RaiseError("restore takes what machine:snapshot() returned")
	}
	if saved.tried && !h.machine.Trying() {
		l.RaiseError("this snapshot was taken inside machine:try, so it can be restored only inside machine:try")
	}
	h.Check(l, h.mayDrive())
	h.options.Timeline.Restore(saved.Saved)
	h.trail = saved.trail
	h.moves = slices.Clip(h.moves)
	return 0
}

// Unwrap returns the Go value inside a Lua object, if it has that type.
func Unwrap[T any](value lua.LValue) (inside T, ok bool) {
	if data, isData := value.(*lua.LUserData); isData {
		inside, ok = data.Value.(T)
	}
	return inside, ok
}

func (h *Host) reboot(l *lua.LState) int {
	config, options := h.machine.Config(), l.OptTable(3, l.NewTable())
	if l.Get(2) != lua.LNil {
		config = config.WithSeed(Integer(l, 2))
	}
	h.Check(l, AllowKeys(options, "start", "args", "wait"))
	wait := options.RawGetString("wait") != lua.LFalse
	if start := options.RawGetString("start"); start != lua.LNil {
		l.Push(start)
		config.Start = Integer(l, l.GetTop())
	}
	if given := options.RawGetString("args"); given != lua.LNil {
		args, isList := given.(*lua.LTable)
		if !isList {
			l.RaiseError("args must be a list of strings")
		}
		config.Args = nil
		for i := range args.Len() {
			config.Args = append(config.Args, lua51.ToString(l, args.RawGetInt(i+1)))
		}
	}
	h.Check(l, h.beforeReboot(wait))
	h.Check(l, h.apply(core.RebootEvent(config.Seed, config.Start, config.Args...)))
	h.startup, h.trail = startup{done: !wait}, trail{}
	h.Check(l, h.Start())
	h.Check(l, h.takeFault())
	return 0
}

// AllowKeys refuses a table of options that has any key but those given.
func AllowKeys(options *lua.LTable, keys ...string) error {
	for key := range lua51.Pairs(options) {
		if !slices.Contains(keys, key.String()) {
			return fmt.Errorf("there is no option %q%s", key.String(), text.Hint(key.String(), keys))
		}
	}
	return nil
}

func (h *Host) stackDepth(l *lua.LState) int {
	processor, ok := h.machine.Processor().(core.Debuggable)
	if !ok {
		l.RaiseError("this processor does not keep track of calls")
	}
	return lua51.Push(l, lua.LNumber(processor.Depth()))
}

func (h *Host) waitingFor(l *lua.LState) int {
	if device := h.machine.Waiting(); device != nil {
		return lua51.Push(l, lua.LString(device.Name()))
	}
	return lua51.Push(l, lua.LNil)
}

func (h *Host) exitStatus(l *lua.LState) int {
	if halt := h.machine.Halted(); halt != nil && halt.Err == nil {
		return lua51.Push(l, lua.LNumber(halt.Status))
	}
	return lua51.Push(l, lua.LNil)
}
