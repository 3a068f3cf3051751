package core_test

import (
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

func TestRAMIsLittleEndianAndStartsAsZero(t *testing.T) {
	m, _ := boot(t, spinning)
	bus, page := m.Bus(), core.Range{Base: dataBase, Size: core.PageSize}
	same(t, "fresh word", bus.Load(dataBase, 4), 0)
	same(t, "written by a load", bus.Written(page), false)
	bus.Store(dataBase, 4, 0x11223344)
	bus.Store(dataBase+1, 1, 0xfff)
	same(t, "word, half and byte", []uint32{bus.Load(dataBase, 4), bus.Load(dataBase+2, 2), bus.Peek(dataBase, 1)},
		[]uint32{0x1122ff44, 0x1122, 0x44})
	same(t, "written by a store", bus.Written(page), true)
	same(t, "another fresh page", bus.Load(dataBase+core.PageSize, 4), 0)
}

func TestBytesCrossPages(t *testing.T) {
	m, _ := boot(t, spinning)
	m.Bus().PokeBytes(dataBase+core.PageSize-2, []byte("abcd"))
	got := make([]byte, 6)
	m.Bus().PeekBytes(dataBase+core.PageSize-3, got)
	same(t, "bytes", string(got), "\x00abcd\x00")
}

func TestPagesThatShareATableEntryStayApart(t *testing.T) {
	m, _ := boot(t, `
	li $s0, 0xffff8000
	li $s1, 0x7fff8000
	li $t0, 1
	li $t1, 2
	sw $t0, ($s0)
	sw $t1, ($s1)
	lw $t2, ($s0)
	lw $t3, ($s1)`)
	consoletest.Settle(t, m)
	same(t, "loads", []uint32{consoletest.Register(t, m, "t2"), consoletest.Register(t, m, "t3")}, []uint32{1, 2})
}

func TestADeviceAnswersOnlyItsOwnAddresses(t *testing.T) {
	m, g := boot(t, `
	li $s0, 0xffff4000
	li $t0, 0x1234
	sw $t0, 4($s0)
	lw $t1, 4($s0)
	sb $t0, 2($s0)
	lw $t2, 0($s0)`)
	consoletest.Settle(t, m)
	same(t, "log", g.log, []string{"write 2 1 0x34"})
	same(t, "RAM beside it", consoletest.Register(t, m, "t1"), 0x1234)
	same(t, "its word", consoletest.Register(t, m, "t2"), 0x34)
}

func TestRanges(t *testing.T) {
	top := core.Range{Base: 0xfffffff0, Size: 16}
	same(t, "contains", []bool{top.Contains(0xffffffef), top.Contains(0xffffffff), top.Contains(0)}, []bool{false, true, false})
	for other, want := range map[core.Range]bool{
		{Base: 0xffffffe0, Size: 16}: false, {Base: 0xffffffe0, Size: 17}: true,
		{Base: 0xfffffff4, Size: 4}: true, {Base: 0xfffffff4}: false,
	} {
		same(t, "overlaps", []bool{top.Overlaps(other), other.Overlaps(top)}, []bool{want, want})
	}
}
