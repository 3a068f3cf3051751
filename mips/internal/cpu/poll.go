package cpu

import (
	"slices"
	"time"

	"minebus/core"
	"minebus/mips/internal/isa"
)

// A look is an instruction that a branch on a register hangs on. The program
// polls when it keeps coming back to a look without writing the register. How
// many turns prove that depends on the loop, for a scan of a board may branch
// on a zero register hundreds of times too. A look that has been proven once is
// trusted from then on, so that input is taken at once.
//
// Devices with a callback act on this, so recordings depend on these rules.
const (
	longestTurn   = 1000            // instructions
	stillTurns    = 3               // with every register the same; one is enough if it sleeps
	countingTurns = 5000            // with the register zero
	sleepingTurns = 40              // with the register zero and a sleep...
	sleepingTime  = 2 * time.Second // ...or else stillTurns that sleep this long in all
	lookReach     = 16              // instructions from reading the register to the branch
	remembered    = 8               // looks
)

type poll struct {
	cpu      *cpu
	register uint8
	began    func()
	sensed   bool
	pollState
}

type pollState struct {
	proven     [remembered]uint32 // addresses, the latest first
	candidates [remembered]candidate
	open       int  // candidates in use
	told       bool // began was called for this spell
	ever       bool
}

// A candidate is a look that was seen since the register was last written.
type candidate struct {
	address      uint32
	registers    uint32 // a hash of them at the last look
	turns, still int32
	slept        time.Duration
	count        uint64 // at the last look
}

func (c *cpu) Poll(register string, began func()) (core.Poll, error) {
	index, found := registerIndex(register)
	if !found || index == 0 || index >= 32 {
		return nil, unknownRegister(register)
	}
	p := &poll{cpu: c, register: index, began: began, sensed: began != nil}
	c.polls = append(c.polls, p)
	if p.sensed {
		c.markPolls()
	}
	return p, nil
}

func (c *cpu) SensePolls() {
	if slices.ContainsFunc(c.polls, func(p *poll) bool { return !p.sensed }) {
		for _, p := range c.polls {
			p.sensed = true
		}
		c.markPolls()
	}
}

// markPolls finds the looks and writes, which the fast loop must know of.
func (c *cpu) markPolls() {
	for _, t := range []*segment{&c.user, &c.kernel} {
		c.markRange(t, 0, len(t.slow))
	}
	if c.rewrites.codeIsKnown() {
		c.dropPassingLooks(c.sensed())
	}
	c.compile()
}

// sensed returns the registers whose polls are sensed, a bit each.
func (c *cpu) sensed() (registers uint32) {
	for _, p := range c.polls {
		registers |= bit(p.sensed) << p.register
	}
	return registers
}

func (c *cpu) markRange(t *segment, from, to int) {
	sensed := c.sensed()
	for i := from; i < to; i++ {
		in := &t.slow[i]
		reads, writes := in.uses()
		in.looks, in.writes, in.drives = 0, writes&sensed, writes&c.driven != 0
		if read := reads & sensed &^ writes; read != 0 && feedsBranch(read, t.slow[i:min(i+lookReach, len(t.slow))]) {
			in.looks = read
		}
	}
}

// writesMatter reports whether a write to a sensed register has anything to undo.
// Only a look can make it so, and the fast loop executes none.
func (c *cpu) writesMatter() bool {
	return slices.ContainsFunc(c.polls, func(p *poll) bool { return p.open > 0 || p.told })
}

// feedsBranch reports whether the next branch tests, or the routine returns, what
// derives from some registers. It need not derive through the first instruction:
// a loop may take a word apart before it tests it, and must see all of it new.
func feedsBranch(derived uint32, run []instruction) bool {
	for i := range run {
		reads, writes := run[i].uses()
		switch {
		case run[i].op == isa.Jr:
			return derived>>v0&1 != 0
		case run[i].transfers():
			return run[i].branches() && reads&derived != 0
		case reads&derived != 0:
			derived |= writes
		default:
			derived &^= writes
		}
	}
	return false
}

func (p *poll) Value() uint32 { return p.cpu.r[p.register] }
func (p *poll) Rearm()        { p.told = false }

func (p *poll) EverPolled() bool {
	return !p.cpu.readsDevices && (p.ever || p.Value() == 0 && p.Polling())
}

