package cpu

// The rules in poll.go miss a wait that is long, or that tests a copy of the
// register. One more rule covers those: a loop that is proven idle, in which the
// register stays zero, waits for input just before its first read of it.
//
// When a loop is proven is no part of the machine's state, so this rule decides
// only when events are delivered. Recordings store that, and do not depend on it.

// A readFinder follows one register through one turn of a loop. A loop has no
// beginning, so its first read is the one that follows a write, or else the one
// that follows the longest stretch without a read.
type readFinder struct {
	reads    []loopRead
	written  bool // since the last read
	ruledOut bool // the register is not always zero, or poll.go has found the wait
}

type loopRead struct {
	step       uint64 // from the start of the turn
	afterWrite bool
}

// note is called before each instruction of the turn.
func (f *readFinder) note(p *poll, in *instruction, step uint64) {
	if f.ruledOut = f.ruledOut || !p.sensed || p.Value() != 0 || p.Polling(); f.ruledOut {
		return
	}
	reads, writes := in.uses()
	if reads>>p.register&1 != 0 {
		f.reads, f.written = append(f.reads, loopRead{step, f.written}), false
	}
	f.written = f.written || writes>>p.register&1 != 0
}

// first returns the step of the first read in a turn of some length, if there is one.
func (f *readFinder) first(turn uint64) (step uint64, found bool) {
	if f.ruledOut || len(f.reads) == 0 {
		return 0, false
	}
	f.reads[0].afterWrite = f.reads[0].afterWrite || f.written
	var longest uint64
	previous := f.reads[len(f.reads)-1].step
	for _, read := range f.reads {
		gap := (read.step+turn-previous-1)%turn + 1
		if read.afterWrite {
			gap += turn
		}
		if gap > longest {
			longest, step = gap, read.step
		}
		previous = read.step
	}
	return step, true
}

// keepIdleReads stores what was found in the loop that has just been proven.
func (c *cpu) keepIdleReads(finders []readFinder) {
	clear(c.idleReads)
	for i, p := range c.polls {
		if step, found := finders[i].first(c.loop.Instructions); found {
			c.idleReads[p.register] = (c.machine.Count() + step) % c.loop.Instructions
		}
	}
}

// stopAtIdleReads shortens a budget to end at the next first read of an idle loop.
func (c *cpu) stopAtIdleReads(budget uint64) uint64 {
	if !c.machine.InIdleLoop() {
		return budget
	}
	turn := c.loop.Instructions
	for _, phase := range c.idleReads {
		budget = min(budget, turn-(c.machine.Count()+turn-phase)%turn)
	}
	return budget
}

func (p *poll) Waiting() bool {
	c := p.cpu
	if p.Polling() {
		return true
	}
	if !c.machine.InIdleLoop() {
		return false
	}
	phase, found := c.idleReads[p.register]
	return found && c.machine.Count()%c.loop.Instructions == phase
}
