// Package widget has the dialogs, menus and line editor that views and pages share.
package widget

import (
	"image"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/settings"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// A Dialog is a box over the screen that takes all input until it closes.
type Dialog interface {
	// Draw paints it, and returns the place of the caret.
	Draw(canvas *core.Canvas) image.Point
	// Hints lists its keys for the footer. upDown names the keys that move up and down.
	Hints(upDown string) []string
	Press(*tcell.EventKey) Outcome
	Click(x, y int) Outcome
	Hover(x, y int)
	ScrollBy(rows int)
}

// An Outcome is what input did to a dialog. The zero value leaves it open.
type Outcome struct {
	Closed bool
	Action core.Action
}

var dismissed = Outcome{Closed: true}

// A box is the frame of a dialog. Dialogs embed it for its default mouse handling.
type box struct{ outside, inside core.Rect }

// The columns and rows that a box's border and padding take.
const boxColumns, boxRows = 4, 2

// widestText is how many columns a dialog gives to a text.
const widestText = 74

// open paints an empty box in the middle of the screen, as far as it fits.
func (b *box) open(canvas *core.Canvas, title string, width, height int) {
	width = min(max(width, frame.TextWidth(title)+2)+boxColumns, canvas.Width)
	height = min(height+boxRows, canvas.Height-min(frame.FooterRows(canvas.Height), 1))
	x, y := (canvas.Width-width)/2, (canvas.Height-1-height)/2
	b.outside = core.Rect{X: x, Y: y, Width: width, Height: height}
	b.inside = core.Rect{X: x + 2, Y: y + 1, Width: max(width-boxColumns, 0), Height: max(height-boxRows, 0)}
	DrawBorder(canvas, b.outside, title)
}

// DrawBorder paints an empty box.
func DrawBorder(canvas *core.Canvas, area core.Rect, title string) {
	x, y, width, height, look := area.X, area.Y, area.Width, area.Height, canvas.Look
	rule := strings.Repeat(look.Pick("─", "-"), max(width-2, 0))
	side := look.Pick("│", "|")
	for row := range height {
		canvas.Text(x, y+row, side+strings.Repeat(" ", max(width-2, 0))+side, frame.Plain)
	}
	canvas.Text(x, y, look.Pick("╭", "+")+rule+look.Pick("╮", "+"), frame.Plain)
	canvas.Text(x, y+height-1, look.Pick("╰", "+")+rule+look.Pick("╯", "+"), frame.Plain)
	if title != "" {
		canvas.Text(x+2, y, " "+title+" ", frame.Strong)
	}
}

func (b *box) Click(x, y int) Outcome { return Outcome{Closed: !b.outside.Contains(x, y)} }
func (b *box) Hover(int, int)         {}
func (b *box) ScrollBy(int)           {}

// A help is the dialog that explains the devices in use and the front end's keys.
type help struct {
	box
	title string
	text  string
	keys  settings.Keymap
	top   int
}

// NewHelp returns a dialog that shows a text. A tab in a line separates keys from what they do.
func NewHelp(title, text string, keys settings.Keymap) Dialog {
	return &help{title: title, text: text, keys: keys}
}

func (h *help) Draw(canvas *core.Canvas) image.Point {
	width, column := frame.Clamp(canvas.Width-boxColumns, 1, widestText), 0
	lines := strings.Split(h.text, "\n")
	for _, line := range lines {
		if keys, _, found := strings.Cut(line, "\t"); found {
			column = max(column, frame.TextWidth(keys)+2)
		}
	}
	page, y := &core.Canvas{}, 0
	for _, line := range lines {
		x := 0
		if keys, meaning, found := strings.Cut(line, "\t"); found {
			page.Text(0, y, keys, frame.Strong)
			x, line = column, meaning
			if column > width/2 {
				x, y = 2, y+1
			}
		}
		y = frame.Paragraph(page, x, y, width-x, line, frame.Plain)
	}
	h.open(canvas, h.title, width, y)
	h.showPage(canvas, page, 0, y)
	return frame.NoCaret
}

// showPage fills the open box with the part of a page that it is scrolled to.
func (h *help) showPage(canvas, page *core.Canvas, left, height int) {
	h.top = frame.Clamp(h.top, 0, height-h.inside.Height)
	canvas.Copy(h.inside, page, left, h.top)
	if h.top+h.inside.Height < height {
		canvas.Text(h.inside.X, h.inside.Y+h.inside.Height, " more below ", frame.Strong)
	}
}

func (h *help) Hints(upDown string) []string { return []string{upDown + "\tscroll", "Esc\tclose"} }

func (h *help) Press(key *tcell.EventKey) Outcome {
	rows := Direction(h.keys, key).Y + term.PageDirection(key)*max(h.inside.Height, 1)
	h.ScrollBy(rows)
	return Outcome{Closed: rows == 0}
}

func (h *help) Click(int, int) Outcome { return dismissed }
func (h *help) ScrollBy(rows int)      { h.top += rows }