func (p *poll) Set(value uint32) {
	if value != p.Value() {
		if p.Polling() {
			p.noteLook() // or the proof would be forgotten with the write
		}
		p.cpu.r[p.register] = value
		p.cpu.noteWrites(1 << p.register)
	}
}

func (p *poll) Polling() bool {
	c := p.cpu
	if !p.sensed || c.fetch(c.pc).looks>>p.register&1 == 0 {
		return false
	}
	return slices.Contains(p.proven[:], c.pc) || p.proves(p.afterLook())
}

// afterLook returns the candidate at pc as it will be after this look.
func (p *poll) afterLook() candidate {
	c := p.cpu
	now := candidate{address: c.pc, count: c.count()}
	for _, value := range c.r[:32] {
		now.registers = (now.registers<<5 | now.registers>>27 + value) * 0x9e3779b1
	}
	if i := p.candidateAt(c.pc); i >= 0 && now.count-p.candidates[i].count <= longestTurn {
		last := p.candidates[i]
		now.turns, now.slept = min(last.turns+1, countingTurns), last.slept
		if now.registers == last.registers {
			now.still = last.still + 1
		}
	}
	return now
}

func (p *poll) candidateAt(address uint32) int {
	return slices.IndexFunc(p.candidates[:p.open], func(other candidate) bool { return other.address == address })
}

func (p *poll) proves(look candidate) bool {
	if look.still >= stillTurns || look.still > 0 && look.slept > 0 {
		return true
	}
	sleeps := look.turns >= sleepingTurns && look.slept > 0 || look.turns >= stillTurns && look.slept >= sleepingTime
	return p.Value() == 0 && (sleeps || look.turns >= countingTurns)
}

// notePolls is called just before a marked instruction is executed. It reports
// false if a dry run would have to call a device.
func (c *cpu) notePolls(in *instruction) bool {
	for _, p := range c.polls {
		if in.writes>>p.register&1 != 0 {
			p.noteWrite(in.clears() && p.Value() == 0)
		}
		if !p.sensed || in.looks>>p.register&1 == 0 || !p.noteLook() || p.began == nil || p.told {
			continue
		}
		if c.dry != nil {
			return false
		}
		p.told, c.noticed = true, true
		p.began()
	}
	return true
}

// noteLook reports whether the look is a poll.
func (p *poll) noteLook() bool {
	pc := p.cpu.pc
	if !slices.Contains(p.proven[:], pc) {
		if look := p.afterLook(); !p.proves(look) {
			p.remember(look)
			return false
		}
		copy(p.proven[1:], p.proven[:])
		p.proven[0] = pc
	}
	p.ever = p.ever || p.Value() == 0
	// The loop's other looks must never be proven: input belongs before the first.
	p.forget()
	return true
}

func (p *poll) remember(look candidate) {
	i := p.candidateAt(look.address)
	if i < 0 {
		// When full, the last place is reused, so a loop's first look is kept.
		p.expire(look.count)
		i = min(p.open, remembered-1)
		p.open = i + 1
	}
	p.candidates[i] = look
}

func (p *poll) expire(now uint64) {
	p.open = len(slices.DeleteFunc(p.candidates[:p.open], func(old candidate) bool { return now-old.count > longestTurn }))
}

func (p *poll) forget() {
	clear(p.candidates[:p.open])
	p.open = 0
}

func (c *cpu) noteWrites(registers uint32) {
	for _, p := range c.polls {
		if registers>>p.register&1 != 0 {
			p.noteWrite(false)
		}
	}
}

// noteWrite lets a loop that zeroes the register on every turn, needed or not,
// still be proven by changing nothing at all.
func (p *poll) noteWrite(needless bool) {
	if !needless {
		p.forget()
		p.told = false
	}
	for i := range p.open {
		p.candidates[i].turns = 0
	}
}

func (c *cpu) noteSleep(length time.Duration) {
	for _, p := range c.polls {
		for i := range p.open {
			if look := &p.candidates[i]; c.count()-look.count <= longestTurn {
				look.slept = min(look.slept+length, sleepingTime)
			}
		}
	}
}

func (c *cpu) pollStates() []pollState {
	states := make([]pollState, len(c.polls))
	for i, p := range c.polls {
		states[i] = p.pollState
	}
	return states
}

func (c *cpu) restorePolls(states []pollState) {
	for i, p := range c.polls {
		p.pollState = states[i]
	}
}
