package tcellview

import (
	"image"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// scrollbackLines is how much of its past the prompt's pane keeps.
const scrollbackLines = 2000

// A prompt is the pane in which a person types Lua while the game goes on.
type prompt struct {
	open       bool
	line       widget.Editor
	unfinished []string // the lines so far of a statement that needs more
	scrollback []string
	latest     int // how many of its lines belong to the last statement or completion
	scrolled   int // rows back from the end
	history    []string
	recalled   int    // lines back in the history
	draft      string // what was being typed before that
}

// evaluator returns the companion that is a prompt, or nil.
func (v *view) evaluator() session.Prompt {
	for p := range session.Companions[session.Prompt](v.session) {
		return p
	}
	return nil
}

func (v *view) hasPrompt() bool { return v.evaluator() != nil }

// prompting reports whether the pane is on show. It hides with a paused board.
func (v *view) prompting() bool { return v.prompt.open && v.hasPrompt() && !v.session.Concealed() }

func (v *view) openPrompt() {
	v.consult(func() {
		v.prompt.open = true
		saved, err := v.settings.History()
		if err != nil {
			v.notice = err.Error()
		}
		if v.prompt.history == nil {
			v.prompt.history = saved
		}
	})
}

func (v *view) promptMode() mode {
	hints := []string{"Enter\trun", "Tab\tcomplete", v.Look.Pick("↑↓", "Up Down") + "\thistory", "PgUp PgDn\tscroll", "Esc\tclose", "Ctrl+C\tquit"}
	return mode{text: true, press: v.promptKey, useMouse: v.promptMouse, hints: hints, help: commonHelp}
}

func (v *view) promptKey(key *tcell.EventKey) {
	p, name := &v.prompt, term.KeyName(key)
	if pages := term.PageDirection(key); pages != 0 {
		p.scrolled -= pages * max(v.Prompt.Height-2, 1)
		return
	}
	p.scrolled = 0
	switch {
	case name == "escape", key.Key() == tcell.KeyCtrlD && p.line.String() == "":
		p.open, p.unfinished, p.latest = false, nil, 0
	case name == "enter":
		v.evaluate()
	case name == "tab" && (v.pasting || strings.TrimSpace(p.line.Before) == "" && len(p.unfinished) > 0):
		p.line.Before += "  "
	case name == "tab":
		p.complete(v.evaluator())
	case name == "up":
		p.recall(1)
	case name == "down":
		p.recall(-1)
	case key.Key() >= tcell.KeyF1 && key.Key() <= tcell.KeyF12:
		doFirst(v.shortcut(key))
	default:
		p.line.Press(key)
	}
}

// promptMouse leaves the mouse to the game, outside the pane.
func (v *view) promptMouse(event *tcell.EventMouse) {
	switch by, turned := term.Wheel(event); {
	case turned && v.Prompt.Contains(event.Position()):
		v.prompt.scrolled -= by.Y
	case v.Prompt.Contains(event.Position()) && event.Buttons() != tcell.ButtonNone: // the board may be under it
	case v.session.Debugging() != nil:
		v.debuggerMouse(event)
	default:
		v.playMouse(event)
	}
}

func (v *view) evaluate() {
	p, evaluator := &v.prompt, v.evaluator()
	line := p.line.Take()
	if len(p.unfinished) == 0 {
		p.latest = 0
	}
	p.print(p.sign() + line)
	p.unfinished, p.recalled = append(p.unfinished, line), 0
	if strings.TrimSpace(line) != "" && (len(p.history) == 0 || p.history[len(p.history)-1] != line) {
		p.history = append(p.history, line)
		if err := v.settings.AddToHistory(line); err != nil {
			v.notice = err.Error()
		}
	}
	v.consult(func() {
		output, complete := evaluator.Eval(strings.Join(p.unfinished, "\n"))
		if complete {
			p.unfinished = nil
		}
		if output != "" {
			p.print(strings.TrimSuffix(output, "\n"))
		}
	})
}

func (p *prompt) sign() string {
	if len(p.unfinished) > 0 {
		return ">> "
	}
	return "> "
}

func (p *prompt) print(text string) {
	p.scrollback = append(p.scrollback, strings.Split(text, "\n")...)
	p.scrollback = p.scrollback[max(len(p.scrollback)-scrollbackLines, 0):]
	p.latest = min(p.latest+1+strings.Count(text, "\n"), len(p.scrollback))
}

// needs returns the rows that show the latest output whole, with the line being typed.
func (p *prompt) needs(width int) int {
	const tallest = 200 // of any screen
	return 1 + len(frame.RowsFromEnd(p.scrollback[len(p.scrollback)-p.latest:], width, tallest))
}

func (p *prompt) recall(back int) {
	if p.recalled == 0 {
		p.draft = p.line.String()
	}
	p.recalled = frame.Clamp(p.recalled+back, 0, len(p.history))
	p.line = widget.Editor{Before: p.draft}
	if p.recalled > 0 {
		p.line.Before = p.history[len(p.history)-p.recalled]
	}
}

// complete types what all the names have in common, or lists them if that is nothing new.
func (p *prompt) complete(evaluator session.Prompt) {
	start, names := evaluator.Complete(p.line.Before)
	if len(names) == 0 || start < 0 || start > len(p.line.Before) {
		return
	}
	common := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, common) || !utf8.ValidString(common) {
			common = common[:len(common)-1]
		}
	}
	if start+len(common) > len(p.line.Before) {
		p.line.Before = p.line.Before[:start] + common
	} else if len(names) > 1 {
		p.latest = 0
		p.print(strings.Join(names, "  "))
	}
}

// draw paints the pane, and returns the place of the caret.
func (p *prompt) draw(canvas *core.Canvas, area core.Rect) image.Point {
	if area.Height == 0 || area.Width == 0 {
		return frame.NoCaret
	}
	bottom, room := area.Y+area.Height-1, area.Height-1
	canvas.Fill(area, ' ', frame.Plain)
	if area.Height >= frame.TitledPrompt {
		canvas.Text(0, area.Y, strings.Repeat(canvas.Look.Pick("─", "-"), area.Width), frame.Quiet)
		canvas.Text(2, area.Y, " Lua ", frame.Strong)
		room--
	}
	p.scrolled = max(p.scrolled, 0)
	rows := frame.RowsFromEnd(p.scrollback, area.Width, room+p.scrolled+1) // one more tells if there are more
	p.scrolled = frame.Clamp(p.scrolled, 0, len(rows)-room)
	for i, row := range rows[p.scrolled:min(p.scrolled+room, len(rows))] {
		canvas.Text(0, bottom-1-i, row, frame.Plain)
	}
	if more := " PgUp: more "; len(rows) > p.scrolled+room && area.Height >= frame.TitledPrompt {
		canvas.Text(area.Width-len(more)-2, area.Y, more, frame.Quiet)
	}
	return p.line.Draw(canvas, core.Rect{Y: bottom, Width: area.Width}, p.sign(), frame.Strong)
}
