package cpu

import (
	"fmt"
	"math/bits"
	"slices"

	"minebus/mips/internal/isa"
)

// A frame is a call that has not returned. The first stands for the main program.
type frame struct {
	entry, site, back uint32
	unknown           bool        // the call was made before the checks could see it
	changed           registerSet // by its own instructions
	excused           registerSet // a routine that it called has not restored these
	arguments         [4]uint32
	// These go by a register's number, less that of $s0.
	saved, blame [ra - s0]uint32
}

// A pendingTransfer is a call or a return that waits for its delay slot.
type pendingTransfer struct {
	waits   bool
	site    uint32
	returns int // the frame that it ends, or 0 for a call
}

// An outsideShadow is what a script's call puts back.
type outsideShadow struct {
	shadowRegisters
	depth int
}

func (s *shadow) top() *frame { return &s.frames[len(s.frames)-1] }

// noteWriter keeps the line to blame if a register turns out not to be restored:
// the first that changed it, or the last that tried to put it back.
func (s *shadow) noteWriter(pc uint32, use *usage) {
	if use.writes&(1<<ra) != 0 {
		s.wroteRA = pc
	}
	if written := use.writes & preserved; written != 0 {
		i := bits.TrailingZeros64(uint64(written))
		if top := s.top(); top.changed&written == 0 || use.loads || i == sp {
			top.blame[i-s0], top.changed = pc, top.changed|written
		}
	}
}

// checkTransfer must come before an instruction that may fault, as a bad return may.
func (c *cpu) checkTransfer(in *instruction) {
	const reach = 64 // calls that were left by a plain jump
	s := c.shadow
	if in.links() && c.taken(in) {
		s.pending = pendingTransfer{waits: true, site: c.pc}
	}
	if in.op != isa.Jr {
		return
	}
	target, last := c.r[in.rs()], len(s.frames)-1
	for i := last; i > 0 && last-i < reach && (i == last || in.rs() == ra); i-- {
		if s.frames[i].back == target {
			s.pending = pendingTransfer{true, c.pc, i}
			return
		}
	}
	if in.rs() == ra && c.returnsAstray(target) {
		c.violate(lostReturn, "ra", s.wroteRA, s.top(), "$ra is overwritten, and the return at %s goes astray: save $ra on the stack first, and load it back", c.placeFrom(s.wroteRA, c.pc))
	}
}

// returnsAstray tells a slip from a jump through $ra that is meant.
func (c *cpu) returnsAstray(target uint32) bool {
	s := c.shadow
	switch writer := c.fetch(s.wroteRA); {
	case !writer.present, s.top().excused&(1<<sp) != 0:
		return false
	case writer.links():
		return true
	case s.top().unknown, target == s.frames[0].back:
		return false
	case !c.fetch(target).present:
		return true
	default:
		return writer.op == isa.Lw && c.fetch(target-c.callLength()).links()
	}
}

func (c *cpu) finishTransfer() {
	s := c.shadow
	transfer := s.pending
	s.pending = pendingTransfer{}
	if transfer.returns == 0 {
		c.pushFrame(transfer.site)
		return
	}
	ended, caller := &s.frames[transfer.returns], &s.frames[transfer.returns-1]
	s.frames = s.frames[:transfer.returns]
	if !c.restores(ended) {
		// A caller without source, such as SPIM's start-up code, needs nothing restored.
		if _, written := c.machine.Program().OriginOf(ended.site); written || ended.back == outsideReturn {
			c.checkRestored(ended, caller, transfer.site)
		}
	}
	s.stale, s.lastCall = s.stale|temporaries, ended.site
	// An argument that comes back as it went in may be the routine's promise.
	for i, before := range &ended.arguments {
		if c.r[a0+i] != before {
			s.stale, s.changedBy[i] = s.stale|1<<(a0+i), ended.site
		}
	}
}

// restores reports whether the preserved registers are as they were at a call.
func (c *cpu) restores(call *frame) bool {
	return [8]uint32(c.r[s0:]) == [8]uint32(call.saved[:]) && c.r[sp] == call.saved[sp-s0] && c.r[fp] == call.saved[fp-s0]
}

func (c *cpu) pushFrame(site uint32) {
	s := c.shadow
	if len(s.frames) == maxCalls {
		s.frames = slices.Delete(s.frames, 0, maxCalls/2)
		s.frames[0].unknown = true
	}
	s.frames = append(s.frames, frame{}) // filled in place, since a frame is large
	call := s.top()
	call.entry, call.site, call.back = c.pc, site, site+c.callLength()
	call.arguments, call.saved = [4]uint32(c.r[a0:]), [ra - s0]uint32(c.r[s0:])
}

// checkRestored reports the preserved registers that a routine has left changed.
// Its caller is not blamed for the same change.
func (c *cpu) checkRestored(ended, caller *frame, exit uint32) {
	for left := preserved; left != 0; left &= left - 1 {
		i := bits.TrailingZeros64(uint64(left))
		before, blame := ended.saved[i-s0], ended.blame[i-s0]
		if c.r[i] == before {
			continue
		}
		if (ended.changed&^ended.excused)>>i&1 != 0 && !c.belongsToDevice(i) {
			c.violate(notRestored, nameOf(i), blame, ended, "%s at the return at %s", c.unrestored(i, before), c.placeFrom(blame, exit))
		}
		if i == sp || caller.saved[i-s0] == before {
			caller.excused |= 1 << i
		}
	}
}

// beginOutsideCheck follows Call, with the registers that it was given.
func (c *cpu) beginOutsideCheck(count int) {
	s := c.shadow
	if s == nil {
		return
	}
	s.outside = &outsideShadow{s.shadowRegisters, len(s.frames)}
	given := registerSet(1<<count-1)<<a0 | 1<<ra
	s.unset, s.stale, s.wroteRA, s.pending = s.unset&^given, 0, nowhere, pendingTransfer{}
	c.pushFrame(outsideReturn - c.callLength())
}

func (c *cpu) endOutsideCheck() {
	if s := c.shadow; s != nil && s.outside != nil {
		s.shadowRegisters, s.frames = s.outside.shadowRegisters, s.frames[:min(len(s.frames), s.outside.depth)]
		s.outside = nil
	}
}

// checkOutsideReturn is for a call that has run unchecked, so that only the
// routine is known, and not the line.
func (c *cpu) checkOutsideReturn() {
	if c.shadow != nil && c.shadow.outside != nil {
		return
	}
	for left := preserved; left != 0; left &= left - 1 {
		i := bits.TrailingZeros64(uint64(left))
		if before := c.outside.before.r[i]; c.r[i] != before && !c.belongsToDevice(i) {
			c.violate(notRestored, nameOf(i), c.outside.entry, &frame{entry: c.outside.entry, site: nowhere}, "%s at the return to the script", c.unrestored(i, before))
		}
	}
}

func (c *cpu) unrestored(i int, before uint32) string {
	if off := int32(c.r[i] - before); i == sp && off < 0 {
		return fmt.Sprintf("$sp is not restored: it is %d bytes too low", -off)
	} else if i == sp {
		return fmt.Sprintf("$sp is not restored: it is %d bytes too high", off)
	}
	return fmt.Sprintf("$%s is not restored: it was %d at the call, and is %d", nameOf(i), int32(before), int32(c.r[i]))
}
