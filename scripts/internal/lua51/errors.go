package lua51

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// An Error is a Lua error that nothing caught.
type Error struct {
	// Message usually starts with "file:line: ".
	Message string
	// Traceback starts with "stack traceback:", or is empty if no Lua was running.
	Traceback string
	// Value is what was raised.
	Value lua.LValue

	cause error
}

func (e *Error) Error() string {
	if e.Traceback == "" {
		return e.Message
	}
	return e.Message + "\n" + e.Traceback
}

// Unwrap returns the error given to Raise, or a core.LimitError, or nil.
func (e *Error) Unwrap() error { return e.cause }

// A failure is an error in flight, with the threads that it ended, innermost first.
type failure struct {
	value   lua.LValue
	threads []*lua.LState
}

// A cause ties a message to the Go error behind it, since Lua sees only strings.
type cause struct {
	message string
	err     error
}

// Raise raises err as a string error at the calling Lua line. If that ends the
// script, even after pcall and error passed it on, the *Error unwraps to err.
func (s *State) Raise(l *lua.LState, err error) {
	const remembered = 64
	message := where(l, 1) + err.Error()
	if inner := (*Error)(nil); errors.As(err, &inner) && inner.Error() == err.Error() {
		message = inner.Message // It has its own position.
	}
	if len(s.causes) == remembered {
		s.causes = slices.Delete(s.causes, 0, 1)
	}
	s.causes = append(s.causes, cause{message, err})
	throw(lua.LString(message))
}

func throw(value lua.LValue) { panic(&lua.ApiError{Type: lua.ApiErrorRun, Object: value}) }

// fail raises a message at the nearest Lua line.
func fail(l *lua.LState, format string, args ...any) {
	throw(lua.LString(where(l, 1) + fmt.Sprintf(format, args...)))
}

// throwMended is how the library raises its errors on our threads.
func throwMended(l *lua.LState) {
	value := l.Get(-1)
	if message, ok := value.(lua.LString); ok {
		l.Pop(1)
		value = lua.LString(mend(l, strings.TrimPrefix(string(message), " ")))
	}
	throw(value)
}

// caught turns what a thread panicked with into a failure.
func (s *State) caught(thread *lua.LState, thrown any) *failure {
	s.payForThread()
	failed := &failure{}
	switch thrown := thrown.(type) {
	case *failure:
		failed = thrown
	case *lua.ApiError:
		failed.value = thrown.Object
	default:
		if thrown != "lua callstack overflow" {
			failed.value = lua.LString(fmt.Sprintf("%sinternal error: %v", where(thread, 0), thrown))
			break
		}
		s.meter.exceed(errStack)
		failed.value = lua.LString(where(thread, 0) + errStack.Error())
	}
	failed.threads = append(failed.threads, thread)
	return failed
}

// report makes the Error for a failure that reached the host.
func (s *State) report(failed *failure) *Error {
	e := &Error{Value: failed.value, cause: s.meter.Exceeded}
	e.Traceback = s.traceback(failed.threads, 0)
	message, ok := asString(failed.value)
	if !ok {
		message = s.describeThrown(failed)
	}
	e.Message = message
	var limit core.LimitError
	if errors.As(e.cause, &limit) {
		if !strings.Contains(message, string(limit)) {
			e.Message = string(limit)
		}
		return e
	}
	for _, cause := range slices.Backward(s.causes) {
		if strings.Contains(message, cause.message) {
			e.cause = cause.err
			break
		}
	}
	return e
}

// describeThrown words an error value that is not a string.
func (s *State) describeThrown(failed *failure) string {
	if method := s.L.GetMetaField(failed.value, "__tostring"); method != lua.LNil {
		if results, _ := s.protect(method, []lua.LValue{failed.value}); len(results) > 0 {
			if message, ok := asString(results[0]); ok {
				return message
			}
		}
	}
	return fmt.Sprintf("%s(error object is a %s value)", where(failed.threads[0], 0), failed.value.Type())
}
