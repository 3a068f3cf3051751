package tcellview

import (
	"cmp"
	"fmt"
	"image"
	"os"
	"slices"

	"minebus/core"
	"minebus/core/settings"
	"minebus/core/text"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/pixels"
	"minebus/tcellview/internal/term"
)

const picturesOption, picturesVariable, askTerminal = "pictures", "MINEBUS_PICTURES", "auto"

func checkPictures(value string) error {
	if ways := []string{askTerminal, string(pixels.Kitty), string(pixels.Sixel), string(pixels.Blocks)}; !slices.Contains(ways, value) {
		return fmt.Errorf("%q is not a way to show pictures%s", value, text.Hint(value, ways))
	}
	return nil
}

// graphics is the part of a display that shows real pixels. The zero value shows none.
type graphics struct {
	tty      *term.TTY
	forced   pixels.Protocol // or "" for the one that the terminal names
	terminal pixels.Terminal // as the frame was arranged for
	painter  pixels.Painter
}

// startGraphics asks the terminal what it can show. Until it answers, pictures are in half blocks.
func (d *display) startGraphics(s *settings.Settings, look core.Look) {
	choice := cmp.Or(os.Getenv(picturesVariable), s.Value(picturesOption), askTerminal)
	reporting := term.TTYOf(d.screen)
	switch {
	case reporting == nil, choice == string(pixels.Blocks):
		return
	case choice != askTerminal:
		d.forced = pixels.Protocol(choice)
	case look.Mono || term.MishandlesQueries():
		return
	}
	d.tty = reporting
	d.tty.Query([]byte(pixels.AskProtocols + pixels.AskCell))
}

// paint leaves out frames while the terminal is behind, so that a slow one does not lag.
func (d *display) paint(canvas *core.Canvas, pictures []frame.Picture) pixels.Update {
	const mostBehind = 1
	d.painter.Hold = len(pictures) > 0 && d.tty.Behind(mostBehind)
	return d.painter.Paint(d.terminal, canvas, pictures)
}

// resized asks for the size of a character again, since the font may have changed.
func (d *display) resized() {
	d.invalidate()
	if d.terminal.Protocol != "" {
		d.tty.Query([]byte(pixels.AskCell))
	}
}

// cellPixels returns the size of a character for the next frame, or zero if that is to have no real pixels.
func (d *display) cellPixels() image.Point {
	if d.tty == nil {
		return image.Point{}
	}
	d.terminal = d.tty.Graphics()
	d.terminal.Protocol = cmp.Or(d.forced, d.terminal.Protocol)
	// Without two rows of footer, a sixel could touch the bottom and scroll the screen.
	if _, height := d.screen.Size(); d.terminal.Protocol == "" || frame.FooterRows(height) < 2 {
		return image.Point{}
	}
	known := func() bool { return d.terminal.Cell.X > 0 && d.terminal.Cell.Y > 0 }
	if size, err := d.tty.WindowSize(); err == nil && !known() {
		d.terminal.Cell = image.Pt(size.CellDimensions())
	}
	switch {
	case known():
	case d.forced != "":
		d.terminal.Cell = image.Pt(10, 20) // as on the VT340
	default:
		d.terminal.Cell = image.Point{}
	}
	return d.terminal.Cell
}

// lock keeps tcell from writing on cells. Once unlocked, they are written again.
func (d *display) lock(areas []core.Rect, locked bool) {
	for _, area := range areas {
		d.screen.LockRegion(area.X, area.Y, area.Width, area.Height, locked)
	}
}

func (d *display) sendPixels(update pixels.Update) {
	d.lock(update.Taken, true)
	if len(update.Output) > 0 {
		d.tty.Send(update.Output)
	}
}

// removePixels takes all pictures away. Sixels go when the text is next shown.
func (d *display) removePixels() {
	update := d.painter.Paint(d.terminal, nil, nil)
	d.lock(update.Vacated, false)
	d.sendPixels(update)
}

// leave makes the terminal clean for its next user.
func (d *display) leave() {
	if d.tty != nil {
		d.invalidate()
		d.flush(d.screen.Show)
	}
	if tty := term.TTYOf(d.screen); tty != nil {
		tty.AwaitAnswers()
	}
}
