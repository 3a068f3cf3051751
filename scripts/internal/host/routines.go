package host

import (
	"slices"

	"minebus/core"
)

// routines is what a test has to do with machine:call.
type routines struct {
	called, calling bool
	// brokenStart, unless nil, is why nothing but routines may run.
	brokenStart error
	neededStart bool // Lua tried to run something else
	strict      bool // the calling convention is required
	violations  []core.Violation
}

// OnlyRoutines is for a program that cannot start. It stays at power-on, where
// its routines can be called, and any other run fails as the start did.
func (h *Host) OnlyRoutines(brokenStart error) {
	h.SkipStart()
	h.routines.brokenStart = brokenStart
}

// UsedOnlyRoutines reports whether Lua has called a routine and run nothing else.
func (h *Host) UsedOnlyRoutines() bool { return h.routines.called && !h.routines.neededStart }

// barred reports whether a run now would be one of a program that cannot start.
func (r *routines) barred() bool { return r.brokenStart != nil && !r.calling }

// RequireConvention turns on the checks that Breaches needs.
func (h *Host) RequireConvention() {
	h.routines.strict = true
	h.machine.Check(true)
}

// Breaches returns the violations of the calling convention: those within
// machine:call or, if Lua has called no routine, those of the whole run.
func (h *Host) Breaches() []core.Violation {
	found := h.machine.Violations()
	if h.routines.called {
		found = h.routines.violations
	}
	return slices.DeleteFunc(slices.Clone(found), func(v core.Violation) bool {
		return !slices.Contains([]string{"not_restored", "return_address", "clobbered"}, v.Kind)
	})
}

// beginCall prepares for machine:call, and returns what must follow it.
func (h *Host) beginCall() (end func()) {
	r := &h.routines
	r.calling = true
	if !r.strict {
		return func() { r.calling = false }
	}
	before, marked := slices.Clone(h.machine.Violations()), h.markSavedRegisters()
	return func() {
		r.calling = false
		for _, name := range marked {
			h.setQuietly(name, 0)
		}
		for i, v := range h.machine.Violations() {
			if i >= len(before) || v.Times > before[i].Times {
				r.violations = append(r.violations, v)
			}
		}
	}
}

// markSavedRegisters gives a value to each that has none, or a routine that
// counts one down to 0 would seem to have restored it.
func (h *Host) markSavedRegisters() (marked []string) {
	const mark = 1_234_567_000
	for i, name := range []string{"s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "fp"} {
		if value, err := core.ReadRegister(h.machine.Processor(), name); err == nil && value == 0 {
			h.setQuietly(name, mark+uint32(i))
			marked = append(marked, name)
		}
	}
	return marked
}

// setQuietly is recorded, but is none of the script's moves.
func (h *Host) setQuietly(register string, value uint32) {
	_ = h.options.Timeline.Apply(core.SetRegisterEvent(register, value)) // the register has just been read
}
