package tcellview

import (
	"image"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/devices/bitmap"
	"minebus/devices/minesweeper"
)

// A sidekick is a companion of every kind that shows.
type sidekick struct {
	marks       []core.Mark
	lines       []string
	bindings    []session.Binding
	annotations []session.Annotation
}

func (*sidekick) Observe()                            {}
func (s *sidekick) Marks(string) iter.Seq[core.Mark]  { return slices.Values(s.marks) }
func (s *sidekick) Bindings() []session.Binding       { return s.bindings }
func (s *sidekick) Annotations() []session.Annotation { return s.annotations }
func (*sidekick) Complete(string) (int, []string)     { return 0, []string{"board", "boast"} }
func (*sidekick) Eval(source string) (string, bool) {
	return "=" + strings.ReplaceAll(source, "\n", "+"), source != "do"
}

func (s *sidekick) DrawPanel(c *core.Canvas) {
	for y, line := range s.lines {
		c.Text(0, y, line, core.Style{})
	}
}

func (p *player) with(s *sidekick) *sidekick {
	p.session.Attach(s)
	p.settle()
	return s
}

func TestPanelsFindRoomBesideAnExpertBoard(t *testing.T) {
	for name, c := range map[string]struct {
		lines []string
		moves bool
	}{
		"narrow": {[]string{"wins 3", "last"}, false},
		"wide":   {[]string{strings.Repeat("word ", 12) + "last"}, false},
		"tall":   {append(slices.Repeat([]string{"seventeen columns"}, 9), "last"), true},
		"large":  {append(slices.Repeat([]string{"a line of some thirty columns"}, 7), "last"), true},
	} {
		t.Run(name, func(t *testing.T) {
			p := playing(t, "--board expert")
			before := p.cell(15, 29)
			s := p.with(&sidekick{lines: c.lines})
			p.sees("last")
			after := p.cell(15, 29)
			s.lines = nil
			if p.settle(); (after != before) != c.moves || p.cell(15, 29) != after {
				t.Errorf("the board went from %v to %v and %v", before, after, p.cell(15, 29))
			}
		})
	}
}

func TestMarksStayReadableAndHideWithTheBoard(t *testing.T) {
	for _, mono := range []bool{false, true} {
		p := playing(t, "--board expert")
		p.Look.Mono = mono
		s := p.with(&sidekick{marks: []core.Mark{{Text: "47", Color: core.RGB(0xff0000)}}, lines: []string{"secret"}})
		p.sees("47") // under the cursor
		p.enter(" ")
		number := slices.IndexFunc(p.board().Cells(), func(cell byte) bool { return cell >= 1 && cell <= 8 })
		s.marks = []core.Mark{{Row: number / 30, Col: number % 30, Text: "!!"}}
		p.settle()
		p.sees(string('0'+rune(p.board().Cells()[number])) + "!")
		p.enter("p:")
		for _, hidden := range []string{"!", "secret", "history"} {
			p.doesNotSee(hidden)
		}
	}
}

func TestAHeatMapDoesNotCoverAHint(t *testing.T) {
	hint, heat := []core.Mark{{Col: 1, Text: "ok"}}, []core.Mark{{Col: 1, Text: "47"}, {Col: 2, Text: "58"}}
	for _, order := range [][2][]core.Mark{{hint, heat}, {heat, hint}} {
		p := playing(t, "--board expert")
		p.with(&sidekick{marks: order[0]})
		p.with(&sidekick{marks: order[1]})
		p.sees("ok58")
	}
}

func TestTextAndTintsOverABitmap(t *testing.T) {
	p := running(t, "# minebus: device bitmap\nli $t0, 0x10010000\nsw $t0, ($t0)\nli $v0, 10\nsyscall", bitmap.Plugin)
	red := core.RGB(0xff0000)
	p.with(&sidekick{marks: []core.Mark{{Row: 20, Col: 20, Text: "a caption"}, {Color: red}}})
	p.sees("a caption")
	if style := p.Panes[0].Canvas.At(0, 0).Style; style.Fore != red || style.Back == red {
		t.Errorf("one pixel is tinted as %+v", style)
	}
}

func TestACompanionsKeysComeFirstButCannotTakeQuit(t *testing.T) {
	p, pressed := playing(t, ""), ""
	s := &sidekick{}
	for _, key := range []string{"f", "o", "P", "q"} {
		s.bindings = append(s.bindings, session.Binding{Key: key, Label: "my-" + key, Do: func() { pressed += key; p.session.Tell("done") }})
	}
	p.with(s)
	p.sees("f my-f", "o my-o", "P my-P", "q quit")
	p.doesNotSee("f flag")
	p.enter("foOP")
	p.sees("done")
	if p.enter("q"); pressed != "foP" || !p.quit {
		t.Errorf("it got %q, and quit is %v", pressed, p.quit)
	}
}

