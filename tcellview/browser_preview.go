package tcellview

import (
	"context"
	"fmt"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/guard"
	"minebus/core/load"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/widget"
)

// A lastScreen is the browser's picture of how the selected game ended.
type lastScreen struct {
	preview
	request previewRequest
	pending chan preview // nil unless it is being made
	cancel  func()
}

// splitBrowser shares a screen between the list and the inside of the picture's box, which is empty without room.
func splitBrowser(width, height int) (list, picture core.Rect) {
	const listWidth, listHeight, pictureWidth, pictureHeight = 80, 10, 38, 21
	area := core.Rect{Y: 1, Width: width, Height: height - 4} // between the filter and the figures
	list = area
	fitsBelow := area.Height >= listHeight+pictureHeight+2
	switch {
	case area.Width >= 2*listWidth, area.Width >= listWidth+pictureWidth+2 && !fitsBelow:
		list.Width = max(listWidth, area.Width/2)
		picture = core.Rect{X: list.Width + 1, Y: area.Y + 1, Width: area.Width - list.Width - 2, Height: area.Height - 2}
	case fitsBelow:
		list.Height = max(area.Height-pictureHeight-2, listHeight)
		picture = core.Rect{X: 1, Y: area.Y + list.Height + 1, Width: area.Width - 2, Height: pictureHeight}
	}
	return list, picture
}

// wantPreview starts on a picture, unless it is the present one. An empty request stops.
func (b *browser) wantPreview(request previewRequest) {
	if request == b.last.request {
		return
	}
	if b.last.cancel != nil {
		b.last.cancel()
	}
	if b.last = (lastScreen{request: request}); request.Recording == "" {
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	pending := make(chan preview, 1)
	b.last.pending, b.last.cancel = pending, cancel
	go func() { pending <- b.host.preview(ctx, request) }()
}

// neededPreview returns the request for the selected game, or an empty one if no picture is to be shown.
func (b *browser) neededPreview() previewRequest {
	_, picture := splitBrowser(b.host.display.screen.Size())
	game, selected := b.list.Selected()
	// The picture of a game that is paused behind the browser would show its board.
	underWay := b.host.isPlaying(game) && game.Result != core.Won && game.Result != core.Lost
	endUnknown := game.Number == 0 && game.Result != ""
	if picture.Width <= 0 || picture.Height <= 0 || !selected || underWay || endUnknown {
		return previewRequest{}
	}
	return previewRequest{Recording: game.Recording, Game: game.Number, Size: sizeOf(picture), Look: b.host.look}
}

func (b *browser) drawPreview(canvas *core.Canvas, at core.Rect) {
	if b.last.request.Recording != "" {
		widget.DrawBorder(canvas, core.Rect{X: at.X - 1, Y: at.Y - 1, Width: at.Width + 2, Height: at.Height + 2}, "Last screen")
		b.last.draw(canvas, at)
	}
}

// draw paints a preview, or why there is none.
func (p preview) draw(canvas *core.Canvas, at core.Rect) {
	page := &core.Canvas{}
	frame.Paragraph(page, 1, 1, at.Width-2, p.Problem, frame.Plain)
	for y, row := range p.Rows {
		for x, cell := range row {
			page.Set(x, y, cell.Rune, cell.Style)
		}
	}
	canvas.Copy(at, page, 0, 0)
}

// previewGame plays a recording to the end of one of its games, or for 0 to its own end.
func previewGame(c *load.Catalogue, request previewRequest) (preview, error) {
	recording, err := c.LoadRecording(request.Recording, "")
	if err != nil {
		return preview{}, err
	}
	if err := cli.GuardScripts(recording.Config); err != nil {
		return preview{}, err
	}
	timeline, err := recording.Play()
	if err != nil {
		return preview{}, err
	}
	defer func() { _ = timeline.Machine().Close() }()
	guard.Watch(true)
	end := timeline.Recording().End()
	if request.Game > 0 {
		games := timeline.Games()
		if request.Game > len(games) {
			return preview{}, fmt.Errorf("the recording has no game %d", request.Game)
		}
		end = games[request.Game-1].End
	}
	timeline.Seek(end, core.Never)
	return previewOf(timeline, request), nil
}
