package tcellview

import (
	"context"
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

var launcherKeys = []string{"ctrl+g", "f10"}

// titles is what the launcher needs of a launch.Collection.
type titles interface {
	BuiltInTitles() []launch.Title
	CartridgeTitles() []launch.Title
	Bests() map[string]string
	Last() (library.Game, bool)
	Statistics(core.Look) ([]string, map[int]library.Game, error)
	Play(title launch.Title) error
	WatchBot(title launch.Title) error
}

// A launcher is the page that starts games.
type launcher struct {
	host     *host
	titles   []launch.Title
	builtIns int // how many of them are
	selected int
	top      int
	bests    map[string]string
	last     *library.Game // the game to continue, if there is one

	// Slow work is done in the background, and answers with what to do with its result.
	ctx     context.Context
	answers chan func()
	pending int

	previews   map[string]madePreview // by program
	previewing bool
	wanted     previewRequest // all but its program, as of the last drawing
	drawn      bool

	list, picture core.Rect
	buttons       []button
	dialog        widget.Dialog // nil unless one is open
	mouse         press
	left          bool
}

type madePreview struct {
	preview
	request previewRequest
}

// launch runs the launcher until the person leaves it.
func (h *host) launch() {
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	l := &launcher{host: h, titles: h.titles.BuiltInTitles(), ctx: ctx, answers: make(chan func()), previews: map[string]madePreview{}}
	l.builtIns = len(l.titles)
	l.background(func() func() {
		cartridges := h.titles.CartridgeTitles()
		return func() { l.titles = append(l.titles, cartridges...) }
	})
	l.refresh()
	h.launched = true
	h.showPage(l)
	h.launched = false
}

func (v *view) canLaunch() bool { return v.host.titles != nil }

// openLauncher opens it over this game, or leaves this game for the launcher that started it.
func (v *view) openLauncher() {
	if v.host.launched {
		v.quit = v.mayGiveUp("menu")
		v.host.homing = v.quit
		return
	}
	v.setAside(v.host.launch)
}

func (l *launcher) background(work func() (then func())) {
	l.pending++
	go func() {
		select {
		case l.answers <- work():
		case <-l.ctx.Done():
		}
	}()
}

// refresh reads what a game may have changed.
func (l *launcher) refresh() {
	l.host.homing, l.mouse, l.last = false, press{}, nil
	games := l.host.titles
	l.background(func() func() {
		bests := games.Bests()
		return func() { l.bests = bests }
	})
	if !l.overGame() {
		l.background(func() func() {
			last, found := games.Last()
			return func() {
				if found {
					l.last = &last
				}
			}
		})
	}
}

func (l *launcher) overGame() bool { return len(l.host.aside) > 0 }
func (l *launcher) closed() bool   { return l.left }

func (l *launcher) poll() (busy bool) {
	select {
	case then := <-l.answers:
		l.pending--
		then()
	default:
	}
	if l.drawn && !l.previewing {
		l.previewNext()
	}
	width, height := l.host.display.screen.Size()
	return l.pending > 0 || l.wanted.Size != sizeOf(pictureArea(width, height)) || !l.drawn
}

// previewNext starts on the preview that is needed most: the selected title's, or
// one in sight, whose best score is found by the name in it.
func (l *launcher) previewNext() {
	for i, title := range slices.Concat(l.titles[l.selected:][:min(len(l.titles), 1)], l.inSight()) {
		request := l.wanted
		request.Program = title.Program
		if made, found := l.previews[title.Program]; found && (i > 0 || made.request == request) {
			continue
		}
		l.previewing = true
		l.background(func() func() {
			made := madePreview{l.host.preview(l.ctx, request), request}
			return func() { l.previews[title.Program], l.previewing = made, false }
		})
		return
	}
}

func (l *launcher) actions() []button {
	h, leave := l.host, func() { l.left = true }
	list := []button{{key: "enter", title: "Enter", label: "play", do: l.play}}
	if l.last != nil {
		list = append(list, button{key: "c", title: "c", label: "continue", do: func() { l.open(func() error { return h.resume(*l.last) }) }})
	}
	if len(l.titles) > 0 && l.titles[l.selected].Bot != "" {
		list = append(list, button{key: "w", title: "w", label: "watch a bot", do: func() {
			l.open(func() error { return h.titles.WatchBot(l.titles[l.selected]) })
		}})
	}
	list = append(list,
		button{key: "r", title: "r", label: "replays", do: func() { l.open(func() error { h.browse(""); return nil }) }},
		button{key: "s", title: "s", label: "stats", do: l.showStatistics})
	if l.overGame() {
		return append(list, button{key: "escape", title: "Esc", label: "back to the game", do: leave})
	}
	return append(list, button{key: "q", title: "q", label: "quit", do: leave})
}

func (l *launcher) play() {
	if len(l.titles) > 0 {
		l.open(func() error { return l.host.titles.Play(l.titles[l.selected]) })
	}
}

// open gives the screen to something else, and then says what went wrong there.
func (l *launcher) open(run func() error) {
	if err := run(); err != nil {
		l.dialog = widget.NewHelp("A problem", err.Error(), l.host.settings.Keys)
	}
	l.refresh()
}

func (l *launcher) showStatistics() {
	h := l.host
	lines, best, err := h.titles.Statistics(h.look)
	if err != nil {
		lines = append(lines, "Some games could not be read: "+err.Error())
	}
	l.dialog = newStatistics(lines, best, h.settings.Keys, func(best library.Game) {
		l.open(func() error { return h.watchBest(best) })
	})
}

func (l *launcher) press(key *tcell.EventKey) {
	if l.dialog != nil {
		l.conclude(l.dialog.Press(key))
		return
	}
	name, keys, actions := term.ByPosition(term.BindingName(key)), l.host.settings.Keys, l.actions()
	switch i := slices.IndexFunc(actions, func(b button) bool { return b.key == name }); {
	case i >= 0:
		actions[i].do()
	case name == "space":
		l.play()
	case name == "q" || l.overGame() && (name == "c" || slices.Contains(keys.For("menu", launcherKeys...), name)):
		l.left = true
	case name == "home":
		l.move(-len(l.titles))
	case name == "end":
		l.move(len(l.titles))
	default:
		l.move(widget.Direction(keys, key).Y + term.PageDirection(key)*l.list.Height)
	}
}

func (l *launcher) move(by int) { l.selected = frame.Clamp(l.selected+by, 0, len(l.titles)-1) }

func (l *launcher) conclude(o widget.Outcome) {
	if o.Closed {
		l.dialog = nil
	}
}

func (l *launcher) useMouse(event *tcell.EventMouse) {
	l.mouse.useOnPage(event, l.dialog, l.conclude, l.move, l.click)
}

func (l *launcher) click(x, y int) {
	pressed := slices.IndexFunc(l.buttons, func(b button) bool { return b.area.Contains(x, y) })
	switch title := l.titleAt(x, y); {
	case pressed >= 0:
		l.buttons[pressed].do()
	case title == l.selected || l.picture.Contains(x, y):
		l.play()
	case title >= 0:
		l.selected = title
	}
}
