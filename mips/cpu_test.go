package mips_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/mips/internal/isa"
)

// skipFaults is a handler that goes on after the instruction, so that random
// programs run for long.
const skipFaults = `.ktext 0x80000180
	mfc0 $k0, $14
	addiu $k0, $k0, 4
	mtc0 $k0, $14
	eret
`

func randomWord(random *rand.Rand, index, length int) uint32 {
	op := isa.Op(1 + random.IntN(int(isa.OpCount)-1))
	if random.IntN(4) > 0 {
		op = isa.Op(1 + random.IntN(int(isa.Jr)))
	}
	if random.IntN(4) == 0 {
		op = isa.Mfc1 + isa.Op(random.IntN(int(isa.OpCount-isa.Mfc1)))
	}
	if random.IntN(6) == 0 {
		return 0 // a nop, as in most delay slots
	}
	registers := []uint32{0, 2, 4, 8, 9, 25, 28, 29, 31}
	word := op.Bits()
	for _, field := range op.Fields() {
		value := random.Uint32()
		switch field {
		case isa.Rd, isa.Rt:
			value = registers[random.IntN(6)]
		case isa.Rs:
			value = registers[random.IntN(len(registers))]
		case isa.Fd, isa.Fs, isa.Ft:
			value = value%4*2 + uint32(random.IntN(16)/15)
		case isa.Offset:
			word, value = word|isa.Rs.Place(28+value%2), uint32(random.IntN(9)<<random.IntN(4)-8)
		case isa.Branch:
			value = uint32(random.IntN(length) - index - 1)
		case isa.Jump:
			value = isa.TextBase/4 + uint32(random.IntN(length))
		}
		word |= field.Place(value)
	}
	return word
}

// agree runs words in one go and an instruction at a time, which never enters the fast loop.
func agree(t *testing.T, c *load.Catalogue, config core.Config, code []byte) {
	const ticks = 400
	program := *config.Program
	program.Segments = append([]core.Segment{{Address: isa.TextBase, Bytes: code, Code: true}}, program.Segments[1:]...)
	config.Program = &program
	fast, err := c.NewMachine(config)
	if err != nil {
		t.Fatal(err)
	}
	slow, _ := c.NewMachine(config)
	fast.Run(core.ToClock(ticks))
	for tick := range uint64(ticks) {
		slow.Run(core.ToClock(tick + 1))
	}
	differences := fast.Digest().Differences(slow.Digest())
	if fastCalls, slowCalls := calls(fast), calls(slow); differences != nil || fastCalls != slowCalls {
		var listing strings.Builder
		for at := 0; at+4 <= len(code); at += 4 {
			fmt.Fprintln(&listing, isa.Disassemble(binary.LittleEndian.Uint32(code[at:]), isa.TextBase+uint32(at)))
		}
		t.Fatalf("the fast loop and stepping differ in %v, with calls %s and %s:\n%s", differences, fastCalls, slowCalls, &listing)
	}
}

func calls(m *core.Machine) string { return fmt.Sprint(m.Processor().(core.Debuggable).Calls()) }

func TestFastLoopAgreesWithStepping(t *testing.T) {
	c, random := load.NewCatalogue(plugins...), rand.New(rand.NewPCG(1, 2))
	config := consoletest.Config(t, c, "nop\n"+skipFaults, 1)
	// These give floats something to work on, and jumps somewhere to go.
	var starts [][]byte
	for _, n := range []int{0, 5, -7, 1<<31 - 1} {
		source := fmt.Sprintf(`li $t0, %d
			mtc1 $t0, $f0
			cvt.d.w $f2, $f0
			cvt.s.w $f0, $f0
			lui $t0, 0xc004
			mtc1 $t0, $f5
			lui $t0, 0x4020
			mtc1 $t0, $f6
			li $t1, 0x400060
			sw $t0, ($gp)
			sw $t0, ($sp)`, n)
		starts = append(starts, consoletest.Config(t, c, source, 1).Program.Segments[0].Bytes)
	}
	for range 3000 {
		const length = 64
		code := slices.Clone(starts[random.IntN(len(starts))])
		for i := len(code) / 4; i < length; i++ {
			code = binary.LittleEndian.AppendUint32(code, randomWord(random, i, length))
		}
		config.Unattended, config.Program.DelaySlots = random.IntN(2) == 0, random.IntN(3) == 0
		agree(t, c, config, code)
	}
}

func FuzzRandomWords(f *testing.F) {
	c := load.NewCatalogue(plugins...)
	config := consoletest.Config(f, c, "nop\n"+skipFaults, 1)
	f.Add(consoletest.Assemble(f, c, "minesweeper_init").Segments[0].Bytes)
	f.Add([]byte("\xff\xff\xff\xff\x0c\x00\x00\x00"))
	f.Fuzz(func(t *testing.T, code []byte) { agree(t, c, config, code) })
}

func TestProcessorKeepsTheDeviceRules(t *testing.T) {
	const program = `.data
	ask: .asciiz "number"
	.text
	again:	la $a0, ask
		li $v0, 51
		syscall
		move $s0, $a0
		li $a0, 4
		li $v0, 9
		syscall
		move $s1, $v0
		li $a0, 3
		li $v0, 41
		syscall
		sw $a0, ($s1)
		mtc1 $s0, $f2
		cvt.d.w $f4, $f2
		li $a0, 1
		li $v0, 32
		syscall
		j again
	`
	c := load.NewCatalogue(plugins...)
	devicetest.Check(t, devicetest.Subject{
		Boot: func() *core.Machine { return consoletest.Boot(t, c, program, 5) },
		Event: func(random *rand.Rand, _ *core.Machine) core.Event {
			return consoletest.Type(fmt.Sprintln(random.IntN(100)))
		},
	})
}

func TestIdleLoopsAreSkippedExactly(t *testing.T) {
	for name, program := range map[string]string{
		"jump":  "stay: j stay",
		"sleep": "stay: li $a0, 3\n li $v0, 32\n syscall\n j stay",
		"calls": "stay: li $a0, 1\n jal f\n li $a0, 2\n jal f\n j stay\n f: sw $a0, -4($sp)\n jr $ra",
		"delay": "stay: li $t0, 3000\n wait: subi $t0, $t0, 1\n bnez $t0, wait\n j stay",
	} {
		t.Run(name, func(t *testing.T) {
			m := consoletest.Boot(t, load.NewCatalogue(plugins...), program, 1)
			const aYear = 365 * 24 * 3600 * core.DefaultRate
			limit := core.ToClock(aYear)
			limit.Work = 1 << 29
			if stop := m.Run(limit); stop != core.Reached || m.Clock() != aYear {
				t.Fatalf("stopped with %v at tick %d", stop, m.Clock())
			}
			if name != "sleep" && m.Count() != aYear {
				t.Errorf("count %d, want one instruction a tick", m.Count())
			}
		})
	}
}
