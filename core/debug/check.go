package debug

import (
	"minebus/core"
	"minebus/core/replay"
)

// catchUpWork is as much of the past as can be checked without a long wait.
const catchUpWork = 1 << 23

// BeginChecks has the processor look for violations. In mid-run a twin plays
// the past with the checks on, which leaves this machine undisturbed.
// It reports whether they were off.
func (d *Debugger) BeginChecks() (begun bool) {
	checker, ok := d.machine.Processor().(core.Checker)
	if !ok || checker.Checking() {
		return false
	}
	d.machine.Check(true)
	if d.machine.Count() > 0 {
		d.checkPast(checker)
	}
	return true
}

func (d *Debugger) checkPast(checker core.Checker) {
	recording := d.timeline.Recording()
	twin, err := d.machine.Twin(recording.Config)
	if err != nil {
		return // the checks begin here, then
	}
	defer twin.Close()
	twin.Check(true)
	arrived := replay.Play(twin, recording).Seek(d.timeline.Position(), catchUpWork)
	if halt := d.machine.Halted(); arrived && halt != nil {
		twin.Run(core.ToCount(twin.Count() + 1)) // the instruction that faults is not counted
	}
	checker.AdoptChecks(twin.Processor(), arrived && twin.Count() == d.machine.Count())
}

// suspendChecks is for a search, which plays what has been checked before.
func (d *Debugger) suspendChecks() (resume func()) {
	checker, ok := d.machine.Processor().(core.Checker)
	was := ok && checker.Checking()
	d.machine.Check(false)
	return func() { d.machine.Check(was) }
}

// ViolationAt returns the first violation found at a line.
func (d *Debugger) ViolationAt(line core.Position) (core.Violation, bool) {
	for _, violation := range d.machine.Violations() {
		if violation.Position == line {
			return violation, true
		}
	}
	return core.Violation{}, false
}
