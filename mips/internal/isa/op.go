package isa

// An Op is a basic instruction: one that the processor itself executes.
type Op uint8

// The basic instructions, named after their mnemonics.
const (
	Invalid Op = iota

	Add
	Addu
	Sub
	Subu
	And
	Or
	Xor
	Nor
	Slt
	Sltu
	Addi
	Addiu
	Slti
	Sltiu
	Andi
	Ori
	Xori
	Lui
	Sll
	Srl
	Sra
	Sllv
	Srlv
	Srav
	Clz
	Clo
	Movz
	Movn
	Movf
	Movt

	Mult
	Multu
	Div
	Divu
	Mul
	Madd
	Maddu
	Msub
	Msubu
	Mfhi
	Mflo
	Mthi
	Mtlo

	Lb
	Lh
	Lwl
	Lw
	Lbu
	Lhu
	Lwr
	Ll
	Sb
	Sh
	Swl
	Sw
	Swr
	Sc
	Lwc1
	Ldc1
	Swc1
	Sdc1

	Beq
	Bne
	Blez
	Bgtz
	Bltz
	Bgez
	Bltzal
	Bgezal
	J
	Jal
	Jr
	Jalr
	Bc1f
	Bc1t

	Syscall
	Break
	Tge
	Tgeu
	Tlt
	Tltu
	Teq
	Tne
	Tgei
	Tgeiu
	Tlti
	Tltiu
	Teqi
	Tnei
	Mfc0
	Mtc0
	Eret

	Mfc1
	Mtc1
	AddS
	AddD
	SubS
	SubD
	MulS
	MulD
	DivS
	DivD
	SqrtS
	SqrtD
	AbsS
	AbsD
	MovS
	MovD
	NegS
	NegD
	RoundWS
	RoundWD
	TruncWS
	TruncWD
	CeilWS
	CeilWD
	FloorWS
	FloorWD
	CvtWS
	CvtWD
	MovfS
	MovfD
	MovtS
	MovtD
	MovzS
	MovzD
	MovnS
	MovnD
	CEqS
	CEqD
	CLtS
	CLtD
	CLeS
	CLeD
	CvtSD
	CvtSW
	CvtDS
	CvtDW

	// OpCount is one more than the last Op.
	OpCount
)
