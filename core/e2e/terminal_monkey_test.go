//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

var monkeys = flag.Uint64("monkeys", 0, "how many seeds to play at length on every screen, with Ctrl+C timed")

// A monkeyScreen is reached by a command line and some keys.
type monkeyScreen struct {
	name, args, keys string
	quick            bool // it is played without -monkeys too
}

const smallGame = "--seed 1 --board 8x8/10"

var monkeyScreens = []monkeyScreen{
	{"new game", smallGame, " s", true},
	{"statistics", smallGame, " S", false},
	{"browser", smallGame, " B", true},
	{"export", "replay --browse", "\x05", false},
	{"menu", smallGame, "\x07", true},
	{"prompt", smallGame, " :", false},
	{"odds", smallGame + " --with odds", " ", false},
	{"coach", smallGame + " --with coach", " ", false},
	{"puzzles", "--with puzzles", "", false},
	{"slots", smallGame, " \x13", false},
	{"debugger", smallGame, " d", false},
	{"viewer", "replay", "", false},
	{"bricks", "play bricks", " ", false},
	{"snake", "play snake", " ", false},
	{"simon", "play simon", " ", true},
	{"digits", "play digits", "", false},
	{"maze", "play MAZE --device maze", "", false},
}

// monkeyKeys has none that quits or suspends.
var monkeyKeys = append(strings.Split("    \r\r\r\t\x7f\x1b\x1b\x05\x07\x0c\x0e\x0f\x12\x13abcdefghijklmnoprstuwxyBCHS0139+-.,:?[]é界", ""),
	"\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[1;2C", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x1b[3~", "\x1b[Z",
	"\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~", "\x1b[19~", "\x1b[20~", "\x1bu", "\x1b:", "\x1b[99~")

var monkeyPastes = []string{"", "1 + 1\r\n", "expert won", "界\té\n\n", strings.Repeat("12 ", 100)}

// monkey types, clicks, pastes and resizes at random.
func (s *terminal) monkey(random *rand.Rand, moves int) {
	width, height := 80, 24
	for range moves {
		switch roll := random.IntN(100); {
		case roll < 4:
			width, height = 1+random.IntN(1<<random.IntN(8)), 1+random.IntN(1<<random.IntN(6))
			s.resize(width, height)
		case roll < 10:
			width, height = 80+random.IntN(2)*50, 24+random.IntN(2)*16
			s.resize(width, height)
		case roll < 13:
			s.send("\x1b[200~" + monkeyPastes[random.IntN(len(monkeyPastes))] + "\x1b[201~")
		case roll < 28:
			s.click(random.IntN(3), random.IntN(width), random.IntN(height))
		case roll < 35: // a press, a drag, a move or the wheel
			s.send(fmt.Sprintf("\x1b[<%d;%d;%dM", []int{0, 32, 35, 64, 65}[random.IntN(5)], 1+random.IntN(width), 1+random.IntN(height)))
		default:
			key := monkeyKeys[random.IntN(len(monkeyKeys))]
			s.send(key)
			if key == "\x1b" {
				time.Sleep(60 * time.Millisecond) // or it would be Alt for the next key
			}
		}
		select {
		case <-s.exited:
			return
		case <-time.After(4 * time.Millisecond):
		}
	}
}

func (screen monkeyScreen) play(t *testing.T, random *rand.Rand, moves int) {
	state, folder := t.TempDir(), t.TempDir()
	minebus := func(args ...string) *exec.Cmd {
		command := exec.Command(binary(t), args...)
		command.Env, command.Dir = []string{"XDG_STATE_HOME=" + state, "HOME=" + state}, folder // exports go there
		return command
	}
	args := strings.Fields(screen.args)
	switch {
	case args[0] == "replay":
		s := startInTerminal(t, minebus(cornerMines...))
		s.waitFor("4x4, 3 mines")
		s.send("jjj ")
		s.waitFor("Open Cells: 9")
		s.send("q")
		s.exitStatus()
	case args[1] == "MAZE":
		args[1] = programFile(t, "drive: li $t8, 1\nwait: bnez $t8, wait\nli $t8, 2\nturn: bnez $t8, turn\nj drive")
	}
	s := startInTerminal(t, minebus(args...))
	s.waitUntil("the first frame", func() bool { return s.onAlternateScreen() && strings.TrimSpace(s.screen()) != "" })
	s.send(screen.keys)
	s.monkey(random, moves)
	s.resize(80, 24)
	s.send("\x03")
	asked := time.Now()
	if status := s.exitStatus(); status != 0 && status != 130 { // it is a signal while the terminal changes hands
		t.Errorf("exit status %d:\n%s", status, s.screen())
	}
	if took := time.Since(asked); *monkeys > 0 && took > time.Second {
		t.Errorf("Ctrl+C took %v", took)
	}
	recordings, _ := filepath.Glob(filepath.Join(state, "minebus", "recordings", "*.jsonl"))
	for _, recording := range recordings {
		if output, err := minebus("replay", "--verify", recording).CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, output)
		}
	}
}

func TestTerminalQuitsWhileTheMenuLendsIt(t *testing.T) {
	for _, leaving := range []bool{false, true} {
		s := startTerminal(t, "menu")
		x, y := s.waitFor("Simon") // its Lua device needs another process
		s.click(leftButton, x, y)
		s.waitFor("Repeat a sequence")
		if leaving {
			s.send("\r")
			s.waitFor("b blue")
			s.send("q\x03")
		} else {
			s.send("\r\x03")
		}
		s.exitStatus()
	}
}

func TestTerminalOutlivesAMonkey(t *testing.T) {
	moves := 80
	if *monkeys > 0 {
		moves = 300
	}
	for seed := range max(*monkeys, 1) {
		for i, screen := range monkeyScreens {
			if screen.quick || *monkeys > 0 {
				t.Run(fmt.Sprint(screen.name, "/", seed), func(t *testing.T) {
					t.Parallel()
					screen.play(t, rand.New(rand.NewPCG(seed, uint64(i))), moves)
				})
			}
		}
	}
}
