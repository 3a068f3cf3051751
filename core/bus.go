package core

import (
	"encoding/binary"
	"slices"
)

// A Bus is a little-endian address space of 4 GiB: RAM, except where a
// Responder answers. Which addresses a program may use is the processor's rule.
// Accesses have 1, 2 or 4 bytes and must be aligned to their size.
type Bus struct {
	pages      map[uint32]*page
	spare      []*page // dropped by a restore, for the next writes to use
	tables     *PageTables
	responders []responder
	hooks      []*memoryHook
	muted      bool
	noteWrite  func(Range) // nil unless the processor is checking
}

type responder struct {
	Range
	device Responder
}

func (b *Bus) init() { b.pages = map[uint32]*page{} }

// Serve has the bus keep a processor's page tables. A processor's factory must
// call it.
func (b *Bus) Serve(tables *PageTables) {
	tables.init()
	b.tables = tables
}

func (b *Bus) attach(device Responder) {
	answered := device.Claim().Range
	if part, ok := device.(PartResponder); ok {
		answered.Size = min(answered.Size, part.Answered())
	}
	b.responders = append(b.responders, responder{answered, device})
}

func (b *Bus) responderAt(address uint32) *responder {
	for i := range b.responders {
		if b.responders[i].Contains(address) {
			return &b.responders[i]
		}
	}
	return nil
}

// ResponderAt returns the device that answers at an address and the offset in it, or nil for RAM.
func (b *Bus) ResponderAt(address uint32) (device Responder, offset uint32) {
	if r := b.responderAt(address); r != nil {
		return r.device, address - r.Base
	}
	return nil, 0
}

// Load reads as the program does: devices and hooks notice.
func (b *Bus) Load(address uint32, size int) uint32 {
	var value uint32
	if r := b.responderAt(address); r != nil {
		value = truncate(r.device.Read(address-r.Base, size), size)
	} else {
		value = b.readRAM(address, size)
	}
	b.callHooks(Access{address, size, value, false})
	return value
}

// Store writes as the program does: devices and hooks notice.
func (b *Bus) Store(address uint32, size int, value uint32) {
	b.store(address, size, value)
	b.callHooks(Access{address, size, truncate(value, size), true})
}

func (b *Bus) store(address uint32, size int, value uint32) {
	if r := b.responderAt(address); r != nil {
		r.device.Write(address-r.Base, size, truncate(value, size))
		return
	}
	if b.noteWrite != nil {
		b.noteWrite(Range{address, uint32(size)})
	}
	bytes := b.writable(address).bytes[address%PageSize:]
	for i := range size {
		bytes[i] = byte(value >> (8 * i))
	}
}

// Peek returns what Load would, and nothing notices.
func (b *Bus) Peek(address uint32, size int) uint32 {
	if r := b.responderAt(address); r != nil {
		value, _ := r.device.Peek(address-r.Base, size)
		return truncate(value, size)
	}
	return b.readRAM(address, size)
}

// Quiet reports whether an access would touch only memory: no hook would be
// called, and no device would change or give another answer next time.
func (b *Bus) Quiet(address uint32, size int, store bool) bool {
	if b.hooked(Range{address, uint32(size)}, store) {
		return false
	}
	r := b.responderAt(address)
	if r == nil || store {
		return r == nil
	}
	_, steady := r.device.Peek(address-r.Base, size)
	return steady
}

// PageHasDevice reports whether a Responder answers anywhere in the page of an address.
func (b *Bus) PageHasDevice(address uint32) bool {
	return slices.ContainsFunc(b.responders, func(r responder) bool { return r.Overlaps(Range{pageBase(address), PageSize}) })
}

// Map enters the page of an address in the page tables, if it is plain RAM.
func (b *Bus) Map(address uint32, store bool) {
	whole := Range{pageBase(address), PageSize}
	switch {
	case b.PageHasDevice(address), b.hooked(whole, store):
	case store:
		enter(&b.tables.Store, &b.tables.stores, whole.Base, b.writable(address))
	default:
		enter(&b.tables.Load, &b.tables.loads, whole.Base, b.readable(address))
	}
}

// PeekBytes fills a buffer from RAM, whatever device may answer there.
func (b *Bus) PeekBytes(address uint32, buffer []byte) {
	for len(buffer) > 0 {
		n := copy(buffer, b.readable(address).bytes[address%PageSize:])
		address, buffer = address+uint32(n), buffer[n:]
	}
}

// PokeBytes copies into RAM. It is for devices; scripts send a WriteEvent.
func (b *Bus) PokeBytes(address uint32, bytes []byte) {
	if b.noteWrite != nil {
		b.noteWrite(Range{address, uint32(len(bytes))})
	}
	for len(bytes) > 0 {
		n := copy(b.writable(address).bytes[address%PageSize:], bytes)
		address, bytes = address+uint32(n), bytes[n:]
	}
}

// Written reports whether any page that a range lies in was ever written.
func (b *Bus) Written(r Range) bool {
	for base := uint64(pageBase(r.Base)); base < uint64(r.Base)+uint64(r.Size); base += PageSize {
		if b.pages[uint32(base)] != nil {
			return true
		}
	}
	return false
}

func (b *Bus) readRAM(address uint32, size int) uint32 {
	word := binary.LittleEndian.Uint32(b.readable(address).bytes[address%PageSize&^3:])
	return truncate(word>>(8*(address%4)), size)
}

func (b *Bus) readable(address uint32) *page {
	if p := b.pages[pageBase(address)]; p != nil {
		return p
	}
	return &zeroPage
}

func (b *Bus) writable(address uint32) *page {
	p := b.readable(address)
	if p.shared {
		base := pageBase(address)
		p = b.copyPage(p)
		b.pages[base] = p
		if entry := &b.tables.Load[base>>PageBits%TableSize]; entry.Tag == base {
			entry.Bytes = p.bytes
		}
	}
	p.hashed = false
	return p
}

func (b *Bus) hooked(r Range, store bool) bool {
	for _, hook := range b.hooks {
		if !b.muted && hook.stores == store && hook.Overlaps(r) {
			return true
		}
	}
	return false
}

func (b *Bus) callHooks(access Access) {
	for _, hook := range b.hooks {
		if !b.muted && hook.stores == access.Store && hook.Overlaps(Range{access.Address, uint32(access.Size)}) {
			hook.call(access)
		}
	}
}

func truncate(value uint32, size int) uint32 { return value & uint32(1<<(8*uint64(size))-1) }
