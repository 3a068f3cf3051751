package luadevice

import (
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

// startWaiting runs a program beside a button that writes $t9, and presses that.
// The program leaves what it got in $s0.
func startWaiting(t *testing.T, wait string, value int) *core.Machine {
	t.Helper()
	const button = `return { name = "button", polls = { t9 = true },
		events = { press = function(_, value) machine:set_register("t9", value) end } }`
	const rest = `
		li $v0, 10
		syscall
	redraw: li $t0, 0
	cell: sb $zero, 0x10010000($t0)
		addi $t0, $t0, 1
		blt $t0, 900, cell
		jr $ra`
	m := consoletest.Start(t, catalogue, configWith(t, wait+rest, button))
	if err := m.Send(core.NewEvent("button", "press", value)); err != nil {
		t.Fatal(err)
	}
	m.Run(core.UntilInput(2_000_000))
	return m
}

func TestAnIdleLoopGetsInputAtItsFirstRead(t *testing.T) {
	for name, wait := range map[string]string{
		"redraws":            "top: jal redraw\nbeqz $t9, top\nmove $s0, $t9",
		"sleeps":             "top: jal redraw\nli $a0, 20\nli $v0, 32\nsyscall\nbeqz $t9, top\nmove $s0, $t9",
		"copies first":       "top: move $s0, $t9\njal redraw\nbeqz $s0, top",
		"copies and clears":  "top: move $s0, $t9\nli $t9, 0\nbusy: bnez $t8, busy\nbeqz $s0, top",
		"takes it apart":     "top: jal redraw\nandi $s0, $t9, 255\nbeqz $t9, top",
		"reads, then clears": "top: move $s0, $t9\njal redraw\nmove $s1, $t9\nli $t9, 0\nbeqz $s1, top",
	} {
		m := startWaiting(t, wait, 16)
		if got, _ := m.Processor().Register("s0"); m.Halted() == nil || got != 16 {
			t.Errorf("a loop that %s got %d, and its end is %v", name, got, m.Halted())
		}
	}
}

func TestAnIdleLoopThatDoesNotWaitGetsNoInput(t *testing.T) {
	for name, wait := range map[string]string{
		"never reads it": "top: jal redraw\nj top",
		"counts in it":   "top: li $t9, 0\nup: addi $t9, $t9, 1\nblt $t9, 9, up\nj top",
	} {
		if m := startWaiting(t, wait, 16); !m.HasQueued("button") {
			t.Errorf("a loop that %s was given the event", name)
		}
	}
}
