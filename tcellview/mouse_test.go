package tcellview

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/tcellview/internal/term"
)

// A scriptedTty has only input.
type scriptedTty struct {
	tcell.Tty
	input io.Reader
}

func (t scriptedTty) Read(p []byte) (int, error) { return t.input.Read(p) }

// report sends reports such as "0M1", which is a code, its final letter and a
// column of the top row, a byte at a time through tcell's parser.
func (p *player) report(reports string) {
	var input strings.Builder
	for report := range strings.FieldsSeq(reports) {
		last := len(report) - 1
		at := p.cell(0, int(report[last]-'0'))
		fmt.Fprintf(&input, "\x1b[<%s;%d;%d%c", report[:last-1], at.X+1, at.Y+1, report[last-1])
	}
	announced, _ := io.ReadAll(&term.TTY{Tty: scriptedTty{input: iotest.OneByteReader(strings.NewReader(input.String()))}})
	events := make(chan tcell.Event, 100)
	parser := tcell.NewInputProcessor(events)
	parser.SetSize(p.screen.Size())
	for len(events) == 0 { // the size takes effect with its event
		p.settle()
	}
	parser.ScanUTF8(announced)
	var decoder term.Decoder
	for len(events) > 0 {
		for _, event := range decoder.Decode(<-events) {
			p.handle(event)
		}
	}
	p.settle()
}

func TestReportsFromATerminal(t *testing.T) {
	const ready = "0M1 0m1 2M0 2m0 " // for a chord on the 1
	for name, c := range map[string]struct{ reports, want string }{
		"a slide":                        {"0M0 32M1 0m1", ".1.."},
		"a release in a new place":       {"0M0 0m1", ".1.."},
		"a flag on the press":            {"2M0", "F..."},
		"no flag while left is held":     {"0M0 2M0 2m0 0m0", "...."},
		"a flag and then a chord":        {"0M1 0m1 2M0 34M1 0M1 0m1 34M3 2m3", "F11."},
		"a drag after the first release": {ready + "0M1 2M1 2m1 32M3 0m3", "F11."},
		"right stays down":               {ready + "2M1 0M1 0m1 34M3 0M3 0m3 2m3", "F11."},
		"left on a number":               {ready + "0M1 0m1", "F11."},
		"Ctrl, let go early":             {"16M0 0m0 0M1 0m1", "F1.."},
		"Alt":                            {"8M0 8m0", "F..."},
		"Shift only chords":              {ready + "4M3 4m3 4M1 4m1", "F11."},
		"a lost release, then a move":    {"0M0 35M0 2M3 2m3", "...F"},
		"a lost release, then a press":   {"2M0 2M3 2m3 0M1 0m1", "F1.F"},
		"a release without a press":      {"0m0 1m0", "...."},
		"a release that names no button": {"0M1 3m1", ".1.."},
		"a hover that names a button":    {"32M0 32M1 35M1", "...."},
		"the wheel during a press":       {"0M0 64M0 0m1", ".1.."},
		"a side button":                  {"128M0 128m0", "...."},
	} {
		p := playing(t, "--board 4x2/2 -- *00*0000")
		p.report(c.reports)
		got := strings.Map(func(cell rune) rune { return rune(".12345678 *XF!"[cell]) }, string(p.board().Cells()[:4]))
		if got != c.want {
			t.Errorf("%s: the top row is %s, want %s", name, got, c.want)
		}
	}
}

func TestPressedLookFollowsThePointer(t *testing.T) {
	p := playing(t, puzzle)
	p.mouse(p.cell(0, 0), left)
	p.mouse(p.cell(2, 1), left)
	if pressed := p.press.pressed(); pressed.Row != 2 || pressed.Col != 1 {
		t.Errorf("%+v looks pressed", pressed)
	}
	p.mouse(p.cell(2, 1), left|right, left)
	if pressed := p.press.pressed(); pressed.Pane != nil {
		t.Errorf("%+v looks pressed after the chord", pressed)
	}
}

func TestChordWaitsForTheClicksBeforeIt(t *testing.T) {
	p := playing(t, puzzle)
	for _, earlier := range []core.Event{minesweeper.LeftEvent(1, 0), minesweeper.RightEvent(0, 0)} {
		if err := p.timeline.Send(earlier); err != nil {
			t.Fatal(err)
		}
	}
	p.mouse(p.cell(1, 0), middle, 0)
	if cell := p.board().Cell(0, 1); cell != 2 {
		t.Errorf("after a chord on a cell that was about to open, a neighbour shows %d", cell)
	}
	if err := p.timeline.Send(minesweeper.RightEvent(3, 3)); err != nil {
		t.Fatal(err)
	}
	p.mouse(p.cell(0, 2), middle, 0)
	if cell := p.board().Cell(0, 2); cell != minesweeper.Closed {
		t.Errorf("a chord that waited turned a closed cell into %d", cell)
	}
}
