package mips_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
)

// randomPolling writes a program that cannot fault, and mixes $t9 into everything.
func randomPolling(random *rand.Rand) string {
	lines := []string{
		"addiu $t9, $t9, -1", "andi $t9, $t9, 3", "li $t9, 0", "li $t9, 3", "move $t0, $t9", "xori $t1, $t1, 1", "nop",
		"beqz $t9, L", "bnez $t9, L", "bgtz $t9, L", "beqz $t0, L", "beqz $t1, L", "j L", "jal L", "jr $ra",
	}
	length := 3 + random.IntN(14)
	source := "jal L0\nnop\n"
	for i := range length {
		line := strings.Replace(lines[random.IntN(len(lines))], "L", fmt.Sprint("L", random.IntN(length)), 1)
		if strings.ContainsAny(line[:1], "bj") && random.IntN(8) > 0 {
			line += "\n" + lines[random.IntN(7)] // seldom a branch in a slot
		}
		source += fmt.Sprintf("L%d: %s\n", i, line)
	}
	return source + "j L0\nnop\n"
}

// pollsSensed returns the counts at which the program began to poll.
func pollsSensed(t *testing.T, c *load.Catalogue, source string, slots bool, stride uint64) (counts []uint64) {
	config := consoletest.Config(t, c, source, 1)
	config.Program.DelaySlots = slots
	m, err := c.NewMachine(config)
	if err != nil {
		t.Fatal(err)
	}
	poll, err := m.Poll("t9", func() { counts = append(counts, m.Count()) })
	if err != nil {
		t.Fatal(err)
	}
	for tick := stride; tick <= 600; tick += stride {
		m.Run(core.ToClock(tick))
		if tick%200 == 0 {
			poll.Set(uint32(tick / 200 % 2))
		}
	}
	return counts
}

// Stepping notes every write, and a program with a handler keeps every look.
func TestShortcutsSenseTheSamePolls(t *testing.T) {
	c, random, polled := load.NewCatalogue(plugins...), rand.New(rand.NewPCG(3, 4)), 0
	for range 600 {
		source, slots := randomPolling(random), random.IntN(3) == 0
		got, want := pollsSensed(t, c, source, slots, 200), pollsSensed(t, c, source+skipFaults, slots, 1)
		if !slices.Equal(got, want) {
			t.Fatalf("polls began at %v, want %v, with delay slots %v:\n%s", got, want, slots, source)
		}
		polled += min(len(want), 1)
	}
	if polled < 40 {
		t.Errorf("only %d programs polled", polled)
	}
}
