package mutation_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// solutions are right games that share no code.
var solutions = []string{"../../../mips/programs/minesweeper_game.asm", "../testdata/student.asm"}

var (
	include  = regexp.MustCompile(`^\.include "(.*)"$`)
	label    = regexp.MustCompile(`^\w+: ?`)
	number   = regexp.MustCompile(`\b(0x[0-9a-f]+|\d+)\b`)
	register = regexp.MustCompile(`\$[astv]\d`)
)

// confusions gives, for an instruction, others that a student might write in its place.
var confusions = map[string][]string{
	"beq": {"bne", "bge"}, "bne": {"beq", "blt", "bgt"}, "beqz": {"bnez"}, "bnez": {"beqz"},
	"blt": {"ble"}, "bgt": {"bge"}, "bge": {"bgt"}, "bltz": {"blez"}, "bgtz": {"bgez"},
	"add": {"sub"}, "addu": {"subu"}, "subu": {"addu"}, "mul": {"add"}, "seq": {"sne", "sge"},
	"andi": {"ori"}, "ori": {"andi"}, "xori": {"ori"}, "srl": {"sll"}, "sll": {"srl"},
	"mflo": {"mfhi"}, "mfhi": {"mflo"}, "lw": {"lb"}, "sw": {"sb"}, "jal": {"j"},
}

// readLines returns the lines of a program and its includes, without comments or spare spaces.
func readLines(t *testing.T, path string) []string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.Join(strings.Fields(line), " ")
		if name := include.FindStringSubmatch(line); name != nil {
			lines = append(lines, readLines(t, filepath.Join(filepath.Dir(path), name[1]))...)
		} else if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// slips returns what an instruction can be changed to: nothing, a similar
// instruction, or itself with a number or a register off by one.
func slips(instruction string) []string {
	changed := []string{"nop"}
	name, operands, _ := strings.Cut(instruction, " ")
	for _, other := range confusions[name] {
		changed = append(changed, other+" "+operands)
	}
	for _, at := range number.FindAllStringIndex(instruction, -1) {
		if n, err := strconv.ParseInt(instruction[at[0]:at[1]], 0, 64); err == nil {
			for _, step := range []int64{-1, 1} {
				changed = append(changed, instruction[:at[0]]+strconv.FormatInt(n+step, 10)+instruction[at[1]:])
			}
		}
	}
	for _, at := range register.FindAllStringIndex(instruction, -1) {
		other := []byte(instruction)
		other[at[1]-1] ^= 1 // $t0 and $t1 trade places, as do $t2 and $t3.
		changed = append(changed, string(other))
	}
	return changed
}

// A mutant is a solution with one line changed.
type mutant struct{ change, source string }

// mutantsOf returns every mutant of a program, in an order that the seed decides.
// Some may not assemble.
func mutantsOf(lines []string, seed uint64) []mutant {
	var mutants []mutant
	place, offset := "start", 0
	for i, line := range lines {
		prefix := label.FindString(line)
		if offset++; prefix != "" {
			place, offset = strings.TrimRight(prefix, ": "), 0
		}
		instruction := line[len(prefix):]
		if instruction == "" || instruction[0] == '.' {
			continue
		}
		for _, slip := range slips(instruction) {
			mutants = append(mutants, mutant{
				change: fmt.Sprintf("%s+%d: %s => %s", place, offset, instruction, slip),
				source: strings.Join(slices.Concat(lines[:i], []string{prefix + slip}, lines[i+1:]), "\n"),
			})
		}
	}
	rand.New(rand.NewPCG(seed, 0)).Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants
}
