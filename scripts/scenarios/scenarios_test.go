package scenarios_test

import (
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"minebus/core/cli"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts"
)

const (
	gameName = "minesweeper_game"
	initName = "minesweeper_init"

	oneWorker = "--jobs=1" // The tests themselves keep the cores busy.
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"minebus": func() {
		os.Exit(cli.Main(mips.Plugin, console.Plugin, minesweeper.Plugin, scripts.Plugin))
	}})
}

type sheet struct {
	Points, Possible float64
	Tests            []struct {
		Name, Group, Message string
		Passed               bool
	}
}

// mark runs a whole scenario, unless the flags choose some of its tests.
func mark(t testing.TB, scenario, program string, flags ...string) sheet {
	t.Helper()
	var stderr bytes.Buffer
	command := exec.CommandContext(t.Context(), "minebus", append([]string{"test", scenario, program, "--json"}, flags...)...)
	command.Stderr = &stderr
	out, _ := command.Output() // The status only repeats the marks.
	var s sheet
	if err := json.Unmarshal(out, &s); err != nil || s.Possible != 100 && !slices.Contains(flags, "--only") {
		t.Fatalf("no marks out of 100: %v\n%s%s", err, out, &stderr)
	}
	return s
}

// expectLosses checks that marks were lost in exactly these groups.
func (s sheet) expectLosses(t testing.TB, groups ...string) {
	t.Helper()
	var lost []string
	for _, test := range s.Tests {
		if test.Passed {
			continue
		}
		lost = append(lost, test.Group)
		if !slices.Contains(groups, test.Group) {
			t.Errorf("%s: %q should have passed: %s", test.Group, test.Name, test.Message)
		}
	}
	for _, group := range groups {
		if !slices.Contains(lost, group) {
			t.Errorf("no marks were lost in %s", group)
		}
	}
}

var (
	include = regexp.MustCompile(`(?m)^\.include "(.*)"$`)
	comment = regexp.MustCompile(`#.*`)
	spaces  = regexp.MustCompile(`[ \t]+`)
	breaks  = regexp.MustCompile(`\s*\n\s*`)
)

// source returns a program as one text without comments, where "; " ends each line.
func source(t testing.TB, name string) string {
	t.Helper()
	read := func(name string) string {
		text, err := fs.ReadFile(os.DirFS("../../mips/programs"), name)
		if err != nil {
			text, err = os.ReadFile(filepath.Join("testdata", name))
		}
		if err != nil {
			t.Fatal(err)
		}
		return strings.ReplaceAll(string(text), "\r", "")
	}
	text := include.ReplaceAllStringFunc(read(name+".asm"), func(line string) string {
		return read(include.FindStringSubmatch(line)[1])
	})
	return breaks.ReplaceAllString(spaces.ReplaceAllString(comment.ReplaceAllString(text, ""), " "), "; ")
}

