package asm

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func wantMessage(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("want an error with %q, got:\n%v", want, err)
	}
}

func TestAllErrorsAreRenderedOnceAndInOrder(t *testing.T) {
	_, _, err := files{
		"game.asm": ".include \"lib.asm\"\n.data\nboard .space 256\n.text\n\tla\t$t0, board\n\tj mian\nmain: clear($t0)\nclear($t1)",
		"lib.asm":  ".macro clear(%r)\n  move %r, zero\n.end_macro\n.word 1",
	}.assemble(Options{}, "game.asm")
	const want = `lib.asm:4:1: error: .word cannot be in a text segment
    .word 1
    ^^^^^ put .data above it, and .text above the next instruction
    included from game.asm:1
game.asm:3:1: error: "board" is not an instruction
    board .space 256
    ^^^^^ a label needs a colon: board:
game.asm:6:4: error: label "mian" is not defined
    j mian
      ^^^^ did you mean "main"?
lib.asm:2:12: error: "zero" is not a register
    move %r, zero
             ^^^^ a register needs a dollar sign: $zero (or use --dialect pitt)
    in macro clear, called at game.asm:7`
	if diff := cmp.Diff(want, fmt.Sprint(err)); diff != "" {
		t.Error(diff)
	}
}

func TestErrorsTeach(t *testing.T) {
	for source, want := range map[string]string{
		"li $v0, 10 syscall":            "give each instruction a line of its own",
		"sycall":                        `did you mean "syscall"?`,
		"again li $t0, 1":               "a label needs a colon: again:",
		"finished":                      "a label needs a colon: finished:",
		"addi $t0, 1":                   `write "addi $t1, $t2, 100"`,
		"lw $t0, $t1":                   `"lw $t1, 100($t2)"`,
		"j $ra":                         `did you mean "jr" (or use --dialect spim)?`,
		"x: li $t0, x":                  `did you mean "la"?`,
		"sll $t0, $t0, 32":              "it takes 0 to 31 here",
		"li $vo, 1":                     "a letter where a digit belongs",
		"li $t10, 1":                    "$t0-$t9",
		"move $t0, $zeor":               `did you mean "$zero"?`,
		"lw $t0, 4(sp)":                 "a register needs a dollar sign: $sp",
		"lw $t0, 4($sp":                 "closing parenthesis",
		"li $t0, N\n.eqv N 4":           "move its .eqv, at a.asm:2,",
		"li $t0, 4*2":                   "no arithmetic",
		"li $t0, 'ab'":                  "one character",
		"li.s $f0, 1.5":                 "l.s",
		"ld $ra, ($sp)":                 "next register",
		"nop ; why":                     "a comment begins with #",
		"N = 4":                         ".eqv SIZE 4",
		"x: nop\nx: nop":                "first defined at a.asm:1",
		".eqv N 1\n.eqv N 2":            "already has another value",
		".data\n.asciiz “a b”":          "straight quotes",
		".data\n.asciiz \"a":            "is not closed",
		".data\n.word \"a\"":            "use .asciiz",
		".data\n.word 1:0":              "count above zero",
		".data 4\n.word 1":              "0x00000004",
		".text 0x400002\nnop":           "cannot be at 0x00400002",
		"nop\n.text 0x400000\nnop":      "already holds the instruction at a.asm:1",
		".macro m\nnop":                 "never ends",
		"m\n.macro m\n.end_macro":       "above its first use",
		".macro m\nm\n.end_macro\nm":    "calls itself",
		".macro m %a\n.end_macro\nm":    "it takes 1 argument",
		".macro m\nj %b\n.end_macro\nm": "not a parameter",
		".include \"none.asm\"":         `cannot include "none.asm"`,
	} {
		t.Run(source, func(t *testing.T) {
			_, _, err := assemble(source)
			wantMessage(t, err, want)
		})
	}
}

