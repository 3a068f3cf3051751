package marking

import (
	"errors"
	"strings"

	"minebus/core"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

const (
	movesShown    = 36
	longestMove   = 200
	longestReason = 16 << 10
)

// failureOf describes the error that ended a test, and is nil for none.
func (e *exam) failureOf(run *testRun, err error) *failure {
	if err == nil {
		return nil
	}
	f, moves := e.explain(err), run.host.Moves()
	if f.Stopped && e.maxWork > 0 && run.machine.Work() >= e.maxWork {
		f.Reason += " (--max-work)"
	}
	if is[unmet](err) && e.file.BuiltIn() {
		f.Reason = joinLines(f.Reason, whyDeaf(run.machine))
	}
	f.Seed, f.Earlier = run.machine.Config().Seed, max(len(moves)-movesShown, 0)
	for _, move := range moves[f.Earlier:] {
		f.Moves = append(f.Moves, clip(move, longestMove))
	}
	return f
}

// whyDeaf says why a program is not waiting for input, and is "" if it is. The
// programs of the built-in scenarios always should be, so this is the likely cause.
func whyDeaf(m *core.Machine) string {
	switch {
	case m.Halted() != nil:
		return "by then the program had ended, instead of waiting for input"
	case m.Waiting() == nil:
		return m.Where() + "by then the program was in a loop here, instead of waiting for input"
	}
	return ""
}

// explain words an error. Whoever is marked by a built-in scenario has no use
// for lines of its Lua, unless the Lua itself went wrong.
func (e *exam) explain(err error) *failure {
	f := &failure{Reason: err.Error()}
	if raised, ok := errors.AsType[*lua51.Error](err); ok {
		f.Reason, f.Traceback = raised.Message, raised.Traceback
	}
	if missed, ok := errors.AsType[unmet](err); ok {
		// A traceback of one line would only repeat the place in the message.
		if e.file.BuiltIn() {
			f.Reason, f.Traceback = string(missed), ""
		} else if strings.Count(f.Traceback, ".lua:") < 2 {
			f.Traceback = ""
		}
	} else if stop := stopOf(err); stop != nil {
		f.Reason, f.Stopped = stop.Error(), true
		if e.file.BuiltIn() {
			f.Traceback = ""
		}
	}
	f.Reason = clip(f.Reason, longestReason)
	return f
}

// stopOf returns the fault or the limit behind an error, or nil.
func stopOf(err error) error {
	if fault, ok := errors.AsType[host.Fault](err); ok {
		return fault
	}
	if limit, ok := errors.AsType[core.LimitError](err); ok {
		return limit
	}
	return nil
}
