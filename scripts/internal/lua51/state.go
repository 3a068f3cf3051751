// Package lua51 is Lua 5.1 on gopher-lua with the library's faults corrected.
// Its states are deterministic, are bounded in time and memory, and have no
// files, processes or environment.
//
// The library damages upvalues when it unwinds a stack, so no stack is ever
// unwound here: each protected call borrows a thread, and a thread that fails
// is read for its traceback and dropped.
package lua51

import (
	"cmp"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// Options configure a State. The zero value is ready to use.
type Options struct {
	// Edition is that of the libraries, and of what loadstring compiles.
	Edition Edition
	// Random, unless nil, gives math.random its bits instead of Seed.
	Random func(*lua.LState) uint64
	// Seed seeds math.random.
	Seed int64
	// Print gets one call for each print, without the newline.
	Print func(line string)
	// Require finds a module that is not preloaded. Nil allows none.
	Require func(name string) (*Chunk, error)
	// Budget is the number of instructions between renewals; 0 is DefaultBudget.
	Budget int64
	// MaxMemory bounds the process's heap in bytes; 0 is DefaultMaxMemory.
	MaxMemory int64
	// HasFlags says that --lua-steps and --lua-memory set those two, so errors may name them.
	HasFlags bool
	// Tick, if set, is called about every 100,000 instructions.
	Tick func()
	// Host, unless nil, adds the libraries that a device does not have.
	Host *Host
	// Restorable makes a run the same, to the step, whenever Snapshot and Restore are
	// called, in the current edition. Tables then forget removed keys, and the state
	// may hold 64 MiB.
	Restorable bool
}

// A State is one Lua world, for one goroutine at a time.
type State struct {
	// L makes values and reaches the globals. Run code with Run and Call.
	L *lua.LState

	options     Options
	quirks      quirks
	meter       meter
	random      *rand.PCG
	idle        []*lua.LState // These threads wait for a protected call.
	active      []*lua.LState // These threads are in one, outermost first.
	handling    *lua.LState   // An xpcall handler is looking at this failed thread.
	running     *lua.LState   // This is the current coroutine, if it may yield.
	coroutines  coroutineSet
	causes      []cause
	preloaded   map[string]func(*lua.LState) lua.LValue
	loaded      *lua.LTable
	hosted      hosted
	serials     serials
	stringMeta  lua.LValue // This is the metatable of strings.
	restorable  restorable
	lazyGlobals []lazyGlobal
	turns       *turns // This is nil unless the state runs beside a game.
}

// New returns a state with the standard libraries and bit.
func New(options Options) *State {
	options.Budget = cmp.Or(options.Budget, DefaultBudget)
	options.MaxMemory = cmp.Or(options.MaxMemory, DefaultMaxMemory)
	s := &State{options: options, quirks: options.Edition.quirks(), random: rand.NewPCG(0, 0)}
	s.L = lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: 256, RegistrySize: 128,
		RegistryMaxSize: maxRegisters, RegistryGrowStep: 8192, MinimizeStackMemory: true})
	s.L.Options.CallStackSize = maxCalls // Threads inherit this.
	s.L.G.MainThread, s.L.G.CurrentThread = s.L, s.L
	s.meter = meter{state: s, reserve: options.Budget, untilTick: tickInterval, untilWeighing: weighingInterval}
	s.meter.Meter = patch.Meter{Owner: &s.meter, CountsEachStep: s.quirks.stockInterpreter, ForgetsKeys: options.Restorable}
	s.meter.TakeAlert() // Earlier ones are not about this state.
	s.L.SetContext(&s.meter.Meter)
	s.hosted.stdout.print = options.Print
	s.seed(options.Seed)
	s.openLibraries()
	return s
}

// stateOf returns the state that a thread belongs to.
func stateOf(l *lua.LState) *State { return patch.MeterOf(l).Owner.(*meter).state }

// Close releases the state and its suspended coroutines.
func (s *State) Close() {
	s.coroutines.stopAll()
	s.idle = nil
}

// Run runs a chunk with args as its "...".
func (s *State) Run(chunk *Chunk, args ...lua.LValue) ([]lua.LValue, error) {
	return s.Call(s.load(chunk), args...)
}

// Call calls fn in protected mode, and may be used while Lua is calling Go. Any
// error is an *Error. It does not renew the budget.
func (s *State) Call(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	if s.turns != nil && len(s.active) == 0 {
		s.turns.enter()
		defer s.turns.inside.Store(false)
	}
	running := s.running
	s.running = nil // A yield must not suspend the host half way.
	results, failure := s.protect(fn, args)
	s.running = running
	var err error
	if failure != nil {
		err = s.report(failure)
	}
	if len(s.active) == 0 {
		s.meter.Exceeded = nil
		s.endPartialLines()
	}
	return results, err
}

// Global reads a global of a script that has run. One that is missing is nil
// even if the globals' metatable makes that an error, as strict.lua does.
func (s *State) Global(name string) lua.LValue {
	if value := s.L.G.Global.RawGetString(name); !patch.IsNil(value) {
		return value
	}
	results, err := s.Call(s.L.NewFunction(func(l *lua.LState) int { return Push(l, l.GetGlobal(name)) }))
	if err != nil {
		return lua.LNil
	}
	return results[0]
}

// Preload offers a module to require, which opens it on first use.
func (s *State) Preload(name string, open func(*lua.LState) lua.LValue) {
	if s.preloaded == nil {
		s.preloaded = map[string]func(*lua.LState) lua.LValue{}
	}
	s.preloaded[name] = open
}

// protect calls fn on a thread of its own.
func (s *State) protect(fn lua.LValue, args []lua.LValue) (results []lua.LValue, failed *failure) {
	if len(s.active) >= maxNesting {
		s.meter.exceed(errNesting)
		return nil, &failure{value: lua.LString(where(s.active[len(s.active)-1], 1) + errNesting.Error())}
	}
	thread := s.borrow()
	s.active = append(s.active, thread)
	defer func() {
		thrown := recover()
		if _, ok := thrown.(abandoned); ok {
			panic(thrown) // Another goroutine may own the state by now.
		}
		s.active = s.active[:len(s.active)-1]
		if thrown != nil {
			results, failed = nil, s.caught(thread, thrown)
		}
	}()
	thread.Push(fn)
	for _, arg := range args {
		thread.Push(arg)
	}
	thread.Call(len(args), lua.MultRet)
	s.meter.check(thread)
	results = arguments(thread, 1)
	thread.SetTop(0)
	s.idle = append(s.idle, thread)
	return results, nil
}

func (s *State) borrow() *lua.LState {
	if last := len(s.idle) - 1; last >= 0 {
		thread := s.idle[last]
		s.idle = s.idle[:last]
		if s.options.Restorable {
			thread.Env = s.L.Env // No snapshot holds what setfenv(0, t) did to it.
		}
		return thread
	}
	if !s.options.Restorable { // See payForThread.
		s.meter.Fuel -= threadCost
	}
	s.L.RemoveContext() // Otherwise NewThread derives a context from the meter.
	thread, _ := s.L.NewThread()
	s.L.SetContext(&s.meter.Meter)
	if s.meter.CountsEachStep {
		thread.SetContext(&s.meter.Meter)
	}
	thread.Panic = throwMended
	return thread
}
