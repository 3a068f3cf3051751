package tcellview

import (
	"context"
	"image"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/term"
)

// An exportPage holds the screen while a view's export is written. The view does not
// run meanwhile, so the export may read its session.
type exportPage struct {
	behind *core.Canvas
	format string
	cancel func()
	done   chan struct{}
}

// export writes a file with the clock stopped, and tells the player where it is.
func (v *view) export(format string, write func(context.Context) (path string, err error)) {
	ctx, cancel := context.WithCancel(context.Background())
	page := &exportPage{behind: &core.Canvas{}, format: format, cancel: cancel, done: make(chan struct{})}
	if shown := v.display.shown; shown != nil {
		page.behind.Copy(core.Rect{Width: shown.Width, Height: shown.Height - frame.FooterRows(shown.Height)}, shown, 0, 0)
	}
	var path string
	var err error
	v.setAside(func() {
		go func() {
			defer close(page.done)
			path, err = write(ctx)
		}()
		v.host.showPage(page)
		cancel()
		<-page.done // so that no half of a file is left
	})
	if err != nil {
		v.notice = err.Error()
		return
	}
	v.session.Tell("Exported to " + path)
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
