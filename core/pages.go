package core

import (
	"crypto/sha256"
	"maps"
)

// The geometry of memory and of the page tables.
const (
	PageBits = 12
	PageSize = 1 << PageBits
	// TableSize lets 4 MiB of data and 4 MiB of stack be mapped side by side.
	TableSize = 2048
)

// PageTables are the fast path to RAM. A processor keeps them inside its own
// state and indexes them itself, because a call for each load costs as much as
// all the rest of an instruction. The bus fills them in. A page has no entry
// when it is shared with a snapshot, watched, or holds a device, or just has
// not been used lately; Bus.Load and Bus.Store then do the work.
type PageTables struct {
	Load, Store [TableSize]PageEntry

	loads, stores []uint16 // the entries in use, so that clearing is quick
}

// A PageEntry maps the page whose first address is Tag. It is found at index
// Tag / PageSize % TableSize.
type PageEntry struct {
	Tag   uint32
	Bytes *[PageSize]byte
}

// noPage is no page's address, even with the two lowest bits masked off.
const noPage = PageSize / 2

func (t *PageTables) init() {
	for i := range TableSize {
		t.Load[i].Tag, t.Store[i].Tag = noPage, noPage
	}
}

func (t *PageTables) clear() {
	unmap(&t.Load, &t.loads)
	t.clearStores()
}

func (t *PageTables) clearStores() { unmap(&t.Store, &t.stores) }

func unmap(table *[TableSize]PageEntry, used *[]uint16) {
	for _, i := range *used {
		table[i] = PageEntry{Tag: noPage}
	}
	*used = (*used)[:0]
}

func enter(table *[TableSize]PageEntry, used *[]uint16, base uint32, p *page) {
	i := base >> PageBits % TableSize
	if table[i].Tag == noPage {
		*used = append(*used, uint16(i))
	}
	table[i] = PageEntry{base, p.bytes}
}

type page struct {
	bytes  *[PageSize]byte
	shared bool // a snapshot holds it, so it is copied before a write
	hashed bool
	hash   [sha256.Size]byte
}

// zeroPage stands for all memory that was never written.
var zeroPage = page{bytes: new([PageSize]byte), shared: true}

func pageBase(address uint32) uint32 { return address &^ (PageSize - 1) }

// restorePages goes to a snapshot's memory. It keeps a few of the pages that only the bus
// held, since a short game or a probe would otherwise spend much of its time allocating them.
func (b *Bus) restorePages(pages map[uint32]*page) {
	const mostSpare = 16
	for _, p := range b.pages {
		if !p.shared && len(b.spare) < mostSpare {
			b.spare = append(b.spare, p)
		}
	}
	b.pages = maps.Clone(pages)
	b.tables.clear()
}

// copyPage returns a copy that may be written.
func (b *Bus) copyPage(from *page) *page {
	if len(b.spare) == 0 {
		bytes := *from.bytes
		return &page{bytes: &bytes}
	}
	p := b.spare[len(b.spare)-1]
	b.spare = b.spare[:len(b.spare)-1]
	*p.bytes = *from.bytes
	return p
}
