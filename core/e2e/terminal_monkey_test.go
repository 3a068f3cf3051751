//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"
)

var monkeys = flag.Uint64("monkeys", 0, "how many seeds to play at length on every screen, with Ctrl+C timed")

// A monkeyScreen is reached by a command line and some steps.
type monkeyScreen struct {
	name, args string
	steps      []monkeyStep
	quick      bool // it is played without -monkeys too
}

// A monkeyStep types some keys, and waits until the screen shows a text.
type monkeyStep struct{ keys, shows string }

const smallGame = "--seed 1 --board 8x8/10"

var (
	cornerGame = strings.Join(cornerMines, " ")
	winCorners = []monkeyStep{{"jjj ", "3BV 1"}, {"kkkl ll j j ", "YOU WIN"}}
)

func typing(keys string) []monkeyStep { return []monkeyStep{{keys: keys}} }

// Before replay, browse and race, the monkey's player wins a game.
var monkeyScreens = []monkeyScreen{
	{"new game", smallGame, typing(" s"), true},
	{"statistics", smallGame, typing(" S"), false},
	{"browser", smallGame, typing(" B"), false},
	{"preview", "browse", []monkeyStep{{"", "Game 1 of"}}, true},
	{"export", "browse", []monkeyStep{{"", "Game 1 of"}, {"\x05", "Export as"}}, false},
	{"menu", smallGame, typing("\x07"), true},
	{"menu first", "menu", []monkeyStep{{"", "Simon"}}, false},
	{"prompt", smallGame, typing(" :"), false},
	{"odds", smallGame + " --with odds", typing(" "), false},
	{"coach", smallGame + " --with coach", typing(" "), false},
	{"puzzles", "--with puzzles", nil, false},
	{"slots", smallGame, typing(" \x13"), false},
	{"debugger", smallGame, typing(" d"), false},
	{"won", cornerGame, winCorners, false},
	{"share", cornerGame, append(slices.Clip(winCorners), monkeyStep{keys: "e"}), true},
	{"viewer", "replay", nil, false},
	{"race", "race latest", []monkeyStep{{"", "Ghost"}}, false},
	{"bricks", "play bricks", typing(" "), false},
	{"snake", "play snake", typing(" "), false},
	{"simon", "play simon", typing(" "), true},
	{"digits", "play digits", nil, false},
	{"maze", "play maze.asm --device maze", nil, false},
	{"2048", "play 2048 --seed 1", nil, false},
	{"blocks", "play blocks --seed 1", typing(" "), false},
	{"caves", "play caves --seed 1", nil, false},
	{"bot", "bot blocks --program blocks --seed 1 --show", nil, false},
	{"rewind", "play over.lua", []monkeyStep{{"", "presses 0"}, {"<", "go on"}}, false},
	{"game over", "play over.lua", []monkeyStep{{"z", "again"}}, false},
	{"Lua error", "play failing.lua --watch", []monkeyStep{{"z", "no good"}}, true},
}

// monkeyFiles are in the folder where the monkey plays.
var monkeyFiles = fstest.MapFS{
	"maze.asm":    {Data: []byte("drive: li $t8, 1\nwait: bnez $t8, wait\nli $t8, 2\nturn: bnez $t8, turn\nj drive")},
	"over.lua":    {Data: []byte(counterGame + `function result() return { over = presses > 0, score = last } end`)},
	"failing.lua": {Data: []byte(counterGame + `function result() assert(presses == 0, "no good") return {} end`)},
}

// monkeyKeys has none that quits or suspends.
var monkeyKeys = append(strings.Split("    \r\r\r\t\x7f\x1b\x1b\x05\x07\x0c\x0e\x0f\x12\x13abcdefghijklmnoprstuwxyzBCHRS0139+-.,<>:?[]é界", ""),
	"\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D", "\x1b[1;2C", "\x1b[H", "\x1b[F", "\x1b[5~", "\x1b[6~", "\x1b[3~", "\x1b[Z",
	"\x1bOP", "\x1bOQ", "\x1bOR", "\x1bOS", "\x1b[15~", "\x1b[17~", "\x1b[19~", "\x1b[20~", "\x1bu", "\x1b:", "\x1b[99~",
	"\x1b[127;1:1u", "\x1b[127;1:3u", "\x1b[1;1:1D", "\x1b[1;1:3D", "\x1b[I", "\x1b[O") // held keys, and focus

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

// follow waits for the first frame, and takes the steps.
func (s *terminal) follow(steps []monkeyStep) {
	s.t.Helper()
	s.waitUntil("the first frame", func() bool { return s.onAlternateScreen() && strings.TrimSpace(s.screen()) != "" })
	for _, step := range steps {
		s.send(step.keys)
		s.waitFor(step.shows)
	}
}

func (screen monkeyScreen) play(t *testing.T, random *rand.Rand, moves int) {
	state, folder := t.TempDir(), t.TempDir()
	if err := os.CopyFS(folder, monkeyFiles); err != nil {
		t.Fatal(err)
	}
	minebus := func(args ...string) *exec.Cmd {
		command := exec.Command(binary(t), args...)
		command.Env, command.Dir = []string{"XDG_STATE_HOME=" + state, "HOME=" + state}, folder // exports go there
		return command
	}
	args := strings.Fields(screen.args)
	if slices.Contains([]string{"replay", "browse", "race"}, args[0]) {
		s := startInTerminal(t, minebus(cornerMines...))
		s.follow(winCorners)
		s.send("q")
		s.exitStatus()
	}
	s := startInTerminal(t, minebus(args...))
	s.follow(screen.steps)
	s.monkey(random, moves)
	s.resize(80, 24)
	s.send("\x03")
	asked := time.Now()
	status := s.exitStatus()
	interrupted := status == 130 // Ctrl+C is a signal while the terminal changes hands
	gameFailed := status == 3 && slices.Contains(args, "failing.lua")
	if status != 0 && !interrupted && !gameFailed {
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
	t.Parallel()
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
	t.Parallel()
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
