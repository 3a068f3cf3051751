package tcellview

import (
	"fmt"
	"image"
	"path/filepath"
	"strings"
	"time"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/text"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/gamelist"
	"minebus/tcellview/internal/widget"
)

const browserHelp = "Any text\tkeeps the games that have every word, such as: expert won\n" +
	"Up, Down, PgUp, PgDn\tselect a game; also Home, End, the wheel or a click\n" +
	"Left, Right\tsort by another column; or click its heading\n" +
	"Tab\treverse the order\n" +
	"Enter\twatch the game; or click it again\n" +
	"Ctrl+R\tresume its recording, from the end\n" +
	"Ctrl+E\texport it to a new file in the working folder\n" +
	"Esc\tstop an export, clear the filter, or leave\n" +
	"Ctrl+C\tquit everything"

// A button is a key on the bottom line, which can also be clicked.
type button struct {
	key, title, label string
	do                func()
	area              core.Rect
}

func (b *browser) actions() []button {
	back := "leave"
	if b.export != nil {
		back = "stop"
	} else if b.filter.String() != "" {
		back = "clear"
	}
	return []button{
		{key: "enter", title: "Enter", label: "watch", do: func() { b.open(b.host.watch) }},
		{key: "ctrl+r", title: "Ctrl+R", label: "resume", do: func() { b.open(b.host.resume) }},
		{key: "ctrl+e", title: "Ctrl+E", label: "export", do: b.chooseFormat},
		{key: "right", title: b.host.look.Pick("←→", "Right"), label: "sort", do: func() { b.list.SortBeside(1) }},
		{key: "f1", title: "?", label: "help", do: b.openHelp},
		{key: "escape", title: "Esc", label: back, do: b.back},
	}
}

func (b *browser) openHelp() { b.dialog = widget.NewHelp("Help", browserHelp, b.host.settings.Keys) }

func (b *browser) draw(canvas *core.Canvas) image.Point {
	status := canvas.Height - 2
	caret := b.drawFilter(canvas)
	list, picture := splitBrowser(canvas.Width, canvas.Height)
	b.list.Draw(canvas, list)
	b.drawPreview(canvas, picture)
	b.drawFigures(canvas, status-1)
	frame.Paragraph(canvas, 1, 3, max(canvas.Width-2, 1), b.whyEmpty(), frame.Quiet)
	b.drawStatus(canvas, status)
	b.buttons, caret = b.host.drawButtons(canvas, b.actions(), b.dialog, caret)
	return caret
}

// drawButtons paints a page's bottom line, and returns its buttons in their places,
// and the caret. A dialog, unless nil, is painted with its own instead.
func (h *host) drawButtons(canvas *core.Canvas, buttons []button, open widget.Dialog, caret image.Point) ([]button, image.Point) {
	if open != nil {
		buttons, caret = nil, open.Draw(canvas)
		for _, hint := range open.Hints(widget.UpDownTitle(h.settings.Keys, canvas.Look)) {
			title, label, _ := strings.Cut(hint, "\t")
			buttons = append(buttons, button{title: title, label: label, do: func() {}})
		}
	}
	x, y := 1, canvas.Height-1
	for i, button := range buttons {
		end := canvas.Text(canvas.Text(x, y, button.title, frame.Strong), y, " "+button.label, frame.Quiet)
		buttons[i].area, x = core.Rect{X: x, Y: y, Width: end - x, Height: 1}, end+3
	}
	return buttons, caret
}

func (b *browser) drawFilter(canvas *core.Canvas) (caret image.Point) {
	shown, all := b.list.Count()
	count := text.Count(all, "game")
	if shown < all {
		count = fmt.Sprintf("%d of %s", shown, count)
	}
	if b.loading != nil {
		count += " so far"
	}
	x := canvas.Text(1, 0, "Filter: ", frame.Strong)
	if b.filter.String() == "" {
		canvas.Text(x, 0, "type words, such as: expert won", frame.Quiet)
	}
	canvas.Text(canvas.Width-len(count)-1, 0, count, frame.Plain)
	x = canvas.Text(x, 0, b.filter.Before, frame.Plain)
	canvas.Text(x, 0, b.filter.After, frame.Plain)
	return image.Pt(x, 0)
}

// whyEmpty is "" if there are games on show.
func (b *browser) whyEmpty() string {
	switch shown, all := b.list.Count(); {
	case shown > 0:
		return ""
	case b.loading != nil:
		return "Reading the recordings..."
	case all > 0:
		return "No game has all of these words. Esc clears the filter."
	}
	return "There are no recordings yet. Every game that you play is recorded, and will be listed here."
}

// drawFigures says why the selected game does not count, and what else is known of it.
func (b *browser) drawFigures(canvas *core.Canvas, y int) {
	game, _ := b.list.Selected()
	x := 1
	if game.NotCounted != "" {
		x = canvas.Text(x, y, gamelist.NotCountedMark+" Not counted: "+text.Safe(games.Explain(game.NotCounted))+".  ", frame.Strong)
	}
	canvas.Text(x, y, frame.Shorten(game.Remark, max(canvas.Width-x-1, 2), canvas.Look), frame.Plain)
}

func (b *browser) drawStatus(canvas *core.Canvas, y int) {
	switch game, selected := b.list.Selected(); {
	case b.message != "" && b.failed:
		frame.DrawNotice(canvas, y, text.Safe(b.message), frame.Alert(canvas.Look))
	case b.message != "":
		frame.DrawNotice(canvas, y, text.Safe(b.message), frame.Strong)
	case b.export != nil:
		canvas.Text(1, y, fmt.Sprintf("Exporting as %s... %.1f s", b.export.format, time.Since(b.export.begun).Seconds()), frame.Strong)
	case selected:
		about := filepath.Base(game.Recording)
		if game.Problem != "" {
			about = game.Problem
		} else if game.Number > 0 {
			about = fmt.Sprintf("Game %d of %s", game.Number, about)
		}
		canvas.Text(1, y, frame.Shorten(text.Safe(about), canvas.Width-2, canvas.Look), frame.Quiet)
	}
}
