package tcellview

import (
	"context"
	"image"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// A runningExport is one that is written in the background.
type runningExport struct {
	format string
	begun  time.Time
	cancel func()
	done   chan struct{} // is closed when the fields below are set
	path   string
	err    error
}

func startExport(format string, write func(context.Context) (path string, err error)) *runningExport {
	ctx, cancel := context.WithCancel(context.Background())
	e := &runningExport{format: format, begun: time.Now(), cancel: cancel, done: make(chan struct{})}
	go func() {
		defer close(e.done)
		defer cancel()
		e.path, e.err = write(ctx)
	}()
	return e
}

// stop cancels an export and waits for its end, so that no half of a file is left.
func (e *runningExport) stop() {
	e.cancel()
	<-e.done
}

// An exportPage holds the screen while a view's export is written. The view does not
// run meanwhile, so the export may read its session.
type exportPage struct {
	*runningExport
	behind *core.Canvas
}

// export writes a file with the clock stopped, and tells the player where it is.
func (v *view) export(format string, write func(context.Context) (path string, err error)) {
	page := &exportPage{behind: &core.Canvas{}}
	if shown := v.display.shown; shown != nil {
		page.behind.Copy(core.Rect{Width: shown.Width, Height: shown.Height - frame.FooterRows(shown.Height)}, shown, 0, 0)
	}
	v.setAside(func() {
		page.runningExport = startExport(format, write)
		v.host.showPage(page)
		page.stop()
	})
	if page.err != nil {
		v.notice = page.err.Error()
		return
	}
	v.session.Tell("Exported to " + page.path)
}

func (p *exportPage) draw(canvas *core.Canvas) image.Point {
	canvas.Copy(core.Rect{Width: canvas.Width, Height: canvas.Height}, p.behind, 0, 0)
	frame.DrawNotice(canvas, canvas.Height-1, "Exporting as "+p.format+"; Esc stops", frame.Strong)
	return frame.NoCaret
}

func (p *exportPage) press(key *tcell.EventKey) {
	if name := term.KeyName(key); name == "escape" || name == "q" {
		p.cancel()
	}
}

func (*exportPage) useMouse(*tcell.EventMouse) {}

// poll always reports work, since the page closes as soon as there is none.
func (*exportPage) poll() bool { return true }

func (p *exportPage) closed() bool {
	select {
	case <-p.done:
		return true
	default:
		return false
	}
}
