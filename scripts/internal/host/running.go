package host

import (
	"fmt"
	"math"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

// This file has the methods of machine that run the program.

func (h *Host) runInstructions(l *lua.LState) int {
	count := Integer(l, 2)
	if count < 0 {
		l.RaiseError("cannot run for %d instructions", count)
	}
	_, err := h.run(core.ToCount(h.machine.Count() + uint64(count)))
	h.Check(l, err)
	return 0
}

func (h *Host) runFor(l *lua.LState) int {
	const longest = 1e8
	seconds := float64(l.CheckNumber(2))
	if !(seconds >= 0 && seconds <= longest) {
		l.RaiseError("cannot run for %v seconds", seconds)
	}
	// A program that seeds from the clock repeats a failure only with the pauses too.
	h.noteMove(core.NewEvent(core.Controls, "run_for", seconds))
	_, err := h.run(core.ToClock(h.machine.Clock() + uint64(math.Round(seconds*float64(h.machine.Config().Rate)))))
	h.Check(l, err)
	return 0
}

// runTo runs until a hook pauses the machine or goal is met, and explains any other end.
func (h *Host) runTo(limit core.Limit, goal string, met func() bool) error {
	limit.Work, limit.Idle = h.options.Limits.wait(), true
	stop, err := h.runWithinMaxWait(limit, goal)
	if err != nil || met() || stop == core.Paused {
		return err
	}
	return fmt.Errorf("the program stopped without %s: %w", goal, h.whyStuck())
}

func (h *Host) runUntil(l *lua.LState) int {
	m, address := h.machine, h.address(l, 2)
	from := m.Count()
	remove, err := m.OnExecute(address, func() {
		if m.Count() > from || from == 0 {
			m.Pause()
		}
	})
	h.Check(l, err)
	defer remove()
	h.Check(l, h.runTo(core.Unlimited(), "reaching "+l.Get(2).String(), func() bool { return false }))
	return 0
}

func (h *Host) runUntilOutput(l *lua.LState) int {
	m, pattern := h.machine, l.CheckString(2)
	if m.Console() == nil {
		l.RaiseError("this machine has no console")
	}
	captures, err := h.searchOutput(l, pattern)
	if captures == nil && err == nil {
		m.Console().Tee(func([]byte) {
			captures, err = h.searchOutput(l, pattern)
			if captures != nil || err != nil {
				m.Pause()
			}
		})
		defer m.Console().Tee(nil)
		h.Check(l, h.runTo(core.Unlimited(), "printing "+Quote(pattern), func() bool { return captures != nil }))
	}
	h.Check(l, err)
	return lua51.Push(l, captures...)
}

// searchOutput returns the captures of the next match, or nil.
func (h *Host) searchOutput(l *lua.LState, pattern string) ([]lua.LValue, error) {
	// Searching all of a long output again after each print would be quadratic,
	// so a match may reach back only this far into what has been searched in vain.
	const window = 1 << 12
	output, dropped := h.machine.Console().Output()
	total := dropped + uint64(len(output))
	from := h.searched
	if h.missed == pattern {
		from = max(from, h.missedUpTo-min(h.missedUpTo, window))
	}
	if from < dropped {
		return nil, overflow("machine:run_until_output", output, dropped)
	}
	from = min(from, total)
	unread := string(output[from-dropped:])
	h.Lua.Renew()
	find, subject := l.GetField(lua.LString(""), "find"), unread
	found, err := h.Lua.Call(find, lua.LString(subject), lua.LString(pattern))
	// An accent in the pattern also matches the stray byte that shows as it.
	if err == nil && len(found) < 2 && utf8.RuneCountInString(pattern) < len(pattern) && !utf8.ValidString(unread) {
		subject = text.Legible(unread)
		found, err = h.Lua.Call(find, lua.LString(subject), lua.LString(pattern))
	}
	if err != nil || len(found) < 2 {
		h.missed, h.missedUpTo = pattern, total
		return nil, err
	}
	first, last := int(lua.LVAsNumber(found[0])), int(lua.LVAsNumber(found[1]))
	h.searched, h.missedUpTo = from+uint64(rawLength(unread, subject[:last])), 0
	if len(found) == 2 {
		return []lua.LValue{lua.LString(subject[first-1 : last])}, nil
	}
	return found[2:], nil
}

// rawLength returns how many bytes of some output make up a prefix of it, or of
// its legible form, which has as many characters.
func rawLength(output, prefix string) int {
	if strings.HasPrefix(output, prefix) {
		return len(prefix)
	}
	length := 0
	for range prefix {
		_, size := utf8.DecodeRuneInString(output[length:])
		length += size
	}
	return length
}

func (h *Host) call(l *lua.LState) int {
	h.Check(l, h.mayDrive())
	h.routines.called = true // even if the label is missing, which is then the fault to report
	routine := h.address(l, 2)
	var args []uint32
	for n := 3; n <= l.GetTop(); n++ {
		args = append(args, h.address(l, n))
	}
	defer h.beginCall()()
	h.Check(l, h.apply(core.CallEvent(routine, args...)))
	caller := h.machine.Processor().(core.Caller) // or the event would have been refused
	returned := func() bool { _, done := caller.Results(); return done }
	limit := core.Unlimited()
	limit.Return = true
	err := h.runTo(limit, "returning from "+l.Get(2).String(), returned)
	if !returned() {
		h.Check(l, err)
		return 0
	}
	// Any error is a fault from before the call, which the machine has gone back to.
	results, _ := caller.Results()
	return lua51.Push(l, lua.LNumber(results[0]), lua.LNumber(results[1]))
}
