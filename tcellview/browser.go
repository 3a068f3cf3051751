package tcellview

import (
	"context"
	"math"

	"github.com/gdamore/tcell/v2"

	"minebus/core/library"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/gamelist"
	"minebus/tcellview/internal/term"
	"minebus/tcellview/internal/widget"
)

// A browser is the page that lists the stored games.
type browser struct {
	host        *host
	list        gamelist.List
	filter      widget.Editor
	loading     chan []library.Game // has all the games so far; nil once they are here
	stopLoading func()
	dialog      widget.Dialog  // nil unless one is open
	export      *runningExport // nil unless one is under way
	last        lastScreen
	message     string
	failed      bool // the message is an alert
	buttons     []button
	mouse       press
	left        bool
}

// browse runs the browser until the person leaves it.
func (h *host) browse(filter string) {
	b := &browser{host: h, filter: widget.Editor{Before: filter}}
	b.list.Filter(filter)
	b.reload()
	h.browsers++
	h.showPage(b)
	h.browsers--
	b.stopLoading()
	b.wantPreview(previewRequest{})
	if b.export != nil {
		b.export.stop()
	}
}

// reload lists the games in the background, since recordings that are new to the index must be read.
func (b *browser) reload() {
	if b.stopLoading != nil {
		b.stopLoading()
	}
	ctx, cancel := context.WithCancel(context.Background())
	loading, stored := make(chan []library.Game, 1), b.host.library
	b.loading, b.stopLoading = loading, cancel
	_, listed := b.list.Count()
	go func() {
		defer close(loading)
		var games []library.Game
		offer := func() {
			select {
			case loading <- games:
			case <-ctx.Done():
			}
		}
		for batch := range stored.Games() {
			if ctx.Err() != nil {
				return
			}
			games = append(games, batch...)
			if listed == 0 { // a list that is on show is replaced only by a whole one
				offer()
			}
		}
		if listed > 0 {
			offer()
		}
	}()
}

func (b *browser) closed() bool { return b.left }

func (b *browser) poll() (busy bool) {
	var exported chan struct{}
	if b.export != nil {
		exported = b.export.done
	}
	select {
	case games, more := <-b.loading:
		if more {
			b.list.Load(games, b.host.library.BoardNames())
		} else {
			b.loading = nil
		}
	case b.last.preview = <-b.last.pending:
		b.last.pending = nil
	case <-exported:
		b.report("Exported to "+b.export.path, b.export.err)
		b.export = nil
	default:
	}
	b.wantPreview(b.neededPreview())
	return b.loading != nil || b.export != nil || b.last.pending != nil
}

func (b *browser) report(success string, err error) {
	b.message, b.failed = success, err != nil
	if b.failed {
		b.message = err.Error()
	}
}

func (b *browser) press(key *tcell.EventKey) {
	b.message = ""
	if b.dialog != nil {
		b.conclude(b.dialog.Press(key))
		return
	}
	for _, button := range b.actions() {
		if button.key == term.BindingName(key) {
			button.do()
			return
		}
	}
	switch name := term.BindingName(key); {
	case name == "q" && b.filter.String() == "":
		b.back()
	case name == "?":
		b.openHelp()
	case name == "up" || name == "ctrl+p":
		b.list.Move(-1)
	case name == "down" || name == "ctrl+n":
		b.list.Move(1)
	case name == "home":
		b.list.Move(-math.MaxInt32)
	case name == "end":
		b.list.Move(math.MaxInt32)
	case term.PageDirection(key) != 0:
		b.list.TurnPage(term.PageDirection(key))
	case name == "left":
		b.list.SortBeside(-1)
	case name == "right":
		b.list.SortBeside(1)
	case name == "tab":
		b.list.Reverse()
	default:
		b.filter.Press(key)
		b.list.Filter(b.filter.String())
	}
}

func (b *browser) useMouse(event *tcell.EventMouse) {
	scroll := func(notches int) { b.list.Scroll(notches * frame.WheelRows) }
	b.mouse.useOnPage(event, b.dialog, b.conclude, scroll, b.click)
}

func (b *browser) click(x, y int) {
	b.message = ""
	for _, button := range b.buttons {
		if button.area.Contains(x, y) {
			button.do()
			return
		}
	}
	if again := b.list.Click(x, y); again {
		b.open(b.host.watch)
	}
}

// back undoes one thing at a time: an export, the filter, and the browser itself.
func (b *browser) back() {
	switch {
	case b.export != nil:
		b.export.cancel()
	case b.filter.String() != "":
		b.filter = widget.Editor{}
		b.list.Filter("")
	default:
		b.left = true
	}
}

func (b *browser) open(how func(library.Game) error) {
	if game, ok := b.list.Selected(); ok {
		b.report("", how(game))
		b.reload() // it may have been played on
	}
}

func (b *browser) chooseFormat() {
	game, ok := b.list.Selected()
	if !ok || b.export != nil {
		return
	}
	h := b.host
	b.dialog = widget.NewChooser("Export as", "", h.library.Formats(game), h.settings.Keys, func(format string) {
		h.noteReplayed(game)
		b.export = startExport(format, func(ctx context.Context) (string, error) { return h.library.Export(ctx, game, format) })
	})
}

func (b *browser) conclude(o widget.Outcome) {
	if o.Closed {
		b.dialog = nil
	}
}
