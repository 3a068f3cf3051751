package tcellview

import (
	"image"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/devices/minesweeper"
)

const (
	puzzle              = "--board 4x4/3 -- *0*000000000000*"
	left, right, middle = tcell.ButtonPrimary, tcell.ButtonSecondary, tcell.ButtonMiddle
)

func TestChordButtonsNeverOpenAClosedCell(t *testing.T) {
	for name, chord := range map[string][]tcell.ButtonMask{"middle": {middle, 0}, "both": {left, left | right, right, 0}, "left last": {left, left | right, left, 0}} {
		p := playing(t, puzzle)
		p.mouse(p.cell(1, 0), chord...)
		if cell := p.board().Cell(1, 0); cell != minesweeper.Closed {
			t.Errorf("%s turned a closed cell into %d", name, cell)
		}
		p.mouse(p.cell(1, 0), left, 0)
		p.mouse(p.cell(0, 0), right, 0)
		p.mouse(p.cell(1, 0), chord...)
		if cell := p.board().Cell(0, 1); cell != 2 {
			t.Errorf("after a chord with %s, a neighbour shows %d", name, cell)
		}
	}
}

func TestDraggingAwayAndPastingPlayNoMove(t *testing.T) {
	p := playing(t, puzzle)
	p.mouse(p.cell(0, 0), left)
	p.mouse(p.sees("Reset"), left, 0, left)
	p.mouse(p.cell(0, 1), left, 0)
	p.enter(tcell.NewEventPaste(true), "f q\r", tcell.NewEventPaste(false))
	if closed := strings.Count(p.text(), "·"); closed != 16 || p.quit {
		t.Errorf("%d cells are closed, and quit is %v", closed, p.quit)
	}
}

func TestBoardsFitWithTheConsole(t *testing.T) {
	for board, cells := range map[string]int{"8x8": 64, "beginner": 81, "12x12": 144, "16x16": 256, "expert": 480} {
		p := playing(t, "--board "+board)
		p.sees("Number of Open Cells: 0", "Reset", "q quit")
		if shown := strings.Count(p.text(), "·"); shown != cells {
			t.Errorf("%s shows %d cells:\n%s", board, shown, p.text())
		}
	}
}

func TestLargeBoardScrolls(t *testing.T) {
	p := playing(t, "--board 128x128/255")
	p.sees("more ↓→")
	p.enter(tcell.KeyEnd, strings.Repeat("J", 26), "f")
	p.sees("more ←↑", "⚑ 254")
	p.mouse(p.cell(120, 120), tcell.WheelUp)
	p.mouse(p.cell(120, 121), right, 0)
	if p.board().Cell(127, 127) != minesweeper.Flag || p.board().Cell(120, 121) != minesweeper.Flag {
		t.Errorf("the flags are misplaced:\n%s", p.text())
	}
}

func TestSizeMenuAndCustomSize(t *testing.T) {
	p := playing(t, "")
	p.mouse(p.sees("Size"), left, 0)
	p.mouse(p.sees("Expert"), left, 0)
	p.sees("30x16, 99 mines")
	p.enter("s7", "3x3/9\r")
	p.sees("it must have 1 to 8 mines")
	p.enter(tcell.KeyBackspace, "2\r")
	p.sees("3x3, 2 mines")
	p.enter("s", tcell.KeyEscape)
	p.doesNotSee("Expert")
}

func TestClickDuringAReadIsRefused(t *testing.T) {
	p := playing(t, "minesweeper_game")
	p.mouse(p.cell(0, 0), left, 0)
	p.sees("Press Enter", "answer it first", "Ctrl+C quit")
	p.enter("\r")
	p.doesNotSee("answer it first")
}

func TestPauseAndSpeed(t *testing.T) {
	p := playing(t, "")
	p.enter("+p")
	p.sees("PAUSED", "speed 2x")
	p.enter("fp--")
	p.sees("⚑ 10", "speed 1/2x")
}

func TestWaitingGameSetsNoAlarmButItsClock(t *testing.T) {
	p := playing(t, puzzle)
	now := time.Now()
	later := func() alarm {
		now = now.Add(time.Second)
		p.step(now)
		now = now.Add(100 * time.Millisecond)
		return p.step(now)
	}
	if due := later(); !due.IsZero() {
		t.Errorf("an untouched game wakes after %v", due.Sub(now))
	}
	p.session.Send(now, minesweeper.LeftEvent(0, 1))
	if wait := later().Sub(now); wait < 800*time.Millisecond || wait > time.Second {
		t.Errorf("1.1 s into a game, it wakes after %v", wait)
	}
	p.sees("0:01")
}

