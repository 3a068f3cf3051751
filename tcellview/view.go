package tcellview

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
)

// A view is all that the front end remembers about a session.
type view struct {
	session *session.Session
	now     func() time.Time
	display display
	frames  framePacer
	look    core.Look

	known   map[string]*pane // by device name, so that cursors outlive frames
	panes   []*pane          // of the devices in use
	focus   *pane            // has the keyboard cursor; it may be nil
	console consolePane
	dialog  dialog // nil unless one is open
	notice  string
	fault   []string // rows that say why the machine has stopped
	printed []string // the last rows that a script has printed
	stale   bool     // the panes may not match the machine

	inspectorHeld           bool       // a button was down at the last mouse event
	inspector               *inspector // kept while the debugger is closed
	timeline                core.Rect  // the bar of a recording
	scrubbing               bool
	press                   press
	pasting, pasteToConsole bool

	quit bool
	err  error
}

func newView(screen tcell.Screen, s *session.Session) *view {
	return &view{
		session: s,
		now:     time.Now,
		display: display{screen: screen, colors: screen.Colors()},
		look:    detectLook(screen),
		known:   map[string]*pane{},
		console: consolePane{machine: s.Machine()},
		stale:   true,
	}
}

func (v *view) draw() {
	if notices := v.session.TakeNotices(); len(notices) > 0 {
		v.notice = notices[len(notices)-1]
	}
	v.arrange()
	frame := &core.Canvas{Look: v.look}
	frame.Width, frame.Height = v.display.screen.Size()
	owner := v.keyOwner()
	for mark := range v.session.Marks() {
		if p := v.focus; p != nil && p.canvas.Grid != nil && p.canvas.Grid.Mark != nil {
			p.canvas.Grid.Mark(mark)
		}
	}
	in := v.inspect()
	watching := (v.session.Viewer() != nil || v.session.Directed()) && in == nil
	if watching && v.followEvents() || !watching && v.focus != nil && owner == commandKeys {
		v.focus.showCursor(v.press.holds(v.focus))
	}
	for _, p := range v.panes {
		p.draw(frame)
	}
	caret := v.console.draw(frame, owner == consoleKeys)
	if in != nil {
		in.draw(frame)
	} else if v.console.place == hidden && !slices.ContainsFunc(v.panes, func(p *pane) bool { return p.area.Width > 0 }) {
		drawEmptyScreen(frame)
	}
	if problem := v.session.Problem(); problem != nil {
		frame, caret = v.problemFrame(frame, problem), noCaret
	}
	v.drawFooter(frame)
	if v.dialog != nil {
		caret = v.dialog.draw(frame)
	}
	v.display.show(frame, caret)
}

// drawEmptyScreen helps with a game whose display nobody has asked for.
func drawEmptyScreen(frame *core.Canvas) {
	const advice = "The program has shown nothing yet. If it draws, attach its display with --device; minebus list shows the devices."
	for i, row := range wrapText(advice, min(frame.Width, 64)) {
		frame.Text((frame.Width-textWidth(row))/2, frame.Height/3+i, row, quietStyle)
	}
}

// problemFrame shows, in place of all else, why an edited program cannot run.
func (v *view) problemFrame(like *core.Canvas, problem error) *core.Canvas {
	frame := &core.Canvas{Width: like.Width, Height: like.Height, Look: like.Look}
	rows := wrapText(problem.Error(), frame.Width)
	for y, row := range rows[:clamp(frame.Height-footerRows(frame.Height), 0, len(rows))] {
		frame.Text(0, y, row, core.Style{Bold: !strings.HasPrefix(row, " ")})
	}
	return frame
}

// act does what a device has said that a click or a key does.
func (v *view) act(action core.Action) {
	switch {
	case action.Menu != nil:
		v.dialog = newMenu(action.Menu)
	case action.Ask != nil:
		v.dialog = newQuestion(action.Ask)
	case action.Event.Verb != "":
		v.send(action.Event)
	}
}

func (v *view) send(event core.Event) {
	if v.session.Paused() && v.session.Viewer() == nil && v.inspect() == nil {
		v.notice = "The machine is paused: press p to go on"
		return
	}
	v.session.Send(v.now(), event)
	v.stale = true
}

// plain reports whether the console is all that the program has used.
func (v *view) plain() bool { return len(v.panes) == 0 }
