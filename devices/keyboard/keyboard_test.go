package keyboard

import (
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, Plugin)

// Each of these echoes keys, in one of the ways that games read them.
var echoes = map[string]string{
	"waits for ready": `lui $s0, 0xffff
		wait: lw $t0, 0($s0)
		beqz $t0, wait
		lw $t1, 4($s0)
		lw $t1, 4($s0)
		sw $t1, 12($s0)
		j wait`,
	"reads only the data, and clears both late": `lui $s0, 0xffff
		frame: lbu $t1, 4($s0)
		li $a0, 20
		li $v0, 32
		syscall
		beqz $t1, frame
		sw $zero, 0($s0)
		sw $zero, 4($s0)
		sb $t1, 12($s0)
		j frame`,
	"takes interrupts": `lui $s0, 0xffff
		li $t0, 2
		sw $t0, 0($s0)
		stay: j stay
		.ktext 0x80000180
		mfc0 $k0, $13
		bne $k0, 0x100, back
		lw $k0, 4($s0)
		sw $k0, 12($s0)
		back: eret`,
}

func TestNoKeyIsLostOrRepeated(t *testing.T) {
	for name, program := range echoes {
		m := consoletest.Boot(t, catalogue, program, 1)
		consoletest.Settle(t, m)
		consoletest.Settle(t, m, core.NewEvent("keyboard", "type", "aabq"), core.NewEvent("keyboard", "press", "space"), core.NewEvent("keyboard", "press", "z"))
		m.Run(core.ToClock(m.Clock() + core.DefaultRate))
		if got := consoletest.Output(m); got != "aabq z" {
			t.Errorf("a program that %s echoed %q", name, got)
		}
	}
}

func TestKeepsTheDeviceRules(t *testing.T) {
	for _, program := range echoes {
		devicetest.Check(t, devicetest.Subject{
			Boot: func() *core.Machine { return consoletest.Boot(t, catalogue, program, 1) },
			Event: func(random *rand.Rand, _ *core.Machine) core.Event {
				return core.NewEvent("keyboard", "type", "wasd"[random.IntN(4):])
			},
			Steps: 12, Gap: 60_000,
		})
	}
}

func TestTheTransmitterInterruptsAfterACharacter(t *testing.T) {
	m := consoletest.Boot(t, catalogue, `lui $s0, 0xffff
		li $t0, 2
		sw $t0, 8($s0)
		li $t0, 'x'
		sw $t0, 12($s0)
		stay: j stay
		.ktext 0x80000180
		mfc0 $s1, $13
		eret`, 1)
	consoletest.Settle(t, m)
	if cause := consoletest.Register(t, m, "s1"); cause != 0x200 || consoletest.Output(m) != "x" {
		t.Errorf("cause %#x, output %q", cause, consoletest.Output(m))
	}
}

// slowGame echoes at most ten keys a second, and keeps a flag in $t9.
const slowGame = `lui $s0, 0xffff
	frame: bnez $t9, over
	li $a0, 100
	li $v0, 32
	syscall
	lw $t0, 0($s0)
	beqz $t0, frame
	lw $t1, 4($s0)
	sw $t1, 12($s0)
	j frame
	over:`

func TestAHeldKeyBuildsNoBacklog(t *testing.T) {
	for _, c := range []struct {
		gap  time.Duration
		want int
	}{{25 * time.Millisecond, 11}, {0, 40}, {150 * time.Millisecond, 40}} {
		m := consoletest.Boot(t, catalogue, slowGame, 1)
		wait := func(d time.Duration) { m.Run(core.ToClock(m.Clock() + m.Ticks(d))) }
		wait(time.Second + 10*time.Millisecond)
		canvas := &core.Canvas{}
		consoletest.Device[*device](t, m, name).Draw(canvas)
		for range 40 {
			if event := canvas.Typing("w").Event; event.Verb != "" {
				if err := m.Send(event); err != nil {
					t.Fatal(err)
				}
			}
			wait(c.gap)
		}
		wait(time.Minute)
		if got := strings.Count(consoletest.Output(m), "w"); got != c.want {
			t.Errorf("of 40 keys %v apart the program got %d, want %d", c.gap, got, c.want)
		}
	}
}

func TestAFlagInT9DoesNotBringUpTheMinesweeperBoard(t *testing.T) {
	m := consoletest.Boot(t, catalogue, slowGame, 1)
	m.Run(core.ToClock(10 * core.DefaultRate))
	if consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name).InUse() {
		t.Error("the board is in use")
	}
}
