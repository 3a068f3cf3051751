package cpu

import "minebus/core"

// This file implements core.FetchCounter.

type counter struct {
	left    uint32 // fetches
	forced  uint32 // a bit for each line of ForceInterrupt
	fetched bool   // the next instruction has been counted, and has had to wait
	sleeper core.Sleeper
	timer   string
}

func (k *counter) active() bool { return k.left|k.forced != 0 || k.fetched }

func (c *cpu) SetCountdown(fetches uint32, sleeper core.Sleeper, timer string) {
	c.counter.left, c.counter.sleeper, c.counter.timer = fetches, sleeper, timer
}

func (c *cpu) Countdown() uint32 { return c.counter.left }

func (c *cpu) ForceInterrupt(line int) {
	if c.r[status]&exceptionLevel == 0 {
		c.counter.forced |= 1 << line
	}
}

// counts reports whether the next instruction is for executeCounted.
func (c *cpu) counts() bool { return c.counter.active() && c.user.holds(c.pc) }

// executeCounted runs up to the fetch that ends the countdown, or takes one step.
func (c *cpu) executeCounted(budget uint64) {
	k := &c.counter
	if k.forced == 0 && !k.fetched {
		if done := c.sprint(min(budget, uint64(k.left-1))); done > 0 {
			c.machine.Retire(done)
			k.left -= uint32(done)
			return
		}
	}
	if k.left > 0 && !k.fetched {
		k.left--
		if k.left == 0 {
			k.sleeper.Wake(k.timer)
		}
	}
	k.fetched = false
	if k.forced != 0 && !c.delayed {
		c.takeInterrupt(&k.forced)
		return
	}
	before := c.machine.Count()
	c.retire(c.fetch(c.pc))
	k.fetched = c.machine.Count() == before
}
