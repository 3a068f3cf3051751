package asm

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"maps"
	"slices"

	"minebus/core"
)

const pageSize = 4096

// An image is the memory that the second pass fills.
type image struct {
	code    []core.Segment
	origins []core.Origin
	pages   map[uint32]*[pageSize]byte // of data, by address; nil for one of all zeros
}

func (m *image) addWord(address, word uint32) {
	if last := len(m.code) - 1; last < 0 || end(m.code[last]) != address {
		m.code = append(m.code, core.Segment{Address: address, Code: true})
	}
	run := &m.code[len(m.code)-1]
	run.Bytes = binary.LittleEndian.AppendUint32(run.Bytes, word)
}

func end(s core.Segment) uint32 { return s.Address + uint32(len(s.Bytes)) }

// fill writes count copies of an item of data, over whatever was there.
func (m *image) fill(address uint32, item []byte, count uint32) {
	if m.pages == nil {
		m.pages = map[uint32]*[pageSize]byte{}
	}
	var page *[pageSize]byte
	first := address
	for range count {
		for _, b := range item {
			offset := address % pageSize
			if offset == 0 || address == first {
				page = m.pages[address-offset]
				m.pages[address-offset] = page // stored in, if only zeros
			}
			if page == nil && b != 0 {
				page = new([pageSize]byte)
				m.pages[address-offset] = page
			}
			if page != nil {
				page[offset] = b
			}
			address++
		}
	}
}

func (m *image) storedPages() []uint32 { return slices.Sorted(maps.Keys(m.pages)) }

// firstInstruction returns the lowest word of code. The image must be sorted.
func (m *image) firstInstruction() (address, word uint32, ok bool) {
	if len(m.code) == 0 {
		return 0, 0, false
	}
	return m.code[0].Address, binary.LittleEndian.Uint32(m.code[0].Bytes), true
}

func byAddress(x, y core.Segment) int { return cmp.Compare(x.Address, y.Address) }

// segments returns code and data as unbroken runs. Data ends at its last word
// that is not zero.
func (m *image) segments() []core.Segment {
	pieces := slices.Clone(m.code)
	for address, page := range m.pages {
		if page != nil {
			pieces = append(pieces, core.Segment{Address: address, Bytes: page[:]})
		}
	}
	slices.SortFunc(pieces, byAddress)
	var runs []core.Segment
	for _, piece := range pieces {
		if last := len(runs) - 1; last >= 0 && end(runs[last]) == piece.Address && runs[last].Code == piece.Code {
			runs[last].Bytes = append(runs[last].Bytes, piece.Bytes...)
		} else {
			runs = append(runs, piece)
		}
	}
	for i, run := range runs {
		if !run.Code {
			runs[i].Bytes = run.Bytes[:(len(bytes.TrimRight(run.Bytes, "\x00"))+3)&^3]
		}
	}
	return slices.DeleteFunc(runs, func(run core.Segment) bool { return len(run.Bytes) == 0 })
}

// checkOverlaps sorts the code, and refuses two instructions at one address.
func (a *assembler) checkOverlaps() {
	origins := a.image.origins
	slices.SortFunc(a.image.code, byAddress)
	slices.SortStableFunc(origins, func(x, y core.Origin) int { return cmp.Compare(x.Address, y.Address) })
	for i := 1; i < len(origins); i++ {
		if previous, origin := origins[i-1], origins[i]; origin.Address < previous.Address+previous.Size {
			a.line = a.lineAt(origin.Position)
			a.fail(a.line.whole(), "check the addresses given to .text and .ktext",
				"address 0x%08x already holds the instruction at %s", origin.Address, a.whereIs(previous))
			return
		}
	}
}
