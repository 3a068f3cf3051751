package cpu

import (
	"strconv"

	"minebus/mips/internal/isa"
)

// A registerSet has a bit for each general register, and then one for each
// floating-point register. $zero needs none, so its bit stands for hi and lo.
type registerSet uint64

const (
	firstFloat = 32
	s0         = 16
)

const (
	productBit registerSet = 1
	arguments  registerSet = 1<<a0 | 1<<a1 // of the program
	// $at, $k0 and $k1 are not the program's.
	setAtPowerOn registerSet = 1<<at | 3<<26 | 1<<gp | 1<<sp
	// temporaries are $t0 to $t9, $f4 to $f11 and $f16 to $f19.
	temporaries registerSet = 0xff<<8 | 3<<24 | (0xff<<4|0xf<<16)<<firstFloat
	preserved   registerSet = 0xff<<s0 | 1<<sp | 1<<fp
)

// setOf returns the set of the register at a place in registers.r.
func setOf(index uint8) registerSet {
	switch {
	case index >= f0:
		return 1 << (index - f0 + firstFloat)
	case index == hi || index == lo:
		return productBit
	}
	return 1 << index
}

// slotOf returns the place in registers.r of a set's bit.
func slotOf(i int) uint8 {
	switch {
	case i >= firstFloat:
		return uint8(i - firstFloat + f0)
	case i == 0:
		return lo
	}
	return uint8(i)
}

func nameOf(i int) string {
	switch {
	case i >= firstFloat:
		return "f" + strconv.Itoa(i-firstFloat)
	case i == 0:
		return "lo"
	}
	return isa.RegisterNames[i]
}

// A usage is what an instruction's result depends on, and what it sets.
type usage struct {
	word          uint32
	size          uint32 // of its load or store
	loads         bool
	transfers     bool // it may call or return
	reads, writes registerSet
	stored        registerSet // the register that it stores whole
}

var accessSizes = [isa.OpCount]uint32{
	isa.Lb: 1, isa.Lbu: 1, isa.Sb: 1, isa.Lwl: 1, isa.Lwr: 1, isa.Lh: 2, isa.Lhu: 2, isa.Sh: 2,
	isa.Lw: 4, isa.Ll: 4, isa.Sw: 4, isa.Sc: 4, isa.Lwc1: 4, isa.Swc1: 4, isa.Ldc1: 8, isa.Sdc1: 8,
}

const cachedUsages = 1 << 12

// usageOf returns a usage that is good until the next call.
func (c *cpu) usageOf(in *instruction) *usage {
	if in.op == isa.Syscall {
		c.serviceUse = c.serviceUsage()
		return &c.serviceUse
	}
	if c.usages == nil {
		c.usages = new([cachedUsages]usage) // the zero usage is that of the zero word, nop
	}
	use := &c.usages[c.pc/4%cachedUsages]
	if use.word != in.word {
		*use = in.usage()
	}
	return use
}

func (in *instruction) usage() usage {
	reads, writes := in.uses()
	use := usage{word: in.word, size: accessSizes[in.op], reads: registerSet(reads &^ 1), writes: registerSet(writes &^ 1)}
	use.transfers = in.links() || in.op == isa.Jr
	if in.ignoresOperands() {
		use.reads = 0
	}
	switch op := in.op; {
	case op == isa.Mfhi || op == isa.Mflo:
		use.reads |= productBit
	case op >= isa.Mult && op <= isa.Mtlo:
		use.writes |= productBit
	case op == isa.Sw:
		use.stored = 1 << in.rt() &^ productBit
	case op == isa.Swc1 || op == isa.Sdc1:
		use.stored = setOf(in.ft())
		use.reads |= use.stored
	case op == isa.Lwc1 || op == isa.Ldc1:
		use.writes, use.loads = floatSet(in.ft(), op == isa.Ldc1), true
	case op >= isa.Lb && op <= isa.Ll:
		use.loads = true
	case in.links() && op != isa.Jalr:
		use.writes |= 1 << ra
	case op == isa.Mtc1:
		use.writes |= setOf(in.fs())
	case op > isa.Eret:
		in.addFloats(&use)
	}
	return use
}

func (in *instruction) addFloats(use *usage) {
	_, double := precisions(in)
	for _, field := range in.op.Fields() {
		switch field {
		case isa.Fd:
			use.writes |= floatSet(in.fd(), double)
		case isa.Fs:
			use.reads |= setOf(in.fs())
		case isa.Ft:
			use.reads |= setOf(in.ft())
		}
	}
	if (in.op == isa.SubS || in.op == isa.SubD) && in.fs() == in.ft() {
		use.reads = 0
	}
}

func floatSet(index uint8, double bool) registerSet {
	return setOf(index) | setOf(index)<<1*registerSet(bit(double))
}

// ignoresOperands reports whether it is an idiom, such as xor $t0, $t0, $t0,
// whose result is the same whatever the registers hold.
func (in *instruction) ignoresOperands() bool {
	switch in.op {
	case isa.Xor, isa.Sub, isa.Subu, isa.Slt, isa.Sltu, isa.Beq, isa.Bne:
		return in.rs() == in.rt()
	case isa.And, isa.Mul, isa.Mult, isa.Multu:
		return in.rs() == 0 || in.rt() == 0
	case isa.Andi:
		return in.unsigned() == 0
	}
	return false
}

// serviceUsage leaves out the number of a random stream, for which any will do.
func (c *cpu) serviceUsage() usage {
	const number = 3 << firstFloat
	service, first := c.r[v0], registerSet(1)<<c.result()
	second := first << 1
	use := usage{reads: 1<<v0 | (1<<argumentsOf(service)-1)<<a0}
	switch service {
	case 1, 11, 16, 17, 32, 34, 35, 36:
		use.reads |= 1 << a0
	case 2, 3, 57, 58:
		use.reads |= setOf(f12)
	case 6, 7, 43, 44:
		use.writes = number
	case 30, 51:
		use.writes = first | second
	case 41, 42:
		use.reads, use.writes = use.reads&^(1<<a0), first
	case 50:
		use.writes = first
	case 52, 53:
		use.writes = number | second
	case 54:
		use.writes = second
	}
	return use
}
