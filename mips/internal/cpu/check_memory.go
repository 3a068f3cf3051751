package cpu

import (
	"math/bits"

	"minebus/core"
)

// shadowMemory knows which bytes have been stored to.
type shadowMemory struct {
	whole              bool // it has seen every store since power-on
	heapBase, stackTop uint32
	pages              map[uint32]*shadowPage
	owner              *byte          // of the pages that no snapshot shares
	recent             [16]recentPage // spares most look-ups in pages
}

type recentPage struct {
	base uint32
	page *shadowPage
}

type shadowPage struct {
	owner *byte
	bytes [core.PageSize]byteState
}

type byteState uint8

const (
	neverStored byteState = iota
	storedTo
	holdsUnset // a register was saved there before it had been set
)

// find returns the entry of an address, whose page is nil if nothing was stored there.
func (m *shadowMemory) find(address uint32) *recentPage {
	base, entry := address&^(core.PageSize-1), &m.recent[address/core.PageSize%uint32(len(m.recent))]
	if entry.base != base {
		*entry = recentPage{base, m.pages[base]}
	}
	return entry
}

func (m *shadowMemory) at(address uint32) byteState {
	if page := m.find(address).page; page != nil {
		return page.bytes[address%core.PageSize]
	}
	return neverStored
}

func (m *shadowMemory) mark(r core.Range, state byteState) {
	if m.pages == nil {
		m.pages = map[uint32]*shadowPage{}
	}
	for r.Size > 0 {
		entry := m.find(r.Base)
		page := entry.page
		if page == nil || page.owner != m.owner {
			own := &shadowPage{owner: m.owner}
			if page != nil {
				own.bytes = page.bytes
			}
			page, entry.page, m.pages[entry.base] = own, own, own
		}
		first := r.Base % core.PageSize
		size := min(r.Size, core.PageSize-first)
		part := page.bytes[first : first+size]
		for i := range part {
			part[i] = state
		}
		r.Base, r.Size = r.Base+size, r.Size-size
	}
}

func (c *cpu) NoteWrite(r core.Range) { c.shadow.memory.mark(r, storedTo) }

// checkLoad follows a load that has succeeded.
func (c *cpu) checkLoad(pc uint32, use *usage, address uint32) {
	const overrun = 64 // past the last allocation; further on, a picture may lie there
	s, m := c.shadow, &c.shadow.memory
	switch state := m.at(address); {
	case state == holdsUnset && use.size >= 4:
		s.unset |= use.writes &^ (setAtPowerOn | arguments)
		return
	case state != neverStored, !m.whole, use.writes == 0:
		return
	}
	area := "heap"
	if c.onStack(address) && s.top().excused&(1<<sp) == 0 {
		area = "stack"
	} else if c.heap == m.heapBase || address < m.heapBase || address >= c.heap+overrun {
		return
	}
	for i := range use.size {
		if m.at(address+i) != neverStored {
			return
		}
	}
	// A device answers for itself, and a large .data may reach into the heap.
	if !c.claimed(func(claim core.Claim) bool { return claim.Contains(address) }) && c.bus.Peek(address, 1) == 0 {
		name := nameOf(bits.TrailingZeros64(uint64(use.writes)))
		c.violate(unsetMemory, name, pc, s.top(), "$%s is loaded from 0x%08x on the %s, where nothing has been stored", name, address, area)
	}
}

// onStack holds in every layout, even where the heap grows towards the stack.
func (c *cpu) onStack(address uint32) bool {
	const largest = 4 << 20
	top := c.shadow.memory.stackTop
	return address >= c.heap && address < top && top-address <= largest
}
