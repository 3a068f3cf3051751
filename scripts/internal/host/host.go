// Package host gives a Lua script a machine to drive: the globals machine,
// console, device and arg. Package api describes them for script writers. It
// knows no kind of device; those come as Bindings.
package host

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/store"
)

// Options say what a Host is made of.
type Options struct {
	Timeline *replay.Timeline // whatever changes the machine goes through it
	Bindings Bindings
	Script   *Script
	Limits   Limits
	Args     []string
	Print    func(line string)
	// Stdout and Stderr, unless nil, get the script's exact output in place of Print.
	Stdout, Stderr io.Writer
	// MaxWork bounds the instructions of the whole run, unless it is 0.
	MaxWork uint64
	// Stage, unless nil, plays the script in front of a person, a move each MoveGap.
	Stage   *session.Stage
	MoveGap time.Duration
	// PaceQueued makes machine:queue wait for MoveGap too.
	PaceQueued bool
	// Store, unless nil, is the global store. Whoever opened it closes it.
	Store *store.Store
	// Assisted, unless nil, is told of help that voids a best time.
	Assisted func(how string)
	// Role, unless "", gives math.random other numbers than a script's.
	Role string
	// Audience, unless nil, sees each move and each frame.
	Audience Audience
	// Globals are for a Lua bot, whose player sets them.
	Globals []Global
	// Watched, unless nil, answers a bot without a Stage that asks whether it is watched.
	Watched func() bool
	// LookAhead lets a bot call try.
	LookAhead bool
}

// A Host is a Lua state and the machine that it drives.
type Host struct {
	Lua *lua51.State // nil after NewWithoutLua

	options     Options
	machine     *core.Machine
	startup     startup
	routines    routines
	began       uint64 // the machine's work when the host got it
	callLimit   callLimit
	seesMachine bool // it is not bare
	trail
	devices  map[string]lua.LValue
	hooks    hooks
	tries    int // by a bot, since the clock came to triedAt
	triedAt  uint64
	onlooker Onlooker // nil while the script drives
}

// trail is what the host remembers along with the machine, and restores with it.
type trail struct {
	moves      []core.Event
	reported   *core.Halt // the fault that Lua has been told of
	searched   uint64     // how much of the output run_until_output has passed
	missed     string     // the pattern that it last failed to find
	missedUpTo uint64     // in so much of the output
}

// New makes a host with the whole scripting API.
func New(options Options) *Host {
	h := NewBare(options)
	h.seesMachine = true
	h.checkIfAsked()
	l := h.Lua.L
	l.SetGlobal("machine", h.machineClass().New(l, h))
	l.SetGlobal("device", l.NewFunction(h.findDevice))
	if console := h.machine.Console(); console != nil {
		l.SetGlobal("console", h.deviceValue(l, console))
	}
	return h
}

// NewWithoutLua makes a host that only Go drives. A Lua state costs more than a short game.
func NewWithoutLua(options Options) *Host {
	m := options.Timeline.Machine()
	return &Host{options: options, machine: m, began: m.Work()}
}

// NewBare makes a host whose script has no way to reach the machine.
func NewBare(options Options) *Host {
	h := NewWithoutLua(options)
	h.devices = map[string]lua.LValue{}
	h.hooks.set = map[*hook]bool{}
	h.Lua = lua51.New(lua51.Options{
		Seed:      int64(core.Mix(h.machine.Config().Seed, cmp.Or(options.Role, "script"), 0)),
		Print:     options.Print,
		Require:   options.Script.require,
		Budget:    options.Limits.Steps,
		MaxMemory: options.Limits.MemoryBytes(),
		HasFlags:  options.Limits.hasFlags,
		Tick:      h.tick,
		Host:      &lua51.Host{Clock: h.clock, Stdout: options.Stdout, Stderr: options.Stderr},
	})
	arg := h.Lua.L.CreateTable(len(options.Args), 1)
	arg.RawSetInt(0, lua.LString(options.Script.Name()))
	for _, value := range options.Args {
		arg.Append(lua.LString(value))
	}
	h.Lua.L.SetGlobal("arg", arg)
	h.offerModules()
	h.attachStore()
	return h
}

// attachStore makes the global store when Lua first reads it, since that takes its lock.
func (h *Host) attachStore() {
	kept, say := h.options.Store, h.options.Print
	if kept == nil {
		return
	}
	if h.options.Stderr != nil {
		say = func(line string) { fmt.Fprintln(h.options.Stderr, line) }
	}
	kept.Attach(store.Host{State: h.Lua.L, Memory: h.options.Limits.MemoryBytes(), Say: say, Tick: h.tick})
	h.Lua.SetLazyGlobal(store.Global, kept.Table)
}

// tick is called while Lua computes. The budget bounds that, so it is no stall.
func (h *Host) tick() {
	guard.Beat()
	h.options.Store.ExitIfSignalled()
	if h.stage() != nil && !h.hooks.running {
		h.options.Stage.Breathe()
	}
}

// Machine returns the machine, to look at.
func (h *Host) Machine() *core.Machine { return h.machine }

// Close ends the Lua state and takes its hooks off the machine.
func (h *Host) Close() {
	for hook := range h.hooks.set {
		hook.remove()
	}
	if h.Lua != nil {
		h.Lua.Close()
	}
}

// RunScript runs the top level of the script.
func (h *Host) RunScript() error {
	var args []lua.LValue
	for _, value := range h.options.Args {
		args = append(args, lua.LString(value))
	}
	_, err := h.Lua.Run(h.options.Script.chunk, args...)
	return err
}

// Evaluate runs the top level of the script without arguments, and returns what that returns.
func (h *Host) Evaluate() ([]lua.LValue, error) { return h.Lua.Run(h.options.Script.chunk) }

// Script returns the script that the host was made for.
func (h *Host) Script() *Script { return h.options.Script }

// Moves returns the events and pauses since the last reboot as Lua calls, without
// those that a restore has taken back.
func (h *Host) Moves() []string {
	calls := make([]string, len(h.moves))
	for i, event := range h.moves {
		calls[i] = h.options.Bindings.Statement(event)
	}
	return calls
}

// Check raises an error, if there is one, in the Lua function that is calling.
func (h *Host) Check(l *lua.LState, err error) {
	if err != nil {
		h.Lua.Raise(l, err)
	}
}

// A Fault is the program's fault, as a script sees it.
type Fault struct{ Err error }

func (f Fault) Error() string { return fmt.Sprintf("the program stopped at %v", f.Err) }
func (f Fault) Unwrap() error { return f.Err }

// takeFault returns the machine's fault, once. A device can fail without the
// program running: at power-on, at a script's write, or when it is looked at.
func (h *Host) takeFault() error {
	halt := h.machine.Halted()
	if halt == nil || halt.Err == nil || halt == h.reported || h.mayDrive() != nil {
		return nil
	}
	h.reported = halt
	return Fault{halt.Err}
}

// Exit returns how a command ends whose script has ended with an error, or nil.
func Exit(err error) error {
	if err == nil {
		return nil
	}
	status := cli.StatusFailed
	if core.IsLimit(err) {
		status = cli.StatusLimit
	} else if _, faulted := errors.AsType[Fault](err); faulted {
		status = cli.StatusFault
	}
	return &cli.ExitError{Status: status, Err: err}
}
