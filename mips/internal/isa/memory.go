package isa

// The default memory map of MARS. A limit is the first address past its area, except
// StackLimit, which is the lowest address of the stack.
const (
	TextBase        = 0x00400000
	TextLimit       = TextBase + 4<<20
	ExternBase      = 0x10000000
	GlobalPointer   = 0x10008000
	DataBase        = 0x10010000
	HeapBase        = 0x10040000
	DataLimit       = 0x10400000
	StackLimit      = 0x7fbffffd
	StackPointer    = 0x7fffeffc
	KernelTextBase  = 0x80000000
	KernelTextLimit = KernelTextBase + 4<<20
	HandlerAddress  = 0x80000180
	KernelDataBase  = 0x90000000
	KernelDataLimit = KernelDataBase + 4<<20
	DeviceBase      = 0xffff0000
)

// RegisterNames holds the name of each general register, without the "$".
var RegisterNames = [32]string{
	"zero", "at", "v0", "v1", "a0", "a1", "a2", "a3",
	"t0", "t1", "t2", "t3", "t4", "t5", "t6", "t7",
	"s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7",
	"t8", "t9", "k0", "k1", "gp", "sp", "fp", "ra",
}
