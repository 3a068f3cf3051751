package dialect

// Assembly is how a dialect's source differs from MARS's.
type Assembly struct {
	// Words and numbers.
	BareRegisters bool              // t0 is $t0
	Registers     map[string]uint32 // further names
	GuardsAt      bool              // $at needs ".set noat"
	Binary        bool              // 0b101
	NoOctal       bool              // 010 is ten
	OctalEscapes  bool              // "\033" is one character
	Sums          bool              // 3+4 and label - 4
	Constants     bool              // NAME = expression, and an expression after .space
	Semicolons    bool              // between statements

	// Labels and the start.
	LocalLabels    bool // _x belongs to the last text label without the _
	NoMnemonicName bool // a label cannot be named like an instruction
	StartsAtMain   bool
	GlobalMain     bool // main must be declared .globl
	// Stub holds the words that begin the text and call main; the call is a jal to 0.
	Stub []uint32

	// Directives gives further ones, and those that mean something else: each is
	// one of MARS's, or Ignored, Refused, Common or LocalCommon.
	Directives       map[string]string
	NoContinuedLists bool // a line of bare values
	NoCodeInData     bool // MARS drops it
	AlignsText       bool // .align may stand among instructions, where it has nothing to do
	// HeapBase, unless 0, is where the heap of the default layout begins, or else after the data.
	HeapBase uint32

	// Instructions.
	LowerCaseOnly bool
	Forms         []Form    // tried after MARS's
	Refusals      []Refusal // tried before them
	TwoOperands   []string  // for these, "op r, number" is "op r, r, number"
	Decimals      bool      // a float register may be followed by a number with a point
	ChecksTrap    bool      // an expansion has "teq $0, $0" for break

	// Unrelated is true if it is no fork of MARS, so that what MARS would refuse deserves no warning.
	Unrelated bool
	// Signs tell whether a source with errors was meant for the dialect.
	Signs []Sign
	// Proof, unless "", is a regular expression for a source without its comments and strings.
	// The dialect is tried before the others if it matches, and otherwise not at all.
	Proof string
}

// What a directive can mean, beside those of MARS.
const (
	Ignored     = "ignored"
	Refused     = "refused"
	Common      = "common" // zeroed space with a global name
	LocalCommon = "local common"
)

// A Form is a row in the notation of the assembler's pseudo-instructions.
type Form struct{ Mnemonics, Operands, Expansion string }

// A Refusal is a form that MARS takes and the dialect does not.
type Refusal struct {
	Mnemonics, Operands, Hint string
	DefaultMemoryOnly         bool
}

// A Sign is a regular expression for a line without its comment and strings.
// A source is plainly in a dialect if its lines weigh Plain or more.
type Sign struct {
	Pattern string
	Weight  int
}

// Plain is high enough that a single typing mistake does not reach it.
const Plain = 2

const common = `\b(li|la|lw|sw|move|add|addi|addu|jr|push|pop)\s+`

var pittAssembly = Assembly{
	BareRegisters: true,
	Binary:        true,
	LocalLabels:   true,
	StartsAtMain:  true,
	GlobalMain:    true,
	Directives:    map[string]string{".global": ".globl"},
	NoCodeInData:  true,
	ChecksTrap:    true,
	Forms: []Form{
		{"push", "r", "addi $sp $sp -4; sw a 0 $sp"},
		{"pop", "r", "lw a 0 $sp; addi $sp $sp 4"},
	},
	Refusals: []Refusal{
		{"la", "r i32", "li loads a number", false},
		{"la", "r (r)", "move copies a register", false},
		{"la", "r any(r)", "load the address with la or li, then add the register", false},
		{"and or xor andi ori xori", "r i32", "name the register twice", false},
		{"lw lh lhu lb lbu", "r low", "nothing is in memory at that address; li loads the number itself", true},
	},
	Signs: []Sign{
		{common + `([astvk]\d|zero|at|gp|sp|fp|ra)\b`, 1},
		{common + `\$`, -1},
	},
}

var pitt2018Assembly = Assembly{
	BareRegisters: true,
	StartsAtMain:  true,
	Directives:    pittAssembly.Directives,
	Forms:         pittAssembly.Forms,
	Signs:         pittAssembly.Signs,
	// It takes the time from a0, as that year's frame timer does.
	Proof: `\bli\s+v0[\s,]+(30|sys_time)\s+syscall\s+(move|subu?)\s+\w+[\s,]+a0\b`,
}

const (
	longC = "lui $at hi(c); ori $at $at c; "

	nop, jal, exitService, syscall = 0, 0x0c000000, 0x3402000a, 0x0000000c
)

var spimAssembly = Assembly{
	Registers:      map[string]uint32{"$s8": 30},
	GuardsAt:       true,
	NoOctal:        true,
	OctalEscapes:   true,
	Sums:           true,
	Constants:      true,
	Semicolons:     true,
	NoMnemonicName: true,
	StartsAtMain:   true,
	// SPIM's first five words fetch the arguments, which are here in place from the start.
	Stub: []uint32{nop, nop, nop, nop, nop, jal, nop, exitService, syscall},
	Directives: map[string]string{
		".rdata": ".data", ".sdata": ".data", ".comm": Common, ".lcomm": LocalCommon,
		".ent": Ignored, ".end": Ignored, ".frame": Ignored, ".mask": Ignored, ".fmask": Ignored, ".set": Ignored,
		".eqv": Refused, ".macro": Refused, ".end_macro": Refused,
	},
	NoContinuedLists: true,
	AlignsText:       true,
	HeapBase:         0x10020000,
	LowerCaseOnly:    true,
	Forms: []Form{
		{"j", "r", "jr a"},
		{"jal", "r", "jalr $ra a"},
		{"bal", "label", "bgezal $0 a"},
		{"slt:slti sltu:sltiu", "r r s16", "%1 a b c"},
		{"slt:slt sltu:sltu slti:slt sltiu:sltu nor:nor and:and or:or xor:xor", "r r i32", longC + "%1 a b $at"},
		{"sll srl sra", "r r r", "%0v a b c"},
		{"li.s", "f decimal", "lui $at single1(b); ori $at $at single0(b); mtc1 $at a"},
		{"li.d", "f decimal", "lui $at double1(b); ori $at $at double0(b); mtc1 $at a; " +
			"lui $at double3(b); ori $at $at double2(b); mtc1 $at a+1"},
	},
	Refusals: []Refusal{{"subi subiu", "r r i32", "sub and subu take a number too", false}},
	TwoOperands: []string{
		"add", "addu", "addi", "addiu", "sub", "subu", "slt", "sltu", "slti", "sltiu",
		"and", "andi", "or", "ori", "xor", "xori",
	},
	Decimals:  true,
	Unrelated: true,
	Signs: []Sign{
		{`^\s*\w+\s*=|\bli\.[sd]\b|\.(ent|rdata|sdata|l?comm|frame)\b`, Plain},
		{`\b(addi?u?|subu?)\s+\$\w+[\s,]+-?\w+\s*$`, 1},
		{`\.(eqv|macro)\b`, -Plain},
	},
}
