package isa

import "testing"

func TestEveryInstructionDecodesWhateverItsOperands(t *testing.T) {
	for op := Invalid + 1; op < OpCount; op++ {
		for _, word := range []uint32{op.Bits(), op.Bits() | ^fixedBits[op]} {
			if got := Decode(word); got != op {
				t.Errorf("Decode(%08x) = %v, want %v", word, got, op)
			}
		}
	}
}

func TestDisassemble(t *testing.T) {
	for word, want := range map[uint32]string{
		0x00000000: "nop",
		0x0000000c: "syscall",
		0x000001cd: "break 7",
		0x02538820: "add $s1, $s2, $s3",
		0x2251ffff: "addi $s1, $s2, -1",
		0x3c011001: "lui $at, 0x1001",
		0x8e71ffff: "lw $s1, -1($s3)",
		0x1232ffff: "beq $s1, $s2, 0x00400010",
		0x0c100000: "jal 0x00400000",
		0x40116000: "mfc0 $s1, $12",
		0x46041032: "c.eq.s $f2, $f4",
		0x46241332: "c.eq.d 3, $f2, $f4",
		0x02538860: ".word 0x02538860",
		0xffffffff: ".word 0xffffffff",
	} {
		if got := Disassemble(word, TextBase+16); got != want {
			t.Errorf("%08x is %q, want %q", word, got, want)
		}
	}
}
