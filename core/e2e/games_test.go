package e2e

import (
	"math"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"minebus/core/consoletest"
	"minebus/devices/minesweeper"
)

var gamePrograms = []string{initProgram, courseProgram, playProgram}

// fewerIfSlow cuts a number of games down for -short and the race detector.
func fewerIfSlow(games int) int {
	build, _ := debug.ReadBuildInfo()
	if testing.Short() || build != nil && slices.Contains(build.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		return max(games/25, 2)
	}
	return games
}

func parseBoard(t testing.TB, board string) minesweeper.Size {
	t.Helper()
	size, err := minesweeper.ParseSize(board, minesweeper.Course)
	if err != nil {
		t.Fatal(err)
	}
	return size
}

func TestRandomGamesMatchTheModel(t *testing.T) {
	for board, games := range map[string]int{
		"8x8": 1000, "12x12": 1000, "16x16": 1000, "beginner": 1000, "intermediate": 1000, "expert": 1000,
		"2x2/1": 200, "2x2/3": 200, "5x3/2": 1000, "3x7/9": 500, "16x16/255": 20,
		"128x2/30": 40, "2x128/30": 40, "128x128/255": 4, "128x128/1": 4,
	} {
		for _, program := range gamePrograms {
			t.Run(program+"/"+board, func(t *testing.T) {
				t.Parallel()
				playGames(t, program, parseBoard(t, board), fewerIfSlow(games))
			})
		}
	}
}

func playGames(t *testing.T, program string, size minesweeper.Size, games int) {
	p := newPlayer(t, program, size)
	results := map[minesweeper.State]int{}
	for game := range games {
		p.play([]int{0, 2, 2, 3, 3, 3, 5, 5, 5, 20}[game%10])
		if got := p.board.State(); got != p.state() {
			t.Fatalf("game %d: the device says %s, and the model %s", p.games, got, p.state())
		}
		results[p.state()]++
		if game%7 == 0 {
			p.reboot(size, int64(game))
		} else {
			p.reset(size)
		}
	}
	canLose := size.Mines < size.Cells()-1 && games >= 20
	if program != initProgram && (results[minesweeper.Won] == 0 || canLose && results[minesweeper.Lost] == 0) {
		t.Errorf("the games should end both ways: %v", results)
	}
}

func TestANewSizeLeavesNothingOfTheLastGame(t *testing.T) {
	for _, program := range gamePrograms {
		t.Run(program, func(t *testing.T) {
			p := newPlayer(t, program, firstSize)
			for range fewerIfSlow(300) {
				size := minesweeper.Size{Rows: 2 + p.random.IntN(12), Cols: 2 + p.random.IntN(12)}
				size.Mines = 1 + p.random.IntN(1+p.random.IntN(size.Cells()-1))
				p.resize(size)
				if p.random.IntN(2) == 0 {
					p.play(10)
				}
				p.clickAnywhere()
			}
		})
	}
}

func TestALayoutIsUsedOnBoardsOfItsSize(t *testing.T) {
	for board, layout := range map[string]string{
		"8x8":   strings.Repeat("*0000000000000*0", 4),
		"4x3/2": "*000" + "0000" + "0**0",
		"3x2/1": "000000",
		"2x2/1": "****",
	} {
		t.Run(board, func(t *testing.T) {
			size, other := parseBoard(t, board), parseBoard(t, "beginner")
			p := newPlayer(t, playProgram, size, layout)
			for cell := range size.Cells() {
				p.clickLeft(cell)
				if lost := p.board.State() == minesweeper.Lost; lost != (layout[cell] == '*') {
					t.Fatalf("a first click on cell %d: lost is %v", cell, lost)
				}
				p.play(10)
				p.reset(size)
			}
			p.resize(other)
			p.play(0)
			p.resize(size)
			p.play(10)
		})
	}
}

func TestAChordWinsBeforeItReachesAMine(t *testing.T) {
	// The wrong flag at cell 1 is flooded away from cell 0, before the mine at cell 8.
	p := newPlayer(t, playProgram, parseBoard(t, "3x3/1"), "00000000*")
	p.clickLeft(4)
	p.clickRight(1)
	p.clickLeft(4)
	if got := p.board.State(); got != minesweeper.Won {
		t.Errorf("the game is %s", got)
	}
}

func TestABadLayoutIsReportedAndPlayGoesOn(t *testing.T) {
	config := consoletest.Config(t, gameConsole, playProgram, 1)
	config.Args = []string{"0*x0"}
	m := consoletest.Start(t, gameConsole, config)
	consoletest.Settle(t, m)
	if halt := m.Halted(); halt != nil || !strings.Contains(consoletest.Output(m), "a * or a 0") {
		t.Errorf("halt %+v, output %q", halt, consoletest.Output(m))
	}
}

func TestMinesAreSpreadEvenly(t *testing.T) {
	const firstClick = 7
	size, games := parseBoard(t, "6x5/8"), fewerIfSlow(3000)
	for _, program := range gamePrograms {
		t.Run(program, func(t *testing.T) {
			p := newPlayer(t, program, size)
			hits := make([]float64, size.Cells())
			for seed := range games {
				p.reboot(size, int64(seed))
				p.clickLeft(firstClick)
				for cell, mined := range p.mined {
					if mined {
						hits[cell]++
					}
				}
			}
			if program == playProgram {
				hits = slices.Delete(hits, firstClick, firstClick+1)
			}
			chance := float64(size.Mines) / float64(len(hits))
			mean := chance * float64(games)
			deviation := math.Sqrt(mean * (1 - chance))
			if mean-slices.Min(hits) > 4*deviation || slices.Max(hits)-mean > 4*deviation {
				t.Errorf("each cell should get about %.0f mines: %v", mean, hits)
			}
		})
	}
}

// BenchmarkExpertGame opens every safe cell and flags every mine, in any order.
// Its time includes the model's.
func BenchmarkExpertGame(b *testing.B) {
	size := parseBoard(b, "expert")
	p := newPlayer(b, playProgram, size)
	before := p.machine.Count()
	for b.Loop() {
		p.reset(size)
		for _, cell := range p.random.Perm(size.Cells()) {
			switch {
			case p.shown[cell] != minesweeper.Closed:
			case p.mined[cell]:
				p.clickRight(cell)
			default:
				p.clickLeft(cell)
			}
		}
	}
	b.ReportMetric(float64(p.machine.Count()-before)/float64(b.N), "instructions/game")
}
