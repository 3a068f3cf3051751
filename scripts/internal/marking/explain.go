package marking

import (
	"errors"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/expect"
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
	if is[expect.Unmet](err) && e.file.BuiltIn() {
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

// explain words an error for the student.
func (e *exam) explain(err error) *failure {
	f := &failure{Reason: err.Error(), err: err}
	if raised, ok := errors.AsType[*lua51.Error](err); ok {
		f.Reason = raised.Message
	}
	if stop := stopOf(err); stop != nil && !is[expect.Unmet](err) {
		f.Reason, f.Stopped = stop.Error(), true
	}
	f.Reason = clip(e.withoutLua(f.Reason), longestReason)
	return f
}

var (
	traceback = text.Pattern(`\s*stack traceback:(\n[ \t].*)*`)
	luaPlace  = text.Pattern(`\S+\.lua:\d+: `)
)

// withoutLua removes tracebacks from a message, and the places in a built-in scenario.
func (e *exam) withoutLua(message string) string {
	message = traceback().ReplaceAllString(message, "")
	if e.file.BuiltIn() {
		return luaPlace().ReplaceAllString(message, "")
	}
	return message
}

// scenarioErrors warns the marker of a test that Lua itself ended, rather than
// an expectation or the machine, since the scenario may be at fault.
func (e *exam) scenarioErrors(f *failure) []string {
	raised, ok := errors.AsType[*lua51.Error](f.cause())
	switch {
	case !ok || errors.Unwrap(raised) != nil:
		return nil
	case e.file.BuiltIn():
		return []string{"warning: an error in the built-in scenario failed a test; check that mark: " + f.headline()}
	}
	return []string{joinLines("warning: an error in the scenario failed a test: "+clip(raised.Message, longestReason), raised.Traceback)}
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
