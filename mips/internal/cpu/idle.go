package cpu

import (
	"slices"

	"minebus/core"
)

// A dryRun looks ahead with step, keeping every effect to itself.
type dryRun struct {
	steps, slept uint64
	changed      map[uint32]uint32 // by word, the bits that would now differ from memory
}

// mostChanged is room, in words, for the stack frames of an idle loop's calls.
const mostChanged = 256

func (d *dryRun) load(bus *core.Bus, address uint32, size int) (uint32, *exception) {
	if !bus.Quiet(address, size, false) {
		return 0, unprovable
	}
	return d.overlay(bus.Peek(address, size), address, size), nil
}

// overlay returns a value from memory as the dry run would have changed it.
func (d *dryRun) overlay(value, address uint32, size int) uint32 {
	return value ^ (d.changed[address&^3]&lanes(address, size))>>(address%4*8)
}

// lanes returns the bits of its word that an access covers.
func lanes(address uint32, size int) uint32 { return ^uint32(0) >> (32 - 8*size) << (address % 4 * 8) }

func (d *dryRun) store(bus *core.Bus, address uint32, size int, value uint32) *exception {
	if !bus.Quiet(address, size, true) || len(d.changed) > mostChanged {
		return unprovable
	}
	word, covered := address&^3, lanes(address, size)
	flipped := (value ^ bus.Peek(address, size)) << (address % 4 * 8) & covered
	if flipped |= d.changed[word] &^ covered; flipped != 0 {
		d.changed[word] = flipped
	} else {
		delete(d.changed, word)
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

// MayPoll covers the ways in for input: an address, an interrupt and a register.
func (c *cpu) MayPoll() bool {
	return c.usesDeviceArea || len(c.kernel.slow) > 0 || !c.rewrites.codeIsKnown() ||
		slices.ContainsFunc(c.polls, func(p *poll) bool { return c.user.reads>>p.register&1 != 0 })
}

func (c *cpu) ProveLoop(reach int) (core.Loop, bool) {
	start, polls := c.registers, c.pollStates()
	c.dry = &dryRun{changed: map[uint32]uint32{}}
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