func TestThePromptKeepsItsHistoryAndLeavesTheGameOnShow(t *testing.T) {
	folder := t.TempDir()
	open := func() *player {
		p := playing(t, "--board expert")
		p.settings = settings.Load(filepath.Join(folder, "none"), filepath.Join(folder, "remembered"), settings.Schema{})
		p.with(&sidekick{})
		p.enter(":")
		return p
	}
	p := open()
	p.enter("do", tcell.KeyEnter, "b", tcell.KeyTab)
	p.sees(">> boa")
	p.enter(tcell.KeyTab)
	p.sees("board  boast")
	p.enter(tcell.KeyEnter)
	p.sees("=do+boa")
	if p.mouse(p.cell(15, 29), tcell.ButtonPrimary, 0); !p.board().Begun() {
		t.Error("the board takes no click")
	}
	p = open()
	p.enter(tcell.KeyUp, tcell.KeyUp, tcell.KeyUp)
	p.sees("> do")
	p.enter(tcell.KeyEscape)
	p.doesNotSee("> do")
}

func TestAnnotationsShowOnTheTimeline(t *testing.T) {
	p := playing(t, "")
	watch := p.record()
	p.enter(" ")
	p.enter("jjjjjjjf")
	p = watch()
	p.session.Attach(&sidekick{annotations: []session.Annotation{{Place: 2, Symbol: '§', Text: "a blunder"}}})
	p.until("§")
	p.session.Viewer().GoTo(2)
	p.until("a blunder")
}

func TestKeysKeepTheirPlacesInTheFooter(t *testing.T) {
	p := playing(t, "")
	s := p.with(&sidekick{bindings: []session.Binding{{Key: "i", Label: "one"}, {Key: "o", Label: "two"}}})
	before := p.sees("i one")
	slices.Reverse(s.bindings)
	if p.settle(); p.sees("i one") != before {
		t.Error("a key has moved")
	}
}

func TestNewsCoversNoOtherMessage(t *testing.T) {
	p := playing(t, "")
	p.session.Print(strings.Repeat("printed ", 9))
	p.session.Tell("first news")
	p.session.Tell("second news")
	p.settle()
	p.sees(strings.Repeat("printed ", 3), "first news", "second news")
	p.session.Notify(strings.Repeat("alert ", 38))
	p.settle()
	if p.sees("first news", "second news"); strings.Count(p.text(), "alert") != 38 {
		t.Error(p.text())
	}
}

func TestAPanelLeavesTheEdgeFreeAndANewBoardCentred(t *testing.T) {
	p := playing(t, "--board expert")
	centred := p.cell(0, 0)
	s := p.with(&sidekick{lines: slices.Repeat([]string{strings.Repeat("x", 18)}, 8)})
	for line := range strings.Lines(p.text()) {
		if row := []rune(line); len(row) > 79 && row[79] == 'x' {
			t.Fatal(p.text())
		}
	}
	s.lines = nil
	for _, size := range []minesweeper.Size{{Rows: 8, Cols: 8, Mines: 10}, p.board().Size()} {
		p.send(minesweeper.ResizeEvent(size))
		p.settle()
	}
	if p.cell(0, 0) != centred {
		t.Error(p.text())
	}
}

func TestThePromptGrowsOverTheBoardForLongOutput(t *testing.T) {
	p := playing(t, "--board expert")
	p.with(&sidekick{})
	p.enter(":")
	corner := p.cell(15, 29)
	p.enter("first"+strings.Repeat(" word", 60), tcell.KeyEnter)
	p.sees("> first", "=first")
	if p.mouse(corner, tcell.ButtonPrimary, 0); p.board().Begun() || p.cell(15, 29) != corner {
		t.Error("the board has moved, or takes a click through the pane")
	}
	p.enter("1", tcell.KeyEnter)
	if p.mouse(corner, tcell.ButtonPrimary, 0); !p.board().Begun() {
		t.Error("the pane stays over the board")
	}
}

func TestAFailureGoesFromTheScreenWhenItIsMended(t *testing.T) {
	p := playing(t, "")
	p.session.Notify("it is switched off")
	p.session.Inform("it is switched off")
	p.settle()
	p.sees("it is switched off")
	p.session.Inform("")
	p.settle()
	p.doesNotSee("it is switched off")
}

func TestAGrowingPanelMovesTheBoardAtMostOnce(t *testing.T) {
	p := playing(t, "--board beginner")
	places := []image.Point{p.cell(0, 0)}
	s := p.with(&sidekick{})
	for words := range 12 {
		s.lines = append(s.lines, strings.Repeat("ab ", words)+"last")
		p.settle()
		if places = slices.Compact(append(places, p.cell(0, 0))); words < 6 && len(places) > 1 {
			t.Fatalf("the board has moved for a panel that fits beside it when folded:\n%s", p.text())
		}
	}
	if len(places) > 2 {
		t.Errorf("the board was at %v", places)
	}
}

func TestAPanelShowsBesideABoardThatScrolls(t *testing.T) {
	p := playing(t, "--board 60x36/200")
	p.with(&sidekick{lines: []string{"first", "last"}})
	p.sees("first", "last")
}
