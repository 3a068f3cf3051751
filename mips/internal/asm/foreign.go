package asm

import (
	"fmt"
	"slices"
	"strings"
)

// This file holds the hints for habits from other assemblers.

const (
	orPitt = " (or use --dialect pitt)"
	orSpim = " (or use --dialect spim)"
)

// foreign holds advice on instructions and directives that MARS lacks, by their names.
var foreign = [][2]string{
	{"li.s", "put the number under .data with .float, and load it with l.s" + orSpim},
	{"li.d", "put the number under .data with .double, and load it with l.d" + orSpim},
	{"push", "write addi $sp, $sp, -4 and then sw the register to 0($sp)" + orPitt},
	{"pop", "lw the register from 0($sp) and then write addi $sp, $sp, 4" + orPitt},
	{"mov mv", `did you mean "move"?`},
	{"jmp goto", `did you mean "j"?`},
	{"lea", `did you mean "la"?`},
	{"mod", `did you mean "rem"?`},
	{"ldr load", "load a word with lw, a number with li and an address with la"},
	{"str store", "store a word with sw"},
	{"shl lsl slli", "shift left with sll"},
	{"shr lsr srli sar asr srai", "shift right with srl, or with sra to keep the sign"},
	{"inc dec", "add 1 or -1, as in addi $t0, $t0, 1"},
	{"cmp je jne jz jnz jl jle jg jge", "a branch does its own comparing, as in beq $t0, $t1, label"},
	{"call bl", "call a routine with jal"},
	{"ret", "return with jr $ra"},
	{"ecall int svc swi", "ask for a service with syscall"},
	{"halt hlt", "end the program with li $v0, 10 and syscall"},
	{"muli multi", "mul takes a number too"},
	{"divi", "div takes a number too"},
	{"begin", "mipsy's begin and end only keep a frame pointer, and can be left out"},
	{".asciz .string", `did you mean ".asciiz"?`},
	{".rdata .sdata", "write .data" + orSpim},
	{".comm .lcomm", "write a label and .space under .data" + orSpim},
	{".ent .end .frame .mask", "it can be left out" + orSpim},
}

// fitHint adapts a hint to a dialect that is already in use.
func (a *assembler) fitHint(hint string) string {
	if a.rules.Constants && hint == noArithmetic {
		return "give the result a name first, as in SIZE = ROWS * 4"
	}
	return strings.Replace(hint, " (or use --dialect "+a.dialect.Name+")", "", 1)
}

func foreignHint(name string) string {
	for _, f := range foreign {
		if slices.Contains(strings.Fields(f[0]), strings.ToLower(name)) {
			return f[1]
		}
	}
	return ""
}

// rewriteHint offers the statement that was probably meant, or returns "".
func (a *assembler) rewriteHint(m *mnemonic, operands []operand) string {
	if len(operands) == 0 {
		return ""
	}
	first, last := operands[0], operands[len(operands)-1]
	meant, dialect := otherMnemonic(m.name, last), ""
	switch other := a.mnemonics[meant]; {
	case other != nil && match(other, operands) != nil:
		if slices.Contains(strings.Fields("j jal slt sll"), m.name) {
			dialect = orSpim
		}
	case len(operands) == 2 && last.shape != aLabel && match(m, []operand{first, first, last}) != nil:
		written := func(o operand) string { return clip(a.line.text[o.span.start:o.span.end]) }
		meant = fmt.Sprintf("%s %s, %[2]s, %s", m.name, written(first), written(last))
		if last.shape == aNumber && slices.Contains(strings.Fields("add addu addi addiu sub subu slti sltiu"), m.name) {
			dialect = orSpim
		}
	case m.name == "nor" && len(operands) == 3 && last.shape == aNumber:
		return "load the number with li first" + orSpim + ", and "
	default:
		return ""
	}
	return fmt.Sprintf("did you mean %q%s? Otherwise ", meant, dialect)
}

// otherMnemonic names the relative of an instruction that takes such a last operand.
func otherMnemonic(name string, last operand) string {
	switch last.shape {
	case aRegister:
		return map[string]string{
			"j": "jr", "jal": "jalr", "li": "move", "la": "move", "sll": "sllv", "srl": "srlv", "sra": "srav",
			"addi": "add", "addiu": "addu", "subi": "sub", "andi": "and", "ori": "or", "xori": "xor", "slti": "slt",
		}[name]
	case aNumber:
		return map[string]string{"move": "li", "slt": "slti", "sltu": "sltiu", "sllv": "sll", "srlv": "srl", "srav": "sra"}[name]
	case aLabel:
		return map[string]string{"li": "la", "move": "la", "jr": "j", "jalr": "jal"}[name]
	}
	return ""
}

// looksLikeSum reports whether two values touch, as in N+1, which MARS reads as N and +1.
func looksLikeSum(left, right token) bool {
	isNumber := func(t token) bool { return t.kind == integer || t.kind == decimal }
	return isNumber(left) && isNumber(right) && !right.spaced && (right.text[0] == '+' || right.text[0] == '-')
}