func TestAnySizeIsSurvived(t *testing.T) {
	for _, game := range []string{"--board expert", "minesweeper_game"} {
		p := playing(t, game)
		for _, width := range []int{1, 2, 5, 33, 200} {
			for _, height := range []int{1, 2, 4, 13, 60} {
				p.resize(width, height)
				for _, keys := range []string{"?", "\x1b", "s", "7", "x\t世", "\x1b", "Lj"} {
					p.enter(keys, tcell.KeyPgUp, tcell.KeyPgDn)
				}
				p.mouse(image.Point{width / 2, height / 2}, tcell.WheelUp, middle, 0)
			}
		}
		p.resize(80, 24)
		p.sees("Reset")
	}
}

func TestEveryCellValueHasItsOwnSymbol(t *testing.T) {
	const showAll = "li $t0, 0xffff8000\nloop: sb $t1, ($t0)\naddiu $t0, $t0, 1\naddiu $t1, $t1, 1\nblt $t1, 15, loop"
	p := running(t, showAll)
	p.resize(40, 14)
	for _, look := range []core.Look{{}, {Light: true}, {Basic: true}, {Mono: true}, {ASCII: true}, {Mono: true, ASCII: true}} {
		p.Look = look
		p.settle()
		symbols := map[rune]bool{}
		for value := range 15 {
			at := p.cell(value/8, value%8)
			symbols[p.display.shown.At(at.X, at.Y).Rune] = true
		}
		if len(symbols) != 15 || look.ASCII && strings.ContainsFunc(p.text(), func(r rune) bool { return r > '~' }) {
			t.Errorf("%+v has %d symbols:\n%s", look, len(symbols), p.text())
		}
	}
}

// BenchmarkFloodFrame is a click that floods a 30x16 board: the program's work and the frame.
func BenchmarkFloodFrame(b *testing.B) {
	p := playing(b, "--board 30x16/1 -- "+strings.Repeat("0", 479)+"*")
	machine := p.session.Machine()
	play := func(event core.Event) {
		if err := machine.Send(event); err != nil {
			b.Fatal(err)
		}
		machine.Run(core.Unlimited())
		p.draw()
	}
	for b.Loop() {
		play(minesweeper.LeftEvent(0, 0))
		b.StopTimer()
		p.sees("YOU WIN")
		play(minesweeper.ResetEvent())
		b.StartTimer()
	}
}

func TestMarksThatTouchDifferInWeight(t *testing.T) {
	p := playing(t, "--board expert")
	canvas := p.Focus.Canvas
	bold := func(col int) bool {
		canvas.Grid.Mark(core.Mark{Col: col, Text: "20", Color: core.RGB(0x008000)})
		at := canvas.Grid.CellRect(0, col)
		return canvas.At(at.X, at.Y).Style.Bold
	}
	if bold(0) == bold(1) {
		t.Error("two marks side by side read as one number")
	}
}

func TestAScriptsMarksArePainted(t *testing.T) {
	p := playing(t, "")
	p.session.Direct(func(stage *session.Stage) {
		stage.Mark(core.Mark{Row: 2, Col: 3, Text: "47"})
		stage.BeforeMove(time.Hour)
	})
	p.until("47")
}

func TestTheBoardStaysPutWhenTheConsoleAppears(t *testing.T) {
	for _, size := range []image.Point{{80, 24}, {100, 30}, {160, 50}} {
		p := running(t, faulty)
		p.resize(size.X, size.Y)
		before := p.cell(0, 0)
		if p.enter(" "); p.cell(0, 0) != before || p.Console.Area.Width == 0 {
			t.Errorf("at %v the board went from %v to %v:\n%s", size, before, p.cell(0, 0), p.text())
		}
	}
}

// BenchmarkClockTick is all that an idle game does in a second.
func BenchmarkClockTick(b *testing.B) {
	p := playing(b, "--board expert")
	p.burst(' ')
	now := time.Now()
	for b.Loop() {
		now = now.Add(time.Second)
		p.step(now)
	}
}
