package cpu

import (
	"maps"

	"minebus/mips/internal/isa"
)

// rewrites is what self-modifying code needs. Text pages are never mapped, so
// the fast loop hands each store there to step, and pays nothing for this.
// Code in the data is decoded afresh at each fetch.
type rewrites struct {
	runsData bool
	// patches has the words that the program has stored in its text, by address.
	patches map[uint32]uint32
	shared  bool // a snapshot holds patches, so they are copied before a change
	// originals has what each address that was ever patched held at power-on.
	originals map[uint32]instruction
	// traps outlive the instructions that they are on.
	traps map[uint32]bool
}

func newRewrites(runsData bool) *rewrites {
	return &rewrites{runsData: runsData, patches: map[uint32]uint32{}, originals: map[uint32]instruction{}, traps: map[uint32]bool{}}
}

// codeIsKnown reports whether all that can be executed is what was assembled.
func (r *rewrites) codeIsKnown() bool { return r == nil || !r.runsData && len(r.originals) == 0 }

func decoded(word uint32) instruction {
	return instruction{word: word, op: isa.Decode(word), present: true}
}

// inOpenText reports whether an address is in text that the program may read and write.
func (c *cpu) inOpenText(address uint32) bool {
	return c.rewrites != nil && c.textAt(address&^3) != nil
}

// inRunnableData reports whether the program may execute the data at an address.
func (c *cpu) inRunnableData(address uint32) bool {
	return c.rewrites != nil && c.rewrites.runsData && address%4 == 0 && c.usable(address) && !c.layout.Devices.Contains(address)
}

// runnable reports whether a jump may lead to an address.
func (c *cpu) runnable(address uint32) bool {
	return c.textAt(address) != nil || c.inRunnableData(address) || c.outside.active && address == outsideReturn
}

func (c *cpu) fetchData(address uint32) *instruction {
	if !c.inRunnableData(address) {
		return &absent
	}
	word := c.bus.Peek(address, 4)
	if c.dry != nil {
		word = c.dry.overlay(word, address, 4)
	}
	in := decoded(word)
	in.trapped, in.noticed = c.rewrites.traps[address], len(c.watched) > 0
	return &in
}

// patch makes the word that was just stored in the text its instruction.
func (c *cpu) patch(address uint32) {
	r, word, old := c.rewrites, c.bus.Peek(address, 4), *c.fetch(address)
	if old.present && old.word == word {
		return
	}
	if _, known := r.originals[address]; !known {
		r.originals[address] = old
		if len(r.originals) == 1 {
			c.markPolls() // what was concluded from the whole program no longer holds
		}
	}
	if r.shared {
		r.patches, r.shared = maps.Clone(r.patches), false
	}
	r.patches[address] = word
	c.install(address, decoded(word))
}

// install replaces an instruction, and whatever was derived from it.
func (c *cpu) install(address uint32, in instruction) {
	t := c.textAt(address)
	index := int(address-t.base) / 4
	grows := index >= len(t.slow)
	if grows {
		// Room to spare, since each growth means compiling everything.
		length := min(2*index+1, int(t.limit-t.base)/4)
		t.slow = append(t.slow, make([]instruction, length-len(t.slow))...)
	}
	in.trapped, in.noticed = c.rewrites.traps[address], len(c.watched) > 0
	t.slow[index] = in
	from := max(index-lookReach, 0)
	c.markRange(t, from, index+1)
	if grows || t.wary == nil && t.slow[index].writes != 0 {
		c.compile()
	} else {
		c.compileRange(t, from, index+1)
	}
}

func (r *rewrites) save() map[uint32]uint32 {
	if r == nil {
		return nil
	}
	r.shared = true
	return r.patches
}

func (c *cpu) restorePatches(saved map[uint32]uint32) {
	r := c.rewrites
	if r == nil {
		return
	}
	r.patches, r.shared = saved, true
	for address, wanted := range r.originals {
		if word, patched := saved[address]; patched {
			wanted = decoded(word)
		}
		if now := c.fetch(address); now.word != wanted.word || now.present != wanted.present {
			c.install(address, wanted)
		}
	}
}
