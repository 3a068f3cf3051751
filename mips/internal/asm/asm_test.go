package asm

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"minebus/core"
	"minebus/mips/internal/isa"
)

func mustAssemble(t *testing.T, f files, options Options, paths ...string) *core.Program {
	t.Helper()
	program, _, err := f.assemble(options, paths...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func wantSameImage(t *testing.T, got *core.Program, plain string) {
	t.Helper()
	want := mustAssemble(t, files{"a.asm": plain}, Options{}, "a.asm")
	if diff := cmp.Diff(want.Segments, got.Segments); diff != "" {
		t.Error(diff)
	}
}

func TestSourceMeansItsPlainForm(t *testing.T) {
	for _, c := range []struct{ name, source, plain string }{
		{"eqv as an offset", ".eqv N 4\nlw $t0, N($sp)\nlw $t0, -N($sp)", "lw $t0, 4($sp)\nlw $t0, -4($sp)"},
		{"eqv after a label", ".eqv N -4\n.eqv P 8\nx: la $t0, x+N\nla $t0, x+P", "x: la $t0, x+-4\nla $t0, x+8"},
		{"eqv of a later eqv", ".eqv A B_\n.eqv B_ 3\nli $t0, A", "li $t0, 3"},
		{"eqv of an address", ".eqv TOP 4($sp)\n.eqv TOP 4($sp)\nlw $t0, TOP", "lw $t0, 4($sp)"},
		{"eqv of a string", ".eqv S \"a, #b\"\n.data\n.asciiz S", ".data\n.asciiz \"a, #b\""},
		{"eqv as a count", ".eqv N 2\n.data\n.word N:N\n.space N\n.byte N", ".data\n.word 2 2\n.byte 0 0 2"},
		{"eqv below a macro call", ".macro m\nli $t0, N\n.end_macro\nm\n.eqv N 7", "li $t0, 7"},
		{"eqv inside a macro", ".macro m\n.eqv N 7\n.end_macro\nli $t0, N\nm\nm", "li $t0, 7"},
		{"negated argument", ".macro m(%n)\naddi $sp, $sp, -%n\n.end_macro\nm(8)", "addi $sp, $sp, -8"},
		{"argument as a label", ".macro m(%l)\n%l: nop\n.end_macro\nm(x)\nj x", "x: nop\nj x"},
		{"argument named like a private label", ".macro m(%l)\nx: j %l\n.end_macro\nx: nop\nm(x)", "x: nop\nj x"},
		{"private label passed on", ".macro go(%l)\nj %l\n.end_macro\n.macro m\nx: go(x)\n.end_macro\nm\nm", "x: j x\ny: j y"},
		{"macro as an argument", ".macro n\nnop\n.end_macro\n.macro m(%f)\n%f()\n.end_macro\nm n", "nop"},
		{"overload calls overload", ".macro m\nm(1)\n.end_macro\n.macro m(%n)\nli $t0 %n\n.end_macro\nm", "li $t0 1"},
		{"characters", `li $t0 '\0'` + "\n" + `li $t0 '"'` + "\n" + `li $t0 '\''` + "\nli $t0 ' '\nli $t0 -'a'", "li $t0 0\nli $t0 34\nli $t0 39\nli $t0 32\nli $t0 -97"},
		{"colon after a section", ".data:\n.byte 'a':2\n.text:\nnop", ".data\n.half 0x6161\n.text\nnop"},
		{"string that ends in a backslash", ".data\n.ascii \"\\\\\" \"é\"", ".data\n.byte 92 0xc3 0xa9"},
		{"align moves labels", ".data\n.byte 1\nx:\ny: .align 3\n.word x y", ".data\n.word 1 0 0x10010008 0x10010008"},
		{"space does not align", ".data\n.byte 1\nx: .space 4\n.word x", ".data\n.word 1 0 0x10010001"},
		{"data turns alignment back on", ".data\n.align 0\n.byte 1\n.data\n.half 2", ".data\n.half 1 2"},
		{"double aligns to eight", ".data\n.byte 1\n.double 1", ".data\n.word 1 0 0 0x3ff00000"},
		{"floats", ".data\n.float -1.5e+1 .5 2f 010", ".data\n.word 0xc1700000 0x3f000000 0x40000000 0x41200000"},
		{"later data overwrites", ".data\n.word 1 2\n.data 0x10010000\n.word 0", ".data\n.word 0 2"},
		{"extern", ".extern x 6\n.extern x 9\n.extern y 4\n.data\n.word x y", ".data\n.word 0x10000000 0x10000006"},
		{"buffer that overhangs memory", ".data\n.space 4194304\n.text\nnop", "nop"},
		{"offset from a dotted label", ".Lcase: la $t0, .Lcase+4", "x: la $t0, x+4"},
		{"label that looks like a register", "$T0: la $T1, $T0", "x: la $t1, x"},
	} {
		t.Run(c.name, func(t *testing.T) {
			wantSameImage(t, mustAssemble(t, files{"a.asm": c.source}, Options{}, "a.asm"), c.plain)
		})
	}
}

func TestEncodingsOfSource(t *testing.T) {
	const clean = ".data\ns: .asciiz \"é\"\n.text\nla $a0, s\n"
	little, big := []byte{0xff, 0xfe}, []byte{0xfe, 0xff}
	for _, unit := range utf16.Encode([]rune(clean)) {
		little, big = append(little, byte(unit), byte(unit>>8)), append(big, byte(unit>>8), byte(unit))
	}
	for name, source := range map[string]string{
		"CRLF":                strings.ReplaceAll(clean, "\n", "\r\n"),
		"byte-order mark":     "\ufeff" + clean,
		"UTF-16LE":            string(little),
		"UTF-16BE":            string(big),
		"non-breaking spaces": strings.ReplaceAll(clean, " ", "\u00a0"),
		"no final newline":    strings.TrimSpace(clean),
	} {
		t.Run(name, func(t *testing.T) {
			wantSameImage(t, mustAssemble(t, files{"a.asm": source}, Options{}, "a.asm"), clean)
		})
	}
}

func TestWindows1252SourceKeepsItsBytes(t *testing.T) {
	const source = ".include \"a\xf1o.asm\"\n.data\nma\xf1ana:\xa0.asciiz \"\xe9\x80\"\n.byte '\xe9', '\x80'\n"
	program := mustAssemble(t, files{"a.asm": source, "año.asm": "la $a0, mañana"}, Options{}, "a.asm")
	wantSameImage(t, program, "la $a0, s\n.data\ns: .byte 0xe9, 0x80, 0, 0xe9, 0x80")
	if program.Sources[0].Text != source || program.Symbols[0].Name != "mañana" {
		t.Errorf("the source is %q, with the labels %v", program.Sources[0].Text, program.Symbols)
	}
}

func TestIncludesAndOrigins(t *testing.T) {
	program := mustAssemble(t, files{
		"src/a.asm":          ".include \"lib\\Macros.asm\"\n.include \"lib/constants.asm\"\nmain: outer",
		"src/lib/macros.asm": ".include \"constants.asm\"\n.macro inner\nli $t0, BIG\n.end_macro\n.macro outer\ninner\n.end_macro",

		"src/lib/constants.asm": ".eqv BIG 0x12345",
	}, Options{Spell: strings.ToLower}, "src/a.asm")
	want := []core.Origin{{
		Address: isa.TextBase, Size: 8, Position: core.Position{Source: 1, Line: 3},
		Via: []core.Position{{Source: 1, Line: 6}, {Source: 0, Line: 3}},
	}}
	if diff := cmp.Diff(want, program.Origins); diff != "" || len(program.Sources) != 3 {
		t.Errorf("%d sources; origins differ by %s", len(program.Sources), diff)
	}
}

func TestLabelsArePrivateUnlessGlobal(t *testing.T) {
	f := files{
		"a.asm":       "x: jal f\nj x\n.data\n.word g",
		"b.asm":       ".globl f, g\nf: nop\nx: j x\n.data\ng: .word 1",
		"private.asm": "f: g: nop",
	}
	wantSameImage(t, mustAssemble(t, f, Options{}, "a.asm", "b.asm"), "x: jal f\nj x\nf: nop\ny: j y\n.data\n.word g\ng: .word 1")
	_, _, err := f.assemble(Options{}, "a.asm", "private.asm")
	wantMessage(t, err, "private to its file without .globl f")
	_, _, err = f.assemble(Options{}, "b.asm", "b.asm")
	wantMessage(t, err, `already a global label "f"`)
}

func TestSegments(t *testing.T) {
	program := mustAssemble(t, files{
		"a.asm": ".ktext 0x80000180\neret\n.kdata\n.byte 1\n.text\nnop\n.data\n.word 1 0:100000 2",
	}, Options{}, "a.asm")
	var got []string
	for _, s := range program.Segments {
		got = append(got, fmt.Sprintf("%08x+%d %t", s.Address, len(s.Bytes), s.Code))
	}
	want := []string{"00400000+4 true", "10010000+4 false", "10071000+2696 false", "80000180+4 true", "90000000+4 false"}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEntry(t *testing.T) {
	f := files{"late.asm": "f: jr $ra\nmain: nop", "jump.asm": "j main\nmain: nop"}
	for _, c := range []struct {
		path, start string
		entry       uint32
		warns       bool
	}{
		{"late.asm", "", isa.TextBase, true},
		{"late.asm", "main", isa.TextBase + 4, false},
		{"jump.asm", "", isa.TextBase, false},
	} {
		program, warnings, err := f.assemble(Options{Start: c.start}, c.path)
		if err != nil || program.Entry != c.entry || strings.Contains(warnings.Error(), "--start main") != c.warns {
			t.Errorf("%+v: got %+v, %v, %v", c, program, warnings, err)
		}
	}
	_, _, err := f.assemble(Options{Start: "mian"}, "late.asm")
	wantMessage(t, err, `did you mean "main"?`)
}

func TestDelaySlotsPadTheCheckForZero(t *testing.T) {
	program := mustAssemble(t, files{"a.asm": "div $t0, $t1, $t2"}, Options{DelaySlots: true}, "a.asm")
	want := []string{"15400002", "00000000", "0000000d", "012a001a", "00004012"}
	if got := wordsFrom(program, isa.TextBase); !slices.Equal(got, want) || !program.DelaySlots {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMissingFileKeepsItsCause(t *testing.T) {
	if _, _, err := (files{}).assemble(Options{}, "a.asm"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkHundredThousandLines(b *testing.B) {
	var source strings.Builder
	source.WriteString(".eqv STEP 4\n.macro bump(%r)\naddi %r, %r, STEP\n.end_macro\n")
	for i := range 20_000 {
		fmt.Fprintf(&source, "l%d: lw $t0, 8($sp) # a comment\nla $a0, l%[1]d\nbump($t0)\nadd $t1, $t2, $t3\nblt $t0, 10, l%[1]d\n", i)
	}
	benchmark(b, source.String())
}

func BenchmarkHelloWorld(b *testing.B) {
	benchmark(b, ".data\ns: .asciiz \"hello\"\n.text\nla $a0, s\nli $v0, 4\nsyscall\n")
}

func benchmark(b *testing.B, source string) {
	b.ReportAllocs()
	for b.Loop() {
		if _, _, err := assemble(source); err != nil {
			b.Fatal(err)
		}
	}
}
