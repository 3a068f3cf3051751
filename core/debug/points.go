package debug

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

// A Target is a register, or else some memory.
type Target struct {
	Register string
	core.Range
}

// A stoppoint is a breakpoint on a line, or a watchpoint on a target.
type stoppoint struct {
	line      core.Position
	condition string
	target    Target
	attach    func() (remove func()) // sets its hooks
	remove    func()
}

// Describe names a target for people.
func (d *Debugger) Describe(target Target) string {
	if target.Register != "" {
		return "$" + target.Register
	}
	return d.machine.Program().Describe(target.Base)
}

func (d *Debugger) find(line core.Position, target Target) int {
	return slices.IndexFunc(d.points, func(p *stoppoint) bool { return p.line == line && p.target == target })
}

// HasBreakpoint reports whether a line has one.
func (d *Debugger) HasBreakpoint(line core.Position) bool { return d.find(line, Target{}) >= 0 }

// Watches reports whether a target has a watchpoint.
func (d *Debugger) Watches(target Target) bool { return d.find(core.Position{}, target) >= 0 }

// drop removes a point, and reports whether there was one.
func (d *Debugger) drop(line core.Position, target Target) bool {
	i := d.find(line, target)
	if i >= 0 {
		d.points[i].remove()
		d.points = slices.Delete(d.points, i, i+1)
	}
	return i >= 0
}

// ToggleBreakpoint sets or removes the breakpoint of the first line with code
// from a line on.
func (d *Debugger) ToggleBreakpoint(at core.Position) error {
	line, _, err := d.codeAt(at)
	if err != nil || d.drop(line, Target{}) {
		return err
	}
	return d.setBreakpoint(line, "")
}

// setBreakpoint puts one in place of any that the line has. A second condition
// is an alternative to the first, and "" is none.
func (d *Debugger) setBreakpoint(at core.Position, condition string) error {
	line, addresses, err := d.codeAt(at)
	if err != nil {
		return err
	}
	reason := "Breakpoint at " + filepath.Base(d.machine.Program().Where(line))
	var holds func() bool
	if condition != "" {
		if earlier := d.Condition(line); earlier != "" && earlier != condition {
			condition = earlier + " || " + condition
		}
		if holds, err = d.parseCondition(condition); err != nil {
			return err
		}
		reason += " if " + condition
	}
	passed := func() {
		if d.search != nil || d.hasMoved() {
			d.hit(d.timeline.Position(), reason)
		}
	}
	d.drop(line, Target{})
	attach := func() func() { return d.onExecute(addresses, holds, passed) }
	d.points = append(d.points, &stoppoint{line: line, condition: condition, attach: attach, remove: attach()})
	return nil
}

// Condition returns that of a line's breakpoint, or "".
func (d *Debugger) Condition(line core.Position) string {
	if i := d.find(line, Target{}); i >= 0 {
		return d.points[i].condition
	}
	return ""
}

// detachPoints takes the points' hooks off for a while. One in an idle loop would
// have every turn of it executed.
func (d *Debugger) detachPoints() (attach func()) {
	for _, point := range d.points {
		point.remove()
	}
	return func() {
		for _, point := range d.points {
			point.remove() // of one that was set meanwhile
			point.remove = point.attach()
		}
	}
}

var withCondition = text.Pattern(`^(.*?\S)\s+if\b\s*(.*)$`)

// Break sets a breakpoint at a place, as Locate takes it, or at "PLACE if CONDITION".
func (d *Debugger) Break(place string) error {
	condition := ""
	if parts := withCondition().FindStringSubmatch(strings.TrimSpace(place)); parts != nil {
		if place, condition = parts[1], parts[2]; condition == "" {
			return errors.New(`"if" needs a condition, such as $t0 == 5`)
		}
	}
	at, err := d.Locate(place)
	if err != nil {
		return err
	}
	return d.setBreakpoint(at, condition)
}

// ToggleWatchpoint sets or removes a watchpoint. It stops at each store to
// memory, and at each change of a register.
func (d *Debugger) ToggleWatchpoint(target Target) error {
	if d.drop(core.Position{}, target) {
		return nil
	}
	remove, err := d.onWrite(target, d.hit)
	attach := func() func() {
		remove, _ := d.onWrite(target, d.hit) // it has worked before
		return remove
	}
	if err == nil {
		d.points = append(d.points, &stoppoint{target: target, attach: attach, remove: remove})
	}
	return err
}

// onWrite tells a function of each write, with the position just before its instruction.
func (d *Debugger) onWrite(target Target, call func(before replay.Position, what string)) (remove func(), err error) {
	m, name := d.machine, d.Describe(target)
	if target.Register == "" {
		return m.OnStore(target.Range, func(access core.Access) {
			call(d.timeline.AtCount(d.timeline.Position(), m.Count()), fmt.Sprintf("%sstores %s to %s", filepath.Base(m.Where()), number(access.Value), name))
		}), nil
	}
	return m.OnChange(target.Register, func(value uint32) {
		before := d.timeline.AtCount(d.timeline.Position(), max(m.Count(), 1)-1)
		call(before, fmt.Sprintf("%s changes to %s", name, number(value)))
	})
}

func number(value uint32) string {
	const small = 1 << 16
	if value < small || -value < small {
		return fmt.Sprint(int32(value))
	}
	return fmt.Sprintf("0x%08x", value)
}

// hit is a point being passed. Forwards that stops the machine; in a search it is noted.
func (d *Debugger) hit(at replay.Position, what string) {
	if d.search == nil {
		d.reason = what
		d.machine.Pause()
	} else if d.search.remove == nil {
		d.search.note(at, what)
	}
}
