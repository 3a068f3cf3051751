package asm

// Pieces that many expansions share. The first three load an operand into $at.
const (
	shortC = "addi $at $0 c; "
	shortB = "addi $at $0 b; "
	longC  = "lui $at hi(c); ori $at $at c; "
	longB  = "lui $at hi(b); ori $at $at b; "

	// These point $at within reach of the address b, b+1, b+3 or b+4.
	addBase = "based addu $at $at base(b); "
	near0   = "lui $at near(b); " + addBase
	near1   = "lui $at near(b+1); " + addBase
	near3   = "lui $at near(b+3); " + addBase
	near4   = "lui $at near(b+4); " + addBase

	orBreak     = " skip; delayed sll $0 $0 0; break 0; " // ends a branch over a break
	isZero      = "; ori $at $0 1; sltu a a $at"
	invert      = "; ori $at $0 1; subu a $at a"
	joinHalf    = "; sll a a 8; or a a $at"
	rotateRight = "; sll $at a 24; srl a a 8; or a a $at; "
	rotateBack  = "; srl $at a 24; sll a a 8; or a a $at"
	checkSigned = "; mfhi $at; mflo a; sra a a 31; beq $at a" + orBreak + "mflo a"
	checkHigh   = "; mfhi $at; beq $at $0" + orBreak + "mflo a"

	refused = "" // a gap in the forms that MARS accepts

	integerAccess = "lb lbu lh lhu lw ll lwl lwr sb sh sw sc swl swr"
	floatAccess   = "lwc1 ldc1 swc1 sdc1"
	floatAliases  = "l.s:lwc1 l.d:ldc1 s.s:swc1 s.d:sdc1"
	divisions     = "div:div:mflo divu:divu:mflo rem:div:mfhi remu:divu:mfhi"
)

