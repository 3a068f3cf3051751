// Package frame paints a session on a core.Canvas: its devices, its console and
// the footer. It needs neither a terminal nor anyone at the keys:
//
//	composer := frame.New(session, look)
//	composer.Arrange(width, height, nil)
//	canvas, _ := composer.Draw(frame.Controls{})
package frame

import (
	"image"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/session"
)

// A Composer makes the frames of a session, and keeps cursors and scrolling between them.
type Composer struct {
	Look      core.Look
	Panes     []*Pane // of the devices in use
	Focus     *Pane   // has the keyboard cursor; it may be nil
	Console   Console
	Timeline  core.Rect // the bar of a recording
	Prompting bool      // Arrange is to keep rows free for the prompt
	Prompt    core.Rect // those rows
	// PromptNeeds is how many rows it has to show. It covers the devices if it must.
	PromptNeeds int
	// Bare leaves out the status line, the timeline and the keys.
	Bare bool
	// CellPixels is the size of a character, where real pixels can be shown; see Pictures.
	CellPixels image.Point
	// FitPictures sizes them to their room, and not to a usual size for files.
	FitPictures bool
	// Spare, unless nil, is a frame that nothing reads any more, for Draw to paint over.
	Spare *core.Canvas

	session       *session.Session
	width, height int
	sidebar       Sidebar
	known         map[string]*Pane // by device name, so that cursors outlive frames
	fault         []string         // rows that say why the machine has stopped
	prints        prints
	panels        []panel
	panelLines    []string // panels that go on the status line, for want of a row
	margin        margin
	declared      programControls
}

// A Sidebar takes the left of the screen and the status line, as the debugger does.
type Sidebar interface {
	Arrange(area core.Rect)
	Draw(*core.Canvas)
	Status() (message, state string)
}

// Controls are what a person at the keys adds to a frame.
type Controls struct {
	News                    string // is information, where Notice is an alert
	Notice                  string
	Hints                   []string // each is a key, a tab and what it does
	Cursor                  bool     // the keys move the cursor of the devices
	Held                    Target   // a mouse button is down on it
	Typing                  bool     // the keys go to the console
	BeforeCaret, AfterCaret string   // the line that is being typed there
}

// NoCaret hides the terminal's own cursor.
var NoCaret = image.Pt(-1, -1)

// The front end's own text keeps the terminal's colours, so it suits any theme.
var (
	Plain  = core.Style{}
	Quiet  = core.Style{Dim: true}
	Strong = core.Style{Bold: true}
)

// Alert is the style of what has gone wrong.
func Alert(look core.Look) core.Style {
	if look.Mono {
		return core.Style{Bold: true, Reverse: true}
	}
	return core.Style{Fore: core.RGB(0xffffff), Back: core.RGB(0xaf0000), Bold: true}
}

// New returns a composer, which must Arrange before each Draw.
func New(s *session.Session, look core.Look) *Composer {
	return &Composer{Look: look, session: s, known: map[string]*Pane{}, Console: Console{Machine: s.Machine()}}
}

// ConsoleOnly reports whether the console is all that the program has used.
func (c *Composer) ConsoleOnly() bool { return len(c.Panes) == 0 }

// InputIsConsole reports whether no device on show takes keys or clicks.
func (c *Composer) InputIsConsole() bool {
	return !slices.ContainsFunc(c.Panes, func(p *Pane) bool { return p.hasCursor() || p.Canvas.Typing != nil || len(p.Canvas.Keys) > 0 })
}

// Draw paints what was arranged, and says where the caret is.
func (c *Composer) Draw(controls Controls) (canvas *core.Canvas, caret image.Point) {
	canvas, caret = c.blankFrame(), NoCaret
	if problem := c.session.Problem(); problem != nil {
		// Why an edited program cannot run is shown in place of all else.
		rows := Wrap(problem.Error(), c.width)
		for y, row := range rows[:Clamp(c.statusRow(), 0, len(rows))] {
			canvas.Text(0, y, row, core.Style{Bold: !strings.HasPrefix(row, " ")})
		}
	} else {
		c.drawPanes(canvas, controls)
		caret = c.Console.draw(canvas, controls)
		c.prints.draw(canvas, c.session.Printed(), c.session.PrintCount())
	}
	c.drawFooter(canvas, controls)
	return canvas, caret
}

// blankFrame prefers the spare one: fresh memory is much of what a waiting game costs.
func (c *Composer) blankFrame() *core.Canvas {
	canvas := c.Spare
	c.Spare = nil
	if canvas == nil || canvas.Width != c.width || canvas.Height != c.height || canvas.Look != c.Look {
		return &core.Canvas{Width: c.width, Height: c.height, Look: c.Look}
	}
	width, height := canvas.Size()
	canvas.Fill(core.Rect{Width: width, Height: height}, 0, Plain)
	return canvas
}

func (c *Composer) drawPanes(canvas *core.Canvas, controls Controls) {
	const advice = "The program has shown nothing yet. If it draws, attach its display with --device; minebus list shows the devices."
	if !c.session.Concealed() {
		c.drawMarks()
		c.drawPanels(canvas)
	}
	if driver := c.session.Driver(); c.sidebar == nil && (driver == session.ByRecording || driver == session.ByScript) {
		controls.Cursor = c.followEvents()
	}
	if controls.Cursor && c.Focus != nil {
		c.Focus.showCursor(controls.Held)
	}
	for _, p := range c.Panes {
		p.draw(canvas)
		if c.session.Concealed() {
			p.conceal(canvas)
		}
	}
	if c.sidebar != nil {
		c.sidebar.Draw(canvas)
	} else if c.Console.place == hidden && len(c.panels) == 0 && !c.Prompting && !slices.ContainsFunc(c.Panes, func(p *Pane) bool { return p.area.Width > 0 }) {
		for i, row := range Wrap(advice, min(c.width, 64)) {
			centre(canvas, c.height/3+i, row, Quiet)
		}
	}
}

// conceal covers a pane, apart from its header, in a way that shows nothing of it.
func (p *Pane) conceal(canvas *core.Canvas) {
	const label = " Paused "
	area := p.area
	area.Y, area.Height = area.Y+p.pinned(), area.Height-p.pinned()
	canvas.Fill(area, []rune(canvas.Look.Pick("░", ":"))[0], Quiet)
	if area.Width >= len(label) {
		canvas.Text(area.X+(area.Width-len(label))/2, area.Y+area.Height/2, label, Strong)
	}
}

func centre(canvas *core.Canvas, y int, line string, style core.Style) {
	canvas.Text(max(canvas.Width-TextWidth(line), 0)/2, y, line, style)
}

// Clamp keeps a value in a range. If the range is empty, low wins.
func Clamp(value, low, high int) int { return max(min(value, high), low) }

// Follow returns the first line to show, so that the cursor's stays in a window.
func Follow(top, cursor, height int) int { return max(Clamp(top, cursor-height+1, cursor), 0) }
