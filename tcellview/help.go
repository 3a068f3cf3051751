package tcellview

import (
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

const (
	cursorHelp = "Arrows, h j k l\tmove; with Shift, five at a time\n"
	commonHelp = "PgUp, PgDn, wheel\tscroll\n" +
		"p, +, -\tpause, faster, slower\n" +
		"d, F2\tthe debugger\n" +
		"t\tlight or dark colours\n" +
		"Ctrl+Z\tsuspend\n" +
		"q, Ctrl+C\tquit"
	consoleHelp = "While the program takes the keys, hold Alt for ?, u, d, p, +, -, t and q, or use F1 for help, F2 for the debugger, F6 to pause, and F7 and F8 for the speed. Ctrl+D ends the console's input."
)

// A help is the dialog that explains the devices in use and the front end's keys.
type help struct {
	box
	text string
	top  int
}

func (v *view) newHelp() *help {
	if v.inspect() != nil {
		return &help{text: debuggerHelp + "\nq, Ctrl+C\tquit"}
	}
	if v.session.Viewer() != nil {
		return &help{text: viewerHelp + "\n" + commonHelp}
	}
	keys := "u\tundo the last move\n" + commonHelp
	if v.session.Directed() {
		keys = ".\tone move of the script\n" + commonHelp
	}
	if len(v.panes) > 1 {
		keys = "Tab\tnext device\n" + keys
	}
	if v.focus != nil {
		keys = cursorHelp + keys
	}
	var paragraphs []string
	for _, p := range v.panes {
		paragraphs = append(paragraphs, p.canvas.Help...)
	}
	return &help{text: strings.Join(append(paragraphs, keys, consoleHelp), "\n\n")}
}

func (h *help) draw(frame *core.Canvas) point {
	width, column := clamp(frame.Width-boxColumns, 1, 74), 0
	lines := strings.Split(h.text, "\n")
	for _, line := range lines {
		if keys, _, found := strings.Cut(line, "\t"); found {
			column = max(column, textWidth(keys)+2)
		}
	}
	page, y := &core.Canvas{}, 0
	for _, line := range lines {
		x := 0
		if keys, meaning, found := strings.Cut(line, "\t"); found {
			page.Text(0, y, keys, strongStyle)
			if x, line = column, meaning; column > width/2 {
				x, y = 2, y+1
			}
		}
		for _, part := range wrapText(line, width-x) {
			page.Text(x, y, part, plainStyle)
			y++
		}
	}
	h.open(frame, "Help", width, y)
	h.top = clamp(h.top, 0, y-h.inside.Height)
	frame.Copy(h.inside, page, 0, h.top)
	if h.top+h.inside.Height < y {
		frame.Text(h.inside.X, h.inside.Y+h.inside.Height, " more below ", strongStyle)
	}
	return noCaret
}

func (h *help) hints(look core.Look) []hint {
	return []hint{{look.Pick("↑↓", "Arrows"), "scroll"}, {"Esc", "close"}}
}

func (h *help) press(key *tcell.EventKey) outcome {
	switch rows := directions[keyName(key)].y; {
	case rows != 0:
		h.scrollBy(rows)
	case key.Key() == tcell.KeyPgDn:
		h.scrollBy(h.inside.Height)
	case key.Key() == tcell.KeyPgUp:
		h.scrollBy(-h.inside.Height)
	default:
		return dismissed
	}
	return outcome{}
}

func (h *help) click(int, int) outcome { return dismissed }
func (h *help) scrollBy(rows int)      { h.top += rows }
