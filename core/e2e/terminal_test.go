//go:build unix

package e2e

import (
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"
)

// cornerMines is a 4x4 board with mines at the top left and the bottom right,
// and a third that shuts in the cell at row 0, column 1.
var cornerMines = []string{"--mode", "course", "--board", "4x4/3", "--", "*0*0" + "0000" + "0000" + "000*"}

// startCornerMines returns the game, and a function that clicks one of its cells.
func startCornerMines(t *testing.T) (*terminal, func(button, row, col int)) {
	t.Helper()
	s := startTerminal(t, cornerMines...)
	s.waitFor("q quit")
	// The board has its final place once both games have printed their line.
	s.waitUntil("two status lines", func() bool { return strings.Count(s.screen(), "Number of Flags: 0") == 2 })
	x, y := s.waitFor("·     ·     ·     ·")
	return s, func(button, row, col int) { s.click(button, x+6*col, y+3*row) }
}

func TestTerminalWinWithTheMouse(t *testing.T) {
	t.Parallel()
	s, click := startCornerMines(t)
	click(rightButton, 0, 0)
	s.waitFor("⚑ 2")
	click(middleButton, 0, 2) // a chord on this closed mine must not open it
	click(leftButton, 3, 0)
	s.waitFor("Open Cells: 9")
	click(middleButton, 1, 0)
	s.waitFor("Open Cells: 10")
	click(leftButton, 0, 3)
	click(leftButton, 1, 3)
	click(leftButton, 2, 3)
	s.waitFor("YOU WIN")
	x, y := s.waitFor("Reset")
	s.click(leftButton, x, y)
	s.waitFor("⚑ 3")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestTerminalLoseWithTheKeyboard(t *testing.T) {
	t.Parallel()
	s, _ := startCornerMines(t)
	s.send("jf\x1b[Al\r")
	s.waitFor("Open Cells: 1 Number of Flags: 1")
	s.send("\x1b[C ")
	for _, text := range []string{"BOOM!", "✹", "●", "✗"} {
		s.waitFor(text)
	}
	s.send("s3")
	s.waitFor("30x16, 99 mines")
	s.send("?")
	s.waitFor("Chording")
}

func TestTerminalClockRunsWithoutInput(t *testing.T) {
	t.Parallel()
	s, click := startCornerMines(t)
	s.send("+++")
	click(leftButton, 0, 1)
	s.waitUntil("the clock to move", func() bool {
		screen := s.screen()
		return strings.Contains(screen, "Open Cells: 1") && !strings.Contains(screen, "0:00")
	})
}

func TestTerminalCourseGameAsksForEnter(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", "minesweeper_game", "--board", "16x16", "--seed", "1")
	s.waitFor("Enter send")
	s.send("\r")
	// Enter would click the board if it came before the second read.
	again := regexp.MustCompile(`(?s)16x16, 20 mines.*Number of Flags: 0.*Press Enter.*Enter send`)
	s.waitUntil("the second prompt", func() bool { return again.MatchString(s.screen()) })
	s.send("\r")
	s.waitUntil("256 closed cells", func() bool { return strings.Count(s.screen(), "·") == 256 })
	s.waitFor("Number of Open Cells: 0 Number of Flags: 0")
}

func TestTerminalIsRestoredAfterASignal(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP} {
		s := startTerminal(t)
		s.waitFor("Reset")
		s.must(s.command.Process.Signal(signal))
		if status := s.exitStatus(); status != 128+int(signal) {
			t.Errorf("exit status %d after %v", status, signal)
		}
	}
}

func TestTerminalQuitsAProgramThatNeverEnds(t *testing.T) {
	t.Parallel()
	for key, source := range map[string]string{
		"q":    "loop: addiu $t0, $t0, 1\nj loop",
		"\x03": "li $a0, 'x'\nli $v0, 11\nloop: syscall\nj loop",
	} {
		s := startTerminal(t, "play", "--clock", "max", programFile(t, source))
		s.waitFor("q quit")
		s.send(key)
		if status := s.exitStatus(); status != 0 {
			t.Errorf("exit status %d for %q", status, source)
		}
	}
}

