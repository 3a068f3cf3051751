package mips_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/debug"
	"minebus/core/load"
	"minebus/core/replay"
)

// bootLines starts a program whose lines are parted by semicolons.
func bootLines(t *testing.T, lines string) *core.Machine {
	path := filepath.Join(t.TempDir(), "p.asm")
	lines = strings.NewReplacer("; ", "\n", "EXIT", "li $v0, 10\nsyscall").Replace(lines)
	if err := os.WriteFile(path, []byte(lines+"\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	return consoletest.Boot(t, load.NewCatalogue(plugins...), path, 1)
}

func findings(m *core.Machine) string {
	var found []string
	for _, v := range m.Violations() {
		found = append(found, fmt.Sprintf("%s %s %d %s", v.Kind, v.Register, v.Line, v.Routine))
	}
	return strings.Join(found, ", ")
}

func TestChecks(t *testing.T) {
	const push, pop = "addi $sp, $sp, -4; sw $ra, ($sp)", "lw $ra, ($sp); addi $sp, $sp, 4; jr $ra"
	for program, want := range map[string]string{
		"main: addi $t0, $t0, 1; blt $t0, 5, main":                                                            "unset t0 1 main",
		"main: mflo $t0; add.s $f0, $f2, $f2":                                                                 "unset lo 1 main, unset f2 2 main",
		"main: li $t0, 1; jal f; move $a0, $t0; EXIT; f: jr $ra":                                              "clobbered t0 3 main",
		"main: jal f; move $t0, $a0; EXIT; f: li $a0, 7; jr $ra":                                              "clobbered a0 2 main",
		"main: jal f; EXIT; f: " + push + "; jal g; " + pop + "; g: li $s1, 1; jr $ra":                        "not_restored s1 10 g",
		"main: jal f; EXIT; f: " + push + "; jal g; " + pop + "; g: addi $sp, $sp, -4; jr $ra":                "not_restored sp 10 g",
		"main: jal f; EXIT; f: jal g; jr $ra; g: jr $ra":                                                      "return_address ra 4 f",
		"main: jal f; EXIT; f: li $ra, 3; jr $ra":                                                             "return_address ra 4 f",
		"main: lw $t0, -8($sp)":                                                                               "unset_memory t0 1 main",
		"main: li $a0, 8; li $v0, 9; syscall; sw $a0, ($v0); lw $t0, ($v0); lw $t1, 4($v0)":                   "unset_memory t1 6 main",
		"main: sw $s0, ($sp); li $s0, 1; lw $s0, ($sp); move $t0, $s0":                                        "unset s0 4 main",
		"main: jal f; EXIT; f: sw $s0, ($sp); li $s0, 1; lw $s0, ($sp); jr $ra":                               "",
		"main: xor $t0, $t0, $t0; move $t1, $t0; move $t1, $t9; move $t1, $a1":                                "",
		"main: li $v0, 30; syscall; li $v0, 43; syscall; mov.s $f2, $f0":                                      "",
		"main: jal f; EXIT; f: j g; g: jr $ra":                                                                "",
		"main: la $ra, back; j f; back: EXIT; f: jr $ra":                                                      "",
		"main: li $v0, 1; syscall":                                                                            "unset a0 2 main",
		"main: li $a0, 1; jal f; EXIT; f: add $v0, $a0, $a1; jr $ra":                                          "unset a1 5 f",
		"main: jal f; EXIT; f: move $t0, $a0; move $t1, $a1; jr $ra":                                          "",
		"main: move $s7, $ra; jal f; move $ra, $s7; EXIT; f: move $t0, $s0; li $s0, 1; move $s0, $t0; jr $ra": "",
		"main: move $t0, $s0; addi $t0, $t0, 1; move $s0, $t0":                                                "unset s0 1 main",
		"main: sw $s0, x; li $s0, 1; lw $s0, x; sw $s1, x; .data; x: .word 0":                                 "unset s1 4 main",
		"main: li $a0, 8; li $v0, 9; syscall; lw $t0, 8($v0); lw $t1, 4096($v0)":                              "unset_memory t0 4 main",
		"main: lw $t0, 8($sp)": "unset_memory t0 1 main",
		"main: jal f; EXIT; done:; f:; f_loop: move $v0, $t0; jr $ra": "unset t0 6 f",
		"main: move $t0, $s7 # check: ignore":                         "",
		"main: teq $0, $0; EXIT; .ktext 0x80000180; move $k1, $t5; mfc0 $k0, $14; addi $k0, $k0, 4; mtc0 $k0, $14; eret; .text": "",
	} {
		checked, plain := bootLines(t, program), bootLines(t, program)
		checked.Check(true)
		checked.Run(core.ToCount(5000))
		plain.Run(core.ToCount(5000))
		if got := findings(checked); got != want {
			t.Errorf("%s\nfinds %q, want %q", program, got, want)
		}
		if differences := checked.Digest().Differences(plain.Digest()); differences != nil || checked.Work() != plain.Work() {
			t.Errorf("%s\nruns differently when checked: %v", program, differences)
		}
	}
}

// A run of one instruction never enters the fast loop, so stepping is the reference.
func TestChecksFindTheSameRunningAsStepping(t *testing.T) {
	const length = 3000
	slips := []string{
		"li $t0, 1", "addu $t1, $t0, $a0", "addiu $a0, $a0, 1", "addiu $s1, $s1, 1", "mult $t0, $t1", "mflo $t2",
		"sw $s0, -4($sp)", "lw $s0, -4($sp)", "sb $t0, -9($sp)", "lw $t1, -12($sp)", "lh $t2, -16($sp)",
		"s.d $f4, -28($sp)", "l.d $f4, -28($sp)", "addiu $sp, $sp, -8", "addiu $sp, $sp, 8", "move $t3, $ra", "move $ra, $t3",
	}
	random := rand.New(rand.NewPCG(1, 2))
	some := func() string {
		lines := make([]string, 4)
		for i := range lines {
			lines[i] = slips[random.IntN(len(slips))]
		}
		return strings.Join(lines, "; ")
	}
	for range 60 {
		program := fmt.Sprintf("main: %s; jal f; %s; addiu $s7, $s7, 1; j main; f: move $s6, $ra; %s; jal g; move $ra, $s6; jr $ra; g: %s; jr $ra", some(), some(), some(), some())
		running, stepping := bootLines(t, program), bootLines(t, program)
		running.Check(true)
		stepping.Check(true)
		running.Run(core.ToCount(length))
		for count := range uint64(length) {
			stepping.Run(core.ToCount(count + 1))
		}
		if got, want := running.Violations(), stepping.Violations(); len(want) == 0 || !slices.Equal(got, want) {
			t.Errorf("%s\nfinds %v, want %v", program, got, want)
		}
		if differences := running.Digest().Differences(stepping.Digest()); differences != nil {
			t.Errorf("%s\nruns differently from its steps: %v", program, differences)
		}
	}
}

func TestBenchmarksKeepTheConvention(t *testing.T) {
	paths, _ := filepath.Glob("testdata/bench/*.asm")
	for _, path := range paths {
		m := consoletest.Boot(t, load.NewCatalogue(plugins...), path, 1)
		m.Check(true)
		consoletest.Settle(t, m)
		if err := m.Send(consoletest.Type("1\n")); err != nil {
			t.Fatal(err)
		}
		if m.Run(core.ToCount(1 << 21)); findings(m) != "" || m.Count() < 1000 {
			t.Errorf("%s, in %d instructions: %s", path, m.Count(), findings(m))
		}
	}
}

func debugLines(t *testing.T, lines string) (*debug.Debugger, *replay.Timeline) {
	timeline := replay.Record(bootLines(t, lines), replay.Person, true)
	d, err := debug.New(timeline)
	if err != nil {
		t.Fatal(err)
	}
	return d, timeline
}

func TestDebuggerChecksThePastAndAcrossStepsBack(t *testing.T) {
	d, timeline := debugLines(t, "main: move $t0, $s0; li $t1, 1; move $t2, $t1; move $t2, $s1; EXIT")
	timeline.Run(core.ToCount(2))
	d.BeginChecks()
	timeline.Run(core.ToCount(3))
	d.Back()
	timeline.Run(core.ToCount(5))
	if got := findings(timeline.Machine()); got != "unset s0 1 main, unset s1 4 main" {
		t.Errorf("finds %q", got)
	}
}

func TestStepsBackRetraceEveryState(t *testing.T) {
	d, timeline := debugLines(t, "loop: addiu $t0, $t0, 3; sw $t0, ($gp); j loop")
	d.BeginChecks()
	var digests []core.Digest
	for count := range uint64(2500) {
		digests = append(digests, timeline.Machine().Digest())
		timeline.Run(core.ToCount(count + 1))
	}
	for count, want := range slices.Backward(digests) {
		d.Back()
		if differences := timeline.Machine().Digest().Differences(want); differences != nil {
			t.Fatalf("back at instruction %d: %v", count, differences)
		}
	}
}

func TestBreakpointConditions(t *testing.T) {
	const program = ".data; n: .word 0; .text; loop: addi $t0, $t0, 1; sw $t0, n; blt $t0, 9, loop; wait: b wait"
	for condition, want := range map[string][]uint32{
		"$t0 == 5": {5}, "[n] > 6 && !($t0 & 1)": {8}, "byte[n+4-4] == 2 || -$t0*2 == -6": {2, 3}, "$t0 < -1": nil,
		"t0 % 4 == 3": {3, 7}, "$t0 / 3 ^ 1 == 3 && $t0 / 0": {6, 7, 8},
	} {
		d, timeline := debugLines(t, program)
		if err := d.Break("loop if " + condition); err != nil {
			t.Fatal(err)
		}
		var stops []uint32
		for d.Continue(); timeline.Run(core.ToCount(100)) == core.Paused; d.Continue() {
			stops = append(stops, consoletest.Register(t, timeline.Machine(), "t0"))
		}
		for d.ContinueBack(); d.Searching(); {
			d.Search(1 << 20)
		}
		last := consoletest.Register(t, timeline.Machine(), "t0")
		if !slices.Equal(stops, want) || last != slices.Max(append(want, 0)) {
			t.Errorf("%s stops at %v, and backwards at %d; want %v", condition, stops, last, want)
		}
	}
	d, timeline := debugLines(t, program)
	for condition, want := range map[string]string{"": "needs a", "$t0 = 5": "==", "$tt": "no register", "[n": "lacks", "m": "no label", "== 5": "quotes", "1 2": "operator", "n == 5": `word there is \[n\]`} {
		if err := d.Break("wait if " + condition); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%q gives %v, want %s", condition, err, want)
		}
	}
	if err := d.Break("wait if [n] == 0"); err != nil {
		t.Fatal(err)
	}
	if timeline.Run(core.ToCount(1 << 24)); timeline.Machine().Work() > 1<<16 {
		t.Errorf("a false condition had %d instructions of an idle loop executed", timeline.Machine().Work())
	}
}
