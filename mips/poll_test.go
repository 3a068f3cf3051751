package mips_test

import (
	"testing"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/minesweeper"
)

// Each loop waits for a click, and leaves its column in $a0.
func TestPollsThroughOtherRegistersAreSensed(t *testing.T) {
	const column = "\nandi $a0, $t9, 0xff"
	for name, wait := range map[string]string{
		"compares":       "seq $t0, $t9, 0\nbeq $t0, 1, wait" + column,
		"zeroes it anew": "bnez $t9, got\nli $t9, 0\nj wait\ngot:" + column,
		"calls":          "jal look\nbeqz $v0, wait" + column,
		"naps between":   "move $s0, $t9\nli $a0, 10\nli $v0, 32\nsyscall\nbeqz $s0, wait" + column,
		"decodes first":  "andi $a0, $t9, 0xff\nsrl $t1, $t9, 8\nandi $t1, $t1, 0xff\nsrl $t0, $t9, 24\nbeqz $t0, wait",
	} {
		t.Run(name, func(t *testing.T) {
			program := "wait: " + wait + "\nli $v0, 1\nsyscall\nli $t9, 0\nj wait\nlook: move $v0, $t9\njr $ra"
			m := consoletest.Boot(t, load.NewCatalogue(plugins...), program, 1)
			consoletest.Settle(t, m, minesweeper.LeftEvent(1, 2), minesweeper.RightEvent(3, 4), minesweeper.LeftEvent(5, 6))
			if got := consoletest.Output(m); got != "246" {
				t.Errorf("it printed the columns %q", got)
			}
		})
	}
}
