package tcellview

import (
	"slices"
	"strings"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/inspector"
	"minebus/tcellview/internal/widget"
)

// A view is all that the front end remembers about a session.
type view struct {
	*frame.Composer
	session  *session.Session
	now      func() time.Time
	host     *host
	display  *display
	frames   framePacer
	settings *settings.Settings
	commands []command
	builtIn  bool // the program is one of the binary's own

	inspector    *inspector.Inspector // kept while the debugger is closed
	dialog       widget.Dialog        // nil unless one is open
	dialogPaused bool                 // the game is paused only until the dialog closes
	notice       string
	news         string   // from companions
	information  string   // as it was last drawn
	listedKeys   []string // of companions, in the order of the footer
	prompt       prompt
	unconfirmed  core.Event // waits for a second press
	slot         int        // for quick saves, or 0 until one is chosen
	arranged     time.Time
	stale        bool // the panes may not match the machine

	line                    widget.Editor     // for the console
	typedAhead              []*tcell.EventKey // the keys that no read has taken yet
	inspectorHeld           bool              // a button was down at the last mouse event
	scrubbing               bool
	press                   press
	held                    holding
	rewind                  rewindKey
	pasting, pasteToConsole bool

	listening listening

	quit bool
}

func (h *host) newView(s *session.Session) *view {
	builtIn := isBuiltIn(h.catalogue, s.Machine().Program())
	return &view{
		Composer: frame.New(s, h.look), session: s, now: time.Now, host: h, display: &h.display,
		settings: h.settings, commands: commands(builtIn), builtIn: builtIn,
		stale: true, held: holding{reported: map[rune]string{}},
	}
}

// arrange brings the layout up to date with the session and the screen.
func (v *view) arrange() {
	v.stale, v.arranged = false, time.Now()
	v.host.followBackground(&v.Look)
	if v.session.Machine() != v.Console.Machine {
		v.line, v.typedAhead = widget.Editor{}, nil // what was typed was for the run before
	}
	var sidebar frame.Sidebar
	if d := v.session.Debugging(); d != nil {
		if v.inspector == nil || v.inspector.Debugger != d {
			v.inspector = inspector.New(v.session, v.Composer, func(q *core.Question) { v.dialog = widget.NewQuestion(q) })
		}
		sidebar = v.inspector
	}
	width, height := v.display.screen.Size()
	v.Prompting, v.PromptNeeds = v.prompting(), v.prompt.needs(width)
	v.CellPixels, v.FitPictures = v.display.cellPixels(), true
	v.Arrange(width, height, sidebar)
}

func (v *view) draw() {
	// An alert that the status line repeats is out of date when that changes.
	if v.notice == v.information && v.information != v.session.Information() {
		v.notice = ""
	}
	v.information = v.session.Information()
	for _, notice := range v.session.TakeNotices() {
		v.notice = notice
	}
	if news := slices.Compact(v.session.TakeNews()); len(news) > 0 {
		v.news = strings.Join(news[max(len(news)-2, 0):], "\n")
	}
	v.arrange()
	active := v.mode()
	v.askForReleases(active.holder != nil)
	v.adoptHeldKeys(active.holder)
	controls := frame.Controls{
		Notice: v.notice, News: v.news, Hints: v.spellHints(active), Cursor: !active.text,
		Typing: active.console, BeforeCaret: v.line.Before, AfterCaret: v.line.After,
	}
	if controls.Notice == "" && v.session.Stalled() {
		controls.Notice = v.spellKeys("The program is busy and your input is waiting; to debug it, press {debug}")
	}
	controls.Held = v.press.pressed()
	canvas, caret := v.Draw(controls)
	if v.Prompting {
		caret = v.prompt.draw(canvas, v.Prompt)
	}
	if v.dialog != nil {
		caret = v.dialog.Draw(canvas)
	}
	v.Spare = v.display.shown
	v.display.show(canvas, caret, v.Pictures()...)
}

// act does what a device has said that a click or a key does.
func (v *view) act(action core.Action) {
	switch {
	case action.Menu != nil:
		v.dialog = widget.NewMenu(action.Menu, v.settings.Keys)
	case action.Ask != nil:
		v.dialog = widget.NewQuestion(action.Ask)
	case action.Confirm != "" && !v.confirmed(action.Event, pressAgain(action.Confirm)):
	case action.Event.Verb != "":
		v.unconfirmed = core.Event{}
		v.send(action.Event)
	}
}

func (v *view) send(event core.Event) {
	if v.session.Paused() && v.session.Driver() != session.ByRecording && v.session.Debugging() == nil {
		v.notice = v.spellKeys("The machine is paused; to go on, press {pause}")
		return
	}
	v.session.Send(v.now(), event)
	v.stale = true
}

func (v *view) conclude(o widget.Outcome) {
	if o.Closed {
		v.dialog = nil
		v.pauseForDialog() // since a paused game takes no action
		v.act(o.Action)
	}
}