func TestHintsForForeignHabits(t *testing.T) {
	for source, want := range map[string]string{
		"push $ra":                    "sw the register to 0($sp) (or use --dialect pitt)",
		"POP $ra":                     "lw the register from 0($sp)",
		"nor $t0, $t1, 4":             "with li first (or use --dialect spim)",
		"inc $t0":                     "addi $t0, $t0, 1",
		"addi $sp, -4":                `did you mean "addi $sp, $sp, -4" (or use --dialect spim)?`,
		"mul $t0, $t1":                `did you mean "mul $t0, $t0, $t1"?`,
		"x: beq $t0, x":               `^ write "beq`,
		"addi $t0, $t1":               `^ write "addi`,
		"li a3, -8":                   "dollar sign: $a3 (or use --dialect pitt)",
		"addi t0, t0, -1":             "dollar sign: $t0",
		"li $t0, 4+1":                 "no arithmetic",
		".data\n.space 4+1":           "no arithmetic",
		`{\rtf1\ansi nop}`:            "rich text (RTF)",
		".data\n.asciiz \x93hi\x94":   "straight",
		"%PDF-1.7":                    "PDF",
		"PK\x03\x04word/document.xml": "Word",
		"n\x00o\x00p\x00":             "UTF-16",
	} {
		_, warnings, err := assemble(source)
		wantMessage(t, err, want)
		if len(warnings) > 0 {
			t.Errorf("%q also warns:\n%v", source, warnings)
		}
	}
}

func TestSumsInDataWarn(t *testing.T) {
	for values, want := range map[string]int{
		".word N+1": 1, ".byte 'a'-N": 1, ".float 1.5+2.5": 1, ".word 1,-1": 0, ".word 1 -1": 0, ".double 1e+5": 0,
	} {
		_, warnings, err := assemble(".eqv N 4\n.data\n" + values)
		if got := strings.Count(warnings.Error(), "this is two values"); err != nil || got != want {
			t.Errorf("%s: %d warnings, want %d; error %v", values, got, want, err)
		}
	}
}

func TestMessagesAreSafeAndShort(t *testing.T) {
	line := "li $t0, \x1b[2J" + strings.Repeat("x", 1000) + "\n"
	_, _, err := files{"\x1b.asm": strings.Repeat(line, 500)}.assemble(Options{}, "\x1b.asm")
	wantMessage(t, err, "and at least 50 more")
	if message := fmt.Sprint(err); strings.Contains(message, "\x1b") || len(message) > 20_000 {
		t.Errorf("%d bytes, beginning %q", len(message), message[:200])
	}
}

// chain returns a first definition, and then count more that each use the one before.
func chain(first, next string, count int) string {
	source := first
	for i := range count {
		source += fmt.Sprintf(next, i+1, i)
	}
	return source
}

func doubling(body string) string {
	return chain(".macro m0\n"+body+"\n.end_macro\n", ".macro m%d\nm%d\nm%[2]d\n.end_macro\n", 50) + "m50"
}

var runaways = []struct{ name, source, want string }{
	{"self-include", `.include "a.asm"`, "includes itself"},
	{"doubling macros", doubling("nop"), "million instructions"},
	{"doubling empty macros", doubling(""), "million instructions"},
	{"doubling data", doubling(".data 0x10010000\n.word 1:100000"), "limit"},
	{"doubling eqv", chain(".eqv e0 1\n", ".eqv e%d e%d e%[2]d\n", 50) + "e50", "limit"},
	{"circular eqv", ".eqv x y\n.eqv y x\nx", "in terms of itself"},
	{"deep macros", chain(".macro m0\n.end_macro\n", ".macro m%d\nm%d\n.end_macro\n", 64) + "m64", "limit of 64"},
	{"huge space", ".data\n.space 2000000000", "limit of memory"},
	{"huge repeat", ".data\n.word 1:2000000000", "limit of memory"},
	{"binary", "\x7fELF\x02\x01\x01\x00\x00\x00", "binary file"},
	{"20 MB", strings.Repeat("nop\n", 5_000_000), "8 MiB"},
}

func TestLimits(t *testing.T) {
	for _, c := range runaways {
		t.Run(c.name, func(t *testing.T) {
			_, _, err := assemble(c.source)
			wantMessage(t, err, c.want)
		})
	}
	nested := files{}
	for i := range 70 {
		nested[fmt.Sprint(i)] = fmt.Sprintf(`.include "%d"`, i+1)
	}
	_, _, err := nested.assemble(Options{}, "0")
	wantMessage(t, err, "limit of 64")
}

func BenchmarkRefusal(b *testing.B) {
	for _, c := range runaways {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, _, err := assemble(c.source); err == nil {
					b.Fatal("it was accepted")
				}
			}
		})
	}
}
