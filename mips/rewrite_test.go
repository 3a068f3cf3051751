package mips_test

import (
	"encoding/binary"
	"fmt"
	"math/rand/v2"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/mips/internal/isa"
)

// TestRewrittenCodeRewinds jumps between snapshots of a program that changes one
// instruction and grows at its end.
func TestRewrittenCodeRewinds(t *testing.T) {
	const program = `la $t2, tail
	again:	lw $t1, sum
		addi $t1, $t1, 1
		sw $t1, sum
	sum:	addi $s0, $s0, 0
		lw $t3, back
		sw $t1, ($t2)
		sw $t3, 4($t2)
		addi $t2, $t2, 4
		j tail
	back:	j again
	tail:`
	const stride, count = 37, 30
	c, random := load.NewCatalogue(plugins...), rand.New(rand.NewPCG(3, 4))
	config := consoletest.Config(t, c, program, 1)
	config.Program.SelfModifying = true
	m := consoletest.Start(t, c, config)
	describe := func() string {
		state := fmt.Sprint(m.Digest())
		for address := uint32(isa.TextBase); address < isa.TextBase+400; address += 4 {
			word, _, present := m.Processor().(core.Debuggable).Disassemble(address)
			state += fmt.Sprint(word, present)
		}
		return state
	}
	var snapshots []*core.Snapshot
	var states []string
	for range count {
		snapshots, states = append(snapshots, m.Snapshot()), append(states, describe())
		m.Run(core.ToCount(m.Count() + stride))
	}
	if m.Halted() != nil || consoletest.Register(t, m, "s0") < 1000 {
		t.Fatalf("halted with %v, and $s0 is %d", m.Halted(), consoletest.Register(t, m, "s0"))
	}
	for range 100 {
		i := random.IntN(count - 1)
		m.Restore(snapshots[i])
		restored := describe()
		m.Run(core.ToCount(m.Count() + stride))
		if restored != states[i] || describe() != states[i+1] {
			t.Fatalf("the machine differs at or after snapshot %d", i)
		}
	}
}

func TestFastLoopSeesRewrittenCode(t *testing.T) {
	c, random := load.NewCatalogue(plugins...), rand.New(rand.NewPCG(5, 6))
	config := consoletest.Config(t, c, "nop\n"+skipFaults, 1)
	config.Program.SelfModifying = true
	const length, base, carrier = 48, 26, 25 // the last two are registers
	pointAtText := isa.Lui.Bits() | isa.Rt.Place(base) | isa.TextBase>>16
	move := func(op isa.Op) uint32 {
		return op.Bits() | isa.Rs.Place(base) | isa.Rt.Place(carrier) | 4*uint32(random.IntN(length+4))
	}
	for range 500 {
		var code []byte
		for i := 0; i < length; i = len(code) / 4 {
			words := []uint32{randomWord(random, i, length)}
			if random.IntN(6) == 0 {
				words = []uint32{pointAtText, move(isa.Lw), move(isa.Sw)}
			}
			code, _ = binary.Append(code, binary.LittleEndian, words)
		}
		config.Unattended, config.Program.DelaySlots = random.IntN(2) == 0, random.IntN(4) == 0
		agree(t, c, config, code)
	}
}
