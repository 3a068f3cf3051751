package cpu

import (
	"slices"

	"minebus/core"
)

// A dryRun looks ahead with step, keeping every effect to itself.
type dryRun struct {
	steps, slept uint64
	changed      map[uint32]byte // the bytes that would now differ from memory
}

// mostChanged is room for the stack frames of an idle loop's calls.
const mostChanged = 256

func (d *dryRun) load(bus *core.Bus, address uint32, size int) (uint32, *exception) {
	if !bus.Quiet(address, size, false) {
		return 0, unprovable
	}
	return d.overlay(bus.Peek(address, size), address, size), nil
}

// overlay returns a value from memory as the dry run would have changed it.
func (d *dryRun) overlay(value, address uint32, size int) uint32 {
	for i := 0; i < size && len(d.changed) > 0; i++ {
		if b, found := d.changed[address+uint32(i)]; found {
			value = value&^(0xff<<(8*i)) | uint32(b)<<(8*i)
		}
	}
	return value
}

func (d *dryRun) store(bus *core.Bus, address uint32, size int, value uint32) *exception {
	if !bus.Quiet(address, size, true) || len(d.changed) > mostChanged {
		return unprovable
	}
	held := bus.Peek(address, size)
	for i := range uint32(size) {
		if b := byte(value >> (8 * i)); b != byte(held>>(8*i)) {
			d.changed[address+i] = b
		} else {
			delete(d.changed, address+i)
		}
	}
	return nil
}

// count is the machine's, plus how far a dry run has looked ahead.
func (c *cpu) count() uint64 {
	if c.dry != nil {
		return c.machine.Count() + c.dry.steps
	}
	return c.machine.Count()
}

func (c *cpu) ProveLoop(reach int) (core.Loop, bool) {
	start, polls := c.registers, c.pollStates()
	c.dry = &dryRun{changed: map[uint32]byte{}}
	defer func() {
		c.registers, c.dry = start, nil
		c.restorePolls(polls)
	}()
	hooksOn := !c.machine.HooksMuted()
	finders := make([]readFinder, len(c.polls))
	for range reach {
		in := c.fetch(c.pc)
		if !in.present || in.drives || c.counts() || hooksOn && c.callsHook(in) || c.interruptDue() {
			break
		}
		for i, p := range c.polls {
			finders[i].note(p, in, c.dry.steps)
		}
		problem := c.step(in)
		if problem != nil || hooksOn && c.watchedDiffer(&start) {
			break
		}
		c.dry.steps++
		if c.pc == start.pc && len(c.dry.changed) == 0 && c.registers == start && c.pollsRepeat(polls) {
			c.loop = core.Loop{Instructions: c.dry.steps, Ticks: c.dry.steps + c.dry.slept}
			c.keepIdleReads(finders)
			return c.loop, true
		}
	}
	return core.Loop{}, false
}

// callsHook leaves out a hook whose condition is false. That is only known
// while the dry run has no store of its own for the condition to miss.
func (c *cpu) callsHook(in *instruction) bool {
	return in.trapped && (len(c.dry.changed) > 0 || c.machine.HookDue())
}

func (c *cpu) watchedDiffer(before *registers) bool {
	return slices.ContainsFunc(c.watched, func(name string) bool {
		if index, found := registerIndex(name); found {
			return c.r[index] != before.r[index]
		}
		return c.pc != before.pc
	})
}

// pollsRepeat reports whether the turn has taught nothing new about polling.
func (c *cpu) pollsRepeat(before []pollState) bool {
	for i, p := range c.polls {
		expected := before[i]
		expected.postpone(c.machine.Count(), c.dry.steps, c.dry.steps)
		if p.pollState != expected {
			return false
		}
	}
	return true
}

// postpone moves the looks of the turn that ended at a count to a later turn.
func (s *pollState) postpone(count, turn, by uint64) {
	for i := range s.open {
		if count-s.candidates[i].count <= turn {
			s.candidates[i].count += by
		}
	}
}

func (c *cpu) SkipLoops(skipped core.Loop) {
	for _, p := range c.polls {
		p.postpone(c.machine.Count()-skipped.Instructions, c.loop.Instructions, skipped.Instructions)
	}
}
