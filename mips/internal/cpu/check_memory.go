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
	owner              *byte // of the pages that no snapshot shares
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

func (m *shadowMemory) at(address uint32) byteState {
	if page := m.pages[address/core.PageSize]; page != nil {
		return page.bytes[address%core.PageSize]
	}
	return neverStored
}

func (m *shadowMemory) mark(r core.Range, state byteState) {
	if m.pages == nil {
		m.pages = map[uint32]*shadowPage{}
	}
	for r.Size > 0 {
		page := m.pages[r.Base/core.PageSize]
		if page == nil || page.owner != m.owner {
			own := &shadowPage{owner: m.owner}
			if page != nil {
				own.bytes = page.bytes
			}
			page, m.pages[r.Base/core.PageSize] = own, own
		}
		for i := r.Base % core.PageSize; i < core.PageSize && r.Size > 0; i++ {
			page.bytes[i], r.Base, r.Size = state, r.Base+1, r.Size-1
		}
	}
}

func (c *cpu) NoteWrite(r core.Range) { c.shadow.memory.mark(r, storedTo) }

// checkAccess follows a load or a store that has succeeded.
func (c *cpu) checkAccess(pc uint32, use usage, address uint32, savesUnset, inHandler bool) {
	s := c.shadow
	m, reached := &s.memory, core.Range{Base: address, Size: use.size}
	if savesUnset {
		m.mark(reached, holdsUnset)
	}
	if !use.loads || inHandler {
		return
	}
	if m.at(address) == holdsUnset && use.size >= 4 {
		s.unset |= use.writes &^ setAtPowerOn
		return
	}
	area := "stack"
	if address >= m.heapBase && address < c.heap {
		area = "heap"
	} else if !c.onStack(address) || s.top().excused&(1<<sp) != 0 {
		return
	}
	for i := range use.size {
		if !m.whole || m.at(address+i) != neverStored {
			return
		}
	}
	// A device answers for itself, and a large .data may reach into the heap.
	if use.writes != 0 && !c.bus.PageHasDevice(address) && c.bus.Peek(address, 1) == 0 {
		name := nameOf(bits.TrailingZeros64(uint64(use.writes)))
		c.violate(unsetMemory, name, pc, s.top().entry, "$%s is loaded from 0x%08x on the %s, where nothing has been stored", name, address, area)
	}
}

// onStack holds in every layout, even where the heap grows towards the stack.
func (c *cpu) onStack(address uint32) bool {
	const largest = 4 << 20
	top := c.shadow.memory.stackTop
	return address >= c.heap && address < top && top-address <= largest
}