func TestTerminalKeepsAFaultOnScreen(t *testing.T) {
	t.Parallel()
	s := startTerminal(t, "play", programFile(t, "nop\nlw $t0, 0($zero)"))
	s.waitFor("The program has stopped")
	s.waitFor("0x00000000")
	s.send("q")
	if status := s.exitStatus(); status != 3 {
		t.Errorf("exit status %d", status)
	}
}

func TestTerminalSurvivesShrinking(t *testing.T) {
	t.Parallel()
	s := startTerminal(t)
	s.waitFor("q quit")
	s.resize(1, 1)
	s.send("f")
	s.resize(100, 30)
	s.waitFor("⚑ 9")
}

func TestTerminalSuspendsAndResumes(t *testing.T) {
	t.Parallel()
	s := startInTerminal(t, exec.Command("sh", "-mc", `"$0"; echo back in the shell; read line; fg`, binary(t)))
	s.waitFor("q quit")
	s.send("f\x1a")
	s.waitFor("back in the shell")
	s.send("\n")
	s.waitFor("⚑ 9")
	s.send("q")
	if status := s.exitStatus(); status != 0 {
		t.Errorf("exit status %d", status)
	}
}

func TestTerminalFallsBackToASCII(t *testing.T) {
	t.Parallel()
	command := exec.Command(binary(t))
	command.Env = []string{"LC_ALL=C", "NO_COLOR=1", "TERM=never-heard-of"}
	s := startInTerminal(t, command)
	s.waitFor("# # # # # # # #")
	s.send("f")
	s.waitFor("F # # #")
}

func TestPlayWithoutATerminalPointsToRun(t *testing.T) {
	t.Parallel()
	command := exec.Command(binary(t))
	output, _ := command.CombinedOutput()
	if command.ProcessState.ExitCode() != 2 || !strings.Contains(string(output), "minebus run") {
		t.Errorf("%v: %s", command.ProcessState, output)
	}
}

// BenchmarkTerminalStart times from starting the process to the whole first frame.
func BenchmarkTerminalStart(b *testing.B) {
	binary(b)
	for b.Loop() {
		s := startTerminal(b)
		s.waitFor("q quit")
		b.StopTimer()
		s.send("q")
		s.exitStatus()
		b.StartTimer()
	}
}

// BenchmarkTerminalFlood times from writing a click to the terminal until it
// shows a 30x16 board flooded.
func BenchmarkTerminalFlood(b *testing.B) {
	s := startTerminal(b, "--mode", "course", "--board", "30x16/1", "--", strings.Repeat("0", 479)+"*")
	s.waitFor("30x16")
	x, y := s.waitFor("· · ·")
	for b.Loop() {
		s.click(leftButton, x, y)
		s.waitFor("You Win!!!")
		b.StopTimer()
		s.send("rfff") // the status lines scroll the win out of the console
		s.waitUntil("a new game", func() bool { return !strings.Contains(s.screen(), "You Win!!!") })
		s.send("f")
		time.Sleep(100 * time.Millisecond) // as a player would pause
		b.StartTimer()
	}
}

func TestTerminalThatIsClosedEndsEverything(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(*terminal){
		"the menu": func(s *terminal) { s.waitFor("Simon") },
		"a game":   func(s *terminal) { s.send("\r"); s.waitFor("Reset"); s.waitFor("flag") },
		"a game in another process": func(s *terminal) {
			x, y := s.waitFor("Simon")
			s.click(leftButton, x, y)
			s.waitFor("Repeat a sequence")
			s.send("\r")
			s.waitFor("b blue")
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := startTerminal(t, "menu")
			s.waitFor("choose a game")
			open(s)
			s.hangUp()
		})
	}
}
