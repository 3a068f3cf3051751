package lua51

import (
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"
)

var coroutineLibrary = []function{
	{"create", coroutineCreate}, {"resume", coroutineResume}, {"running", coroutineRunning},
	{"status", coroutineStatus}, {"wrap", coroutineWrap}, {"yield", coroutineYield},
}

// A coroutine runs on a Go coroutine, because the library's own lose values
// and break under pcall and iterators. As in LuaJIT it may yield across those.
// Scripts hold an empty thread, the handle, whose context is the coroutine.
type coroutine struct {
	context.Context
	body     lua.LValue
	status   string
	frame    int64        // It was made in this one.
	transfer []lua.LValue // These values are passing in or out.
	failed   *failure
	threads  []*lua.LState // These are its share of State.active while it is suspended.
	next     func() (struct{}, bool)
	yield    func(struct{}) bool
}

// abandoned unwinds a coroutine that will never be resumed.
type abandoned struct{}

// A coroutineSet holds the way to stop each unfinished coroutine. The garbage
// collector uses it too, from its own goroutine.
type coroutineSet struct{ stops sync.Map }

func (set *coroutineSet) stop(co *coroutine) {
	if stop, ok := set.stops.LoadAndDelete(co); ok {
		stop.(func())()
	}
}

func (set *coroutineSet) stopAll() {
	for co := range set.stops.Range {
		if co := co.(*coroutine); co.status == "suspended" {
			set.stop(co)
		}
	}
}

func newCoroutine(l *lua.LState) *lua.LState {
	if l.Get(1).Type() != lua.LTFunction {
		badType(l, 1, "function")
	}
	handle := &lua.LState{Env: l.Env}
	handle.SetContext(&coroutine{Context: context.Background(), body: l.Get(1), status: "suspended", frame: stateOf(l).restorable.frame})
	return handle
}

func (s *State) start(handle *lua.LState, co *coroutine) {
	next, stop := iter.Pull(func(yield func(struct{}) bool) {
		defer func() {
			if thrown := recover(); thrown != nil && thrown != (abandoned{}) {
				panic(thrown)
			}
		}()
		co.yield = yield
		co.transfer, co.failed = s.protect(co.body, co.transfer)
	})
	co.next = next
	s.coroutines.stops.Store(co, stop)
	runtime.AddCleanup(handle, s.coroutines.stop, co)
}

func resume(l, handle *lua.LState, args []lua.LValue) ([]lua.LValue, *failure) {
	const switchCost = 30
	s, co := stateOf(l), handle.Context().(*coroutine)
	if co.status != "suspended" {
		return nil, &failure{value: lua.LString("cannot resume " + co.status + " coroutine")}
	}
	s.requireFrame(l, co.frame, staleCoroutine)
	s.meter.charge(l, switchCost)
	if co.next == nil {
		s.meter.charge(l, threadCost/10)
		s.payForThread()
		s.start(handle, co)
	}
	outer, depth := s.running, len(s.active)
	setStatus(outer, "normal")
	s.running, s.active = handle, append(s.active, co.threads...)
	co.status, co.transfer = "running", args
	_, suspended := co.next()
	co.status, co.threads = "suspended", append(co.threads[:0], s.active[depth:]...)
	s.running, s.active = outer, slices.Delete(s.active, depth, len(s.active))
	setStatus(outer, "running")
	results, failed := co.transfer, co.failed
	co.transfer, co.failed = nil, nil
	if !suspended {
		co.status = "dead"
		s.coroutines.stop(co)
	}
	if failed != nil && s.meter.Exceeded != nil {
		panic(failed)
	}
	return results, failed
}

func setStatus(handle *lua.LState, status string) {
	if handle != nil {
		handle.Context().(*coroutine).status = status
	}
}

func handleArg(l *lua.LState) *lua.LState {
	handle, ok := l.Get(1).(*lua.LState)
	if !ok {
		badType(l, 1, "coroutine")
	}
	return handle
}

func coroutineCreate(l *lua.LState) int { return Push(l, newCoroutine(l)) }

func coroutineResume(l *lua.LState) int {
	results, failed := resume(l, handleArg(l), arguments(l, 2))
	if failed != nil {
		return Push(l, lua.LFalse, failed.value)
	}
	return Push(l, lua.LTrue) + Push(l, results...)
}

func coroutineRunning(l *lua.LState) int {
	if handle := stateOf(l).running; handle != nil {
		return Push(l, handle)
	}
	return Push(l, lua.LNil)
}

func coroutineStatus(l *lua.LState) int {
	return Push(l, lua.LString(handleArg(l).Context().(*coroutine).status))
}

func coroutineWrap(l *lua.LState) int {
	handle := newCoroutine(l)
	return Push(l, l.NewFunction(func(l *lua.LState) int {
		results, failed := resume(l, handle, arguments(l, 1))
		if failed != nil && failed.threads == nil {
			fail(l, "%s", failed.value.String())
		} else if failed != nil {
			panic(failed)
		}
		return Push(l, results...)
	}))
}

func coroutineYield(l *lua.LState) int {
	s := stateOf(l)
	if s.running == nil {
		fail(l, "attempt to yield from outside a coroutine, or across a call from the console")
	}
	co := s.running.Context().(*coroutine)
	co.transfer = arguments(l, 1)
	if !co.yield(struct{}{}) {
		panic(abandoned{})
	}
	return Push(l, co.transfer...)
}
