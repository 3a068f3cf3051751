package cpu

import "minebus/mips/internal/isa"

// A look is passing if every way on from it writes the register before it comes
// to a look that can repeat. The test of a loop's counter is one. It can never be
// proven, nor affect the proof of another, so it need not leave the fast loop.

// searchLimit bounds the instructions visited for one register.
const searchLimit = 1 << 16

type lookSearch struct {
	text     *segment
	slots    bool
	returns  []int // where calls come back to
	register uint32
	passing  map[int]bool // false too while a look is being searched from
	visits   int
}

func (c *cpu) dropPassingLooks(sensed uint32) {
	if len(c.kernel.slow) > 0 {
		return // a handler may go anywhere from anywhere
	}
	s := lookSearch{text: &c.user, slots: c.delaySlots}
	for i := range c.user.slow {
		if s.slots && i > 0 && c.user.slow[i-1].transfers() && c.user.slow[i].transfers() {
			return // a branch in a slot puts off the first, for who knows how long
		}
		if c.user.slow[i].links() {
			s.returns = append(s.returns, i+int(c.callLength()/4))
		}
	}
	for ; sensed != 0; sensed &= sensed - 1 {
		s.register, s.passing, s.visits = sensed&-sensed, map[int]bool{}, 0
		for i := range c.user.slow {
			if c.user.slow[i].looks&s.register != 0 {
				s.judge(i)
			}
		}
		for i, passing := range s.passing {
			if passing {
				c.user.slow[i].looks &^= s.register
			}
		}
	}
}

// judge finds out whether a look is passing, once.
func (s *lookSearch) judge(look int) {
	if _, known := s.passing[look]; known {
		return
	}
	s.passing[look] = false
	seen := map[int]bool{}
	ahead, known := s.successors(nil, look)
	for known && len(ahead) > 0 {
		if s.visits++; s.visits > searchLimit {
			return
		}
		i := ahead[len(ahead)-1]
		ahead = ahead[:len(ahead)-1]
		if i >= len(s.text.slow) || seen[i] {
			continue
		}
		seen[i] = true
		switch in := &s.text.slow[i]; {
		case in.looks&s.register != 0:
			s.judge(i)
			known = s.passing[i]
		case in.writes&s.register == 0 || in.clears(): // clearing may be needless: see noteWrite
			ahead, known = s.successors(ahead, i)
		}
	}
	s.passing[look] = known
}

// successors appends what may be executed after an instruction, if that is known.
func (s *lookSearch) successors(list []int, index int) ([]int, bool) {
	code, branch := s.text.slow, index
	if s.slots {
		branch--
	}
	op := code[index].op
	if s.slots || op != isa.J && op != isa.Jal && op != isa.Jr {
		list = append(list, index+1)
	}
	switch {
	case op == isa.Eret:
		return nil, false
	case branch < 0 || !code[branch].transfers():
		return list, true
	case code[branch].op == isa.Jr && code[branch].rs() == ra:
		list = append(list, s.returns...)
	case code[branch].op == isa.Jr || code[branch].op == isa.Jalr:
		return nil, false
	default:
		target, _ := s.text.targetOf(branch)
		list = append(list, target)
	}
	return list, true
}
