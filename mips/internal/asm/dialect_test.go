package asm

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const globalMain = ".globl main\nmain:\n"

func TestDialectMeansItsPlainForm(t *testing.T) {
	for _, c := range []struct{ dialect, source, plain string }{
		{"pitt", "lw t0, 4(sp)\nmov.s f2, f12", "lw $t0, 4($sp)\nmov.s $f2, $f12"},
		{"pitt", "push ra\npop s1", "addi $sp, $sp, -4\nsw $ra, 0($sp)\nlw $s1, 0($sp)\naddi $sp, $sp, 4"},
		{"pitt", ".eqv BIT 0b100\n.eqv R s0\nori R, R, BIT", "ori $s0, $s0, 4"},
		{"pitt", "_a: j _a\nf: j _a\n.data\nd: .word 1\n.text\n_a: j f", "x: j x\nf: j y\n.data\n.word 1\n.text\ny: j f"},
		{"pitt", ".macro spin\n_a: j _a\n.end_macro\n_b: spin\nspin\nj _b", "x: j x\ny: j y\nj x"},
		{"pitt", "remu t0, t1, t2\nbreak", "bne $t2, $0, x\nteq $0, $0\nx: divu $t1, $t2\nmfhi $t0\nbreak"},
		{"spim", "A = 2 + 3 * 4 << 1 | 1\nB = -(A % 5) ^ ~0 # c\nli $t0, A\nli $t0, -B", "li $t0, 29\nli $t0, -3"},
		{"spim", "A=010\nB=010+0b1+0o7\nC=';'; li $t0, A; li $t0, B; li $t0, C", "li $t0, 10\nli $t0, 16\nli $t0, 59"},
		{"spim", "A\xd1O = 3\nB = A\xd1O + 1\nli $t0, A\xd1O\nli $t0, B", "li $t0, 3\nli $t0, 4"},
		{"spim", "A = 1 << 40\nB = A >> 38\nlw $t0, B+4($s8)", "lw $t0, 8($fp)"},
		{"spim", "N = 2\n.rdata\n.space N * (N + 2)\n.word N+1, 1 -2, 010, N:N", ".data\n.space 8\n.word 3, 1, -2, 10\n.word 2:2"},
		{"spim", "la $t0, main - 4 + 12\nli $t0, 3 + 4", "la $t0, main+8\nli $t0, 7"},
		{"spim", "subu $sp, 8\nsltu $t0, 3\nand $t0, -4", "subu $sp, $sp, 8\nsltiu $t0, $t0, 3\nandi $t0, -4"},
		{"spim", "j $ra\njal $t0\nsra $t0, $t1, $t2", "jr $ra\njalr $t0\nsrav $t0, $t1, $t2"},
		{"spim", ".align 2\nbal main\n.data\n.asciiz \"\\033[\\0a\"", "bgezal $0, main\n.data\n.byte 27, '[', 0, 'a'"},
		{"spim", "li.s $f0, -1.5", "lui $at, 0xbfc0\nori $at, $at, 0\nmtc1 $at, $f0"},
		{"spim", ".lcomm x 8\n.comm y, 4\n.set noat\nla $at, y", ".data\n.space 8\ny:\n.text\nla $at, y"},
	} {
		got, warnings, err := files{"a.asm": globalMain + c.source}.assemble(Options{Dialect: c.dialect}, "a.asm")
		if err != nil || len(warnings) > 0 {
			t.Errorf("%q: %v%v", c.source, err, warnings)
			continue
		}
		stub := map[string]string{"spim": "nop\nnop\nnop\nnop\nnop\njal main\nnop\nori $v0, $0, 10\nsyscall\n"}[c.dialect]
		want := mustAssemble(t, files{"a.asm": stub + globalMain + c.plain}, Options{}, "a.asm")
		if diff := cmp.Diff(want.Segments, got.Segments); diff != "" {
			t.Errorf("%q: %s", c.source, diff)
		}
	}
}

func TestDialectRefuses(t *testing.T) {
	for name, sources := range map[string]map[string]string{
		"pitt": {
			"v0: nop": "cannot be a label", "j _x\nf:\n_x:": "is local to f", "_x:\n.data\n.word _x": "is local to main",
			"li t0, -0b1": "cannot be an operand", "lbu t0, 3": "li loads", "la t0, 4(t1)": "this form of la",
			"xori t0, 1": "register twice", ".data\nnop": "in a data segment",
		},
		"spim": {
			"li $t0, N\nN = 1": "not defined yet", "N = 1 / 0": "divides by zero", "N = (1": "not closed", "N =": "missing",
			"N = 1\nN = 2": "another value", "N = 1 << 32\nli $t0, N": "32 bits", "N = 1 2": "in an expression",
			"N = " + strings.Repeat("(", 999): "nested deeper", "add $t0, $t1": "operands", "mul $t0, 2": "operands",
			"li.s $f0, 1": "operands", "move $at, $0": "noat", ".eqv N 1": "has no .eqv", "subi $t0, $t0, 1": "form of subi",
			"N = 1\nli $t0, N*2": "a name first", "begin": "can be left out",
			"NOP": "lower case", "b: nop": "cannot be a label", ".data\n.word 1\n2": "next line", ".text 0x400000\nnop": "calls main",
		},
	} {
		for source, want := range sources {
			_, _, err := files{"a.asm": globalMain + source}.assemble(Options{Dialect: name}, "a.asm")
			wantMessage(t, err, want)
		}
	}
}

func TestFindingTheDialect(t *testing.T) {
	for _, c := range []struct{ source, dialect, note, problem string }{
		{source: "main: jr $ra"},
		{source: "nop # minebus: dialect spim\nmain:", dialect: "spim"},
		{source: "# minebus: dialect mars\nmain: addi $sp, -4", problem: "operands"},
		{source: "# minebus: dialect spam", problem: "a.asm:1: error: there is no dialect"},
		{source: "main: addi $sp, -4 # room", dialect: "spim", note: `a.asm:1: note: using --dialect spim, since MARS refuses "main: addi $sp, -4"`},
		{source: globalMain + "li a3, -8", dialect: "pitt", note: "a.asm:3: note: using --dialect pitt"},
		{source: globalMain + "_wait: li v0, 30\nsyscall # now\nsub t1, v0, s0\nbltu t1, a0, _wait", dialect: "pitt", note: "pitt,"},
		{source: globalMain + "_wait: li v0, 30\nsyscall # now\nsub t1, a0, s0\nlate: bltu t1, 16, _wait", dialect: "pitt-2018", note: "pitt-2018"},
		{source: globalMain + "_wait: li v0, 1\nli a0, 1\nlate: j _wait", note: "errors of --dialect pitt,", problem: "_wait"},
		{source: globalMain + "li $a0, 1\nli a3, -8\nj gone", problem: "dollar sign"},
		{source: "main: li a0, 1\nli v0, 1", note: "errors of --dialect pitt", problem: "must be global"},
		{source: "N = 1\nli $t0, N", note: "errors of --dialect spim", problem: "starts at main"},
	} {
		note := ""
		program, _, err := files{"a.asm": c.source}.assemble(Options{FindDialect: true, Note: func(s string) { note = s }}, "a.asm")
		if !strings.Contains(note, c.note) || c.note == "" && note != "" {
			t.Errorf("%q: the note is %q, want %q", c.source, note, c.note)
		}
		if c.problem != "" {
			wantMessage(t, err, c.problem)
		} else if err != nil || program.Dialect != c.dialect {
			t.Errorf("%q is not in dialect %q: %v", c.source, c.dialect, err)
		}
	}
}