// pseudoInstructions lists the forms beyond those of package isa. Of the forms
// of a mnemonic, the first that fits is used.
//
// A row serves each of its mnemonics. After "rem:div:mfhi", %1 is div and %2 is
// mfhi; %0 is the mnemonic itself.
//
// An operand is r or f for a register; u5, s16, u16 or i32 for a number; label;
// or any for a number or a label with or without an offset.
// A base register follows it always with (r), and optionally with [r].
//
// An expansion calls the operands a, b and c, and gives the fields of each basic
// instruction in source order, an offset before its base. A field keeps the low
// bits of its value. hi() is the upper half, and near() is the upper half that
// suits a signed lower half. A step marked "based" is for operands with a base
// register, and one marked "delayed" is for delayed branching.
var pseudoInstructions = []struct{ mnemonics, operands, expansion string }{
	// Moves.
	{"nop", "", "sll $0 $0 0"},
	{"move", "r r", "addu a $0 b"},
	{"li la", "r s16", "addiu a $0 b"},
	{"li la", "r u16", "ori a $0 b"},
	{"li", "r i32", "lui $at hi(b); ori a $at b"},
	{"la", "r any", "lui $at hi(b); ori a $at b"},
	{"la", "r (r)", "addi a base(b) 0"},
	{"la", "r u16(r)", "ori $at $0 b; add a base(b) $at"},
	{"la", "r any(r)", longB + "add a base(b) $at"},
	{"mfc1.d:mfc1 mtc1.d:mtc1", "r f", "%1 a b; %1 a+1 b+1"},

	// Arithmetic.
	{"neg:sub negu:subu", "r r", "%1 a $0 b"},
	{"abs", "r r", "sra $at b 31; xor a $at b; subu a a $at"},
	{"add", "r r s16", "addi a b c"},
	{"sub:sub subi:sub mul:mul", "r r s16", shortC + "%1 a b $at"},
	{"add:add addi:add addu:addu addiu:addu mul:mul", "r r i32", longC + "%1 a b $at"},
	{"sub:sub subi:sub subu:subu subiu:subu", "r r i32", longC + "%1 a b $at"},
	{"mulu", "r r r", "multu b c; mflo a"},
	{"mulu", "r r s16", shortC + "multu b $at; mflo a"},
	{"mulu", "r r i32", longC + "multu b $at; mflo a"},
	{"mulo", "r r r", "mult b c" + checkSigned},
	{"mulo", "r r s16", shortC + "mult b $at" + checkSigned},
	{"mulo", "r r i32", longC + "mult b $at" + checkSigned},
	{"mulou", "r r r", "multu b c" + checkHigh},
	{"mulou", "r r s16", shortC + "multu b $at" + checkHigh},
	{"mulou", "r r i32", longC + "multu b $at" + checkHigh},
	{divisions, "r r r", "bne c $0" + orBreak + "%1 b c; %2 a"},
	{divisions, "r r s16", shortC + "%1 b $at; %2 a"},
	{divisions, "r r i32", longC + "%1 b $at; %2 a"},

	// Logic.
	{"not", "r r", "nor a b $0"},
	{"and or xor", "r r u16", "%0i a b c"},
	{"and or xor", "r u16", "%0i a a b"},
	{"andi ori xori", "r u16", "%0 a a b"},
	{"andi:and ori:or xori:xor", "r r i32", longC + "%1 a b $at"},
	{"andi:and ori:or xori:xor", "r i32", longB + "%1 a a $at"},
	{"rol:srl:sll ror:sll:srl", "r r r", "subu $at $0 c; %1v $at b $at; %2v a b c; or a a $at"},
	{"rol:srl:sll ror:sll:srl", "r r u5", "%1 $at b neg(c); %2 a b c; or a a $at"},

	// Comparisons.
	{"seq", "r r r", "subu a b c" + isZero},
	{"seq", "r r s16", shortC + "subu a b $at" + isZero},
	{"seq", "r r i32", longC + "subu a b $at" + isZero},
	{"sne", "r r r", "subu a b c; sltu a $0 a"},
	{"sne", "r r s16", shortC + "subu a b $at; sltu a $0 a"},
	{"sne", "r r i32", longC + "subu a b $at; sltu a $0 a"},
	{"sgt:slt sgtu:sltu", "r r r", "%1 a c b"},
	{"sgt:slt sgtu:sltu", "r r s16", shortC + "%1 a $at b"},
	{"sgt:slt sgtu:sltu", "r r i32", longC + "%1 a $at b"},
	{"sge:slt sgeu:sltu", "r r r", "%1 a b c" + invert},
	{"sge:slt sgeu:sltu", "r r s16", shortC + "%1 a b $at" + invert},
	{"sge:slt sgeu:sltu", "r r i32", longC + "%1 a b $at" + invert},
	{"sle:slt sleu:sltu", "r r r", "%1 a c b" + invert},
	{"sle:slt sleu:sltu", "r r s16", shortC + "%1 a $at b" + invert},
	{"sle:slt sleu:sltu", "r r i32", longC + "%1 a $at b" + invert},

	// Branches.
	{"b", "label", "bgez $0 a"},
	{"jalr", "r", "jalr $ra a"},
	{"beqz:beq bnez:bne", "r label", "%1 a $0 b"},
	{"beq bne", "r s16 label", shortB + "%0 $at a c"},
	{"beq bne", "r i32 label", longB + "%0 $at a c"},
	{"blt:slt:bne bltu:sltu:bne bge:slt:beq bgeu:sltu:beq", "r r label", "%1 $at a b; %2 $at $0 c"},
	{"blt:slti:bne bltu:sltiu:bne bge:slti:beq bgeu:sltiu:beq", "r s16 label", "%1 $at a b; %2 $at $0 c"},
	{"blt:slt:bne bltu:sltu:bne bge:slt:beq bgeu:sltu:beq", "r i32 label", longB + "%1 $at a $at; %2 $at $0 c"},
	{"bgt:slt:bne bgtu:sltu:bne ble:slt:beq bleu:sltu:beq", "r r label", "%1 $at b a; %2 $at $0 c"},
	{"bgt:slt:bne bgtu:sltu:bne bleu:sltu:beq", "r s16 label", shortB + "%1 $at $at a; %2 $at $0 c"},
	{"ble", "r s16 label", "addi $at a -1; slti $at $at b; bne $at $0 c"},
	{"bgtu:bne bleu:beq", "r i32 label", longB + "sltu $at $at a; %1 $at $0 c"},
	{"bgt:beq ble:bne", "r i32 label", "lui $at hi(b+1); ori $at $at b+1; slt $at a $at; %1 $at $0 c"},

	// Loads and stores.
	{integerAccess, "r (r)", "%0 a 0 base(b)"},
	{integerAccess, "r s16", "%0 a b $0"},
	{"swr", "r u16", refused},
	{integerAccess, "r u16[r]", "ori $at $0 b; " + addBase + "%0 a 0 $at"},
	{integerAccess, "r any[r]", near0 + "%0 a b $at"},
	{floatAccess, "f (r)", "%0 a 0 base(b)"},
	{floatAccess, "f s16", "%0 a b $0"},
	{floatAccess, "f any[r]", near0 + "%0 a b $at"},
	{floatAliases, "f (r)", "%1 a 0 base(b)"},
	{floatAliases, "f s16", "%1 a b $0"},
	{floatAliases, "f any[r]", near0 + "%1 a b $at"},

	// Pairs of words, and unaligned words and halves.
	{"ld:lw sd:sw", "r (r)", "%1 a 0 base(b); %1 a+1 4 base(b)"},
	{"ld:lw sd:sw", "r s16(r)", "%1 a b base(b); " + near4 + "%1 a+1 b+4 $at"},
	{"ld:lw sd:sw", "r any[r]", near0 + "%1 a b $at; " + near4 + "%1 a+1 b+4 $at"},
	{"ulw:lw usw:sw", "r (r)", "%1l a 3 base(b); %1r a 0 base(b)"},
	{"ulw:lw usw:sw", "r s16(r)", near3 + "%1l a b+3 $at; %1r a b base(b)"},
	{"ulw:lw usw:sw", "r any[r]", near3 + "%1l a b+3 $at; " + near0 + "%1r a b $at"},
	{"ulh:lb ulhu:lbu", "r (r)", "%1 a 1 base(b); lbu $at 0 base(b)" + joinHalf},
	{"ulh:lb ulhu:lbu", "r s16(r)", near1 + "%1 a b+1 $at; lbu $at b base(b)" + joinHalf},
	{"ulh:lb ulhu:lbu", "r any[r]", near1 + "%1 a b+1 $at; " + near0 + "lbu $at b $at" + joinHalf},
	{"ush", "r (r)", "sb a 0 base(b)" + rotateRight + "sb a 1 base(b)" + rotateBack},
	{"ush", "r s16(r)", "sb a b base(b)" + rotateRight + near1 + "sb a b+1 $at" + rotateBack},
	{"ush", "r any[r]", near0 + "sb a b $at" + rotateRight + near1 + "sb a b+1 $at" + rotateBack},
}
