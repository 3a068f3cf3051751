package tcellview

import (
	"slices"
	"strings"

	"minebus/core"
)

// A hint is a key and what it does.
type hint struct{ key, label string }

func (v *view) hints() []hint {
	always := []hint{{"F2", "debug"}, {"F1", "help"}, {"Ctrl+C", "quit"}}
	switch v.keyOwner() {
	case dialogKeys:
		return v.dialog.hints(v.look)
	case consoleKeys:
		return append([]hint{{"Enter", "send"}, {"Ctrl+D", "end input"}, {"PgUp", "scroll"}}, always...)
	case typingKeys:
		return append([]hint{{"Keys", "go to the program"}, {"F6", "pause"}, {"F7 F8", "speed"}}, always...)
	}
	if v.session.Problem() != nil {
		return []hint{{"q", "quit"}}
	}
	if v.inspect() != nil {
		return slices.Clone(debuggerHints)
	}
	if v.session.Viewer() != nil {
		return viewerHints(v.look, v.session.Paused())
	}
	if v.session.Directed() {
		return []hint{{"p", "pause"}, {".", "step"}, {"+ -", "speed"}, {"?", "help"}, {"q", "quit"}}
	}
	var hints []hint
	if v.session.Paused() {
		hints = append(hints, hint{"p", "go on"})
	}
	if v.focus != nil {
		hints = append(hints, hint{v.look.Pick("←↑↓→", "Arrows"), "move"})
	}
	for _, p := range v.panes {
		for _, key := range p.canvas.Keys {
			if key.Label != "" {
				hints = append(hints, hint{keyTitle(key.Name), key.Label})
			}
		}
	}
	if v.plain() {
		hints = append(hints, hint{"PgUp", "scroll"})
	} else {
		hints = append(hints, hint{"u", "undo"})
	}
	return append(hints, hint{"d", "debug"}, hint{"?", "help"}, hint{"q", "quit"})
}

// keyTitle gives a named key a capital, and leaves a character as it is.
func keyTitle(name string) string {
	if len([]rune(name)) < 2 {
		return name
	}
	return strings.ToUpper(name[:1]) + name[1:]
}

// drawHints centres the key line. When it is too long, the last two hints go last.
func drawHints(frame *core.Canvas, y int, hints []hint) {
	gap := 3
	width := func() int {
		total := -gap
		for _, h := range hints {
			total += textWidth(h.key+" "+h.label) + gap
		}
		return total
	}
	if width() > frame.Width {
		gap = 2
	}
	for width() > frame.Width && len(hints) > 1 {
		drop := max(len(hints)-3, 0)
		hints = slices.Delete(hints, drop, drop+1)
	}
	x := max(frame.Width-width(), 0) / 2
	for _, h := range hints {
		x = frame.Text(x, y, h.key, strongStyle)
		x = frame.Text(x, y, " "+h.label, quietStyle) + gap
	}
}