// edited writes a program with each edit, "old => new", made in the one place where it fits.
func edited(t testing.TB, name string, edits ...string) string {
	t.Helper()
	text := source(t, name)
	for _, edit := range edits {
		before, after, _ := strings.Cut(edit, " => ")
		if n := strings.Count(text, before); n != 1 {
			t.Fatalf("%s has %q %d times", name, before, n)
		}
		text = strings.Replace(text, before, after, 1)
	}
	path := filepath.Join(t.TempDir(), "program.asm")
	if err := os.WriteFile(path, []byte(strings.ReplaceAll(text, "; ", "\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOurProgramsGetFullMarks(t *testing.T) {
	t.Parallel()
	for _, name := range []string{gameName, initName} {
		mark(t, name, name, oneWorker).expectLosses(t)
	}
}

func TestMinesLaidAtTheFirstClickCostOnlyPartOne(t *testing.T) {
	if testing.Short() {
		t.Skip("finding the mines by losing is slow")
	}
	t.Parallel()
	mark(t, gameName, "minesweeper", oneWorker).expectLosses(t, "Part I")
}

func TestASlipCostsTheTestsThatSeeIt(t *testing.T) {
	t.Parallel()
	const noDiagonals = "bltz $t0, next => lw $t4, 8($sp); la $t5, open; bne $t4, $t5, fine; " +
		"lw $t4, 12($sp); andi $t4, $t4, 1; beqz $t4, next; fine: bltz $t0, next"
	for _, c := range []struct {
		name, scenario, program, only string
		cost                          float64
		edits                         []string
	}{
		{"no diagonals in floods and chords", gameName, student, "flood", 20.5, edits(noDiagonals)},
		{"no flood", gameName, student, "Part III", 30, edits("beq $t1, 9, around => nop")},
		{"an endless flood costs only the chord that floods", gameName, student, "Part IV", 2, edits("lb $t1, ($t0); bnez $t1, back => lb $t1, ($t0); beq $t1, 12, back")},
		{"a chord misses a direction", gameName, student, "Part IV", 15, edits(
			"bltz $t0, next => " + chording + "; lw $t4, 12($sp); beq $t4, 5, next; fine: bltz $t0, next")},
		{"flags on the top row are not counted", gameName, student, "Part IV", 8.5, skips(countingFlags, 8, upperRight, row, 0)},
		{"no status when a flag is taken off", gameName, student, "Part V", 2.5, edits(
			"flip: xori $s6, $s6, 12; sb $s6, ($t0); j report => flip: xori $s6, $s6, 12; sb $s6, ($t0); beqz $s6, idle; j report")},
		{"other words for the status and the win", gameName, student, "Part V", 1, edits("number of open cells: => Opened ", "YOU WIN => You won")},
		{"numbers miss a direction", initName, initName, "Numbers", 40, numbersShort},
		{"short click lines", initName, initName, "Click lines", 2, edits(`"Left-Click at row " => "L "`, `"Nothing" => "N"`)},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			if s := mark(t, c.scenario, edited(t, c.program, c.edits...), oneWorker, "--only", c.only); s.Possible-s.Points != c.cost {
				t.Errorf("it should lose %v: %+v", c.cost, s)
			}
		})
	}
}

func TestABoardThatNeverClosesCannotBePlayed(t *testing.T) {
	t.Parallel()
	s := mark(t, gameName, initName, oneWorker, "--only", "Part IV")
	if s.Points != 0 || !strings.Contains(s.Tests[0].Message, "leaves every cell open") {
		t.Errorf("it should earn nothing, and be told why: %+v", s)
	}
}

func TestTheSeedChangesTheExampleButNotTheMark(t *testing.T) {
	t.Parallel()
	const test = "a left click opens a number"
	rare := edited(t, student, "beq $t1, 10, boom => beq $t1, 10, boom; beq $t1, 5, back") // few boards have a 5
	common := edited(t, student, "beq $t1, 10, boom => beq $t1, 10, boom; beq $t1, 1, back")
	marks, examples := map[float64]bool{}, map[string]bool{}
	seeds := []string{"1", "2", "3", "4", "5", "6"}
	for _, seed := range seeds {
		marks[mark(t, gameName, rare, oneWorker, "--only", test, "--seed", seed).Points] = true
		examples[mark(t, gameName, common, oneWorker, "--only", test, "--seed", seed).Tests[0].Message] = true
	}
	if len(marks) != 1 || len(examples) != len(seeds) {
		t.Errorf("%d seeds gave the marks %v and %d examples", len(seeds), marks, len(examples))
	}
}

func TestAFailureSaysThatTheProgramStoppedListening(t *testing.T) {
	t.Parallel()
	for edit, want := range map[string]string{
		"on_right: => on_right: li $v0, 10; syscall": "the program had ended",
		"on_right: => on_right: j on_right":          "in a loop here",
	} {
		s := mark(t, gameName, edited(t, gameName, edit), oneWorker, "--only", "flags a closed cell")
		if got := s.Tests[0].Message; !strings.Contains(got, want) {
			t.Errorf("after %q the message lacks %q:\n%s", edit, want, got)
		}
	}
}

func BenchmarkMarking(b *testing.B) {
	for _, name := range []string{gameName, initName} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				mark(b, name, name).expectLosses(b)
			}
		})
	}
}
