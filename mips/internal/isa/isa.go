// Package isa describes the MIPS32 of MARS 4.5: its memory map, and one table of
// instructions that the assembler, the disassembler and the decoder all read.
package isa

// A Field is the place of one operand in an instruction word.
type Field byte

// The fields, each with the letter that stands for it in the table.
const (
	Rd          Field = 'd'
	Rs          Field = 's'
	Rt          Field = 't'
	Fd          Field = 'D'
	Fs          Field = 'S'
	Ft          Field = 'T'
	Control     Field = 'e' // a register of coprocessor 0
	Shift       Field = 'h'
	Signed      Field = 'i'
	Unsigned    Field = 'u'
	Offset      Field = 'm' // a signed offset from the register in Rs
	Branch      Field = 'b' // a distance in words from the next instruction
	Jump        Field = 'j' // an address in words
	TestedFlag  Field = 'c' // the condition flag that a move or branch reads
	CompareFlag Field = 'C' // the condition flag that a comparison sets
	BreakCode   Field = 'k'
)

func (f Field) layout() (shift, width uint) {
	switch f {
	case Rs:
		return 21, 5
	case Rt, Ft:
		return 16, 5
	case Rd, Fs, Control:
		return 11, 5
	case Fd, Shift:
		return 6, 5
	case Jump:
		return 0, 26
	case TestedFlag:
		return 18, 3
	case CompareFlag:
		return 8, 3
	case BreakCode:
		return 6, 20
	default:
		return 0, 16
	}
}

// Place returns a word with as much of value as fits in the field.
func (f Field) Place(value uint32) uint32 {
	shift, width := f.layout()
	return value & (1<<width - 1) << shift
}

func (f Field) extract(word uint32) uint32 {
	shift, width := f.layout()
	return word >> shift & (1<<width - 1)
}

// Optional reports whether source may leave the operand out to mean zero.
func (f Field) Optional() bool {
	return f == TestedFlag || f == CompareFlag || f == BreakCode
}

// String returns the mnemonic.
func (op Op) String() string {
	if op >= OpCount {
		op = Invalid
	}
	return table[op].name
}

// Fields returns the operands in the order that source gives them.
func (op Op) Fields() []Field { return []Field(table[op].operands) }

// Bits returns the instruction's word with every operand zero.
func (op Op) Bits() uint32 { return table[op].bits }

// The decoder chains the few instructions that share a bucket.
var (
	firstInBucket [5 * 64]Op
	nextInBucket  [OpCount]Op
	fixedBits     [OpCount]uint32
)

func init() {
	for op := Invalid + 1; op < OpCount; op++ {
		fixedBits[op] = ^uint32(0)
		for _, field := range op.Fields() {
			fixedBits[op] &^= field.Place(^uint32(0))
			if field == Offset {
				fixedBits[op] &^= Rs.Place(31)
			}
		}
		first := &firstInBucket[bucket(op.Bits())]
		nextInBucket[op], *first = *first, op
	}
}

// bucket is the opcode, or the field that tells apart the words that share one.
func bucket(word uint32) uint32 {
	const special, regimm, cop1, special2 = 0x00, 0x01, 0x11, 0x1c
	const cop1Arithmetic = 1 << 25
	switch opcode, function := word>>26, word&63; {
	case opcode == special:
		return 1*64 + function
	case opcode == special2:
		return 2*64 + function
	case opcode == cop1 && word&cop1Arithmetic != 0:
		return 3*64 + function
	case opcode == regimm:
		return 4*64 + word>>16&31
	default:
		return opcode
	}
}

// Decode returns the instruction that a word encodes. As in MARS, a word with a
// stray bit outside the operands is Invalid.
func Decode(word uint32) Op {
	op := firstInBucket[bucket(word)]
	for op != Invalid && word&fixedBits[op] != table[op].bits {
		op = nextInBucket[op]
	}
	return op
}
