package frame

import (
	"cmp"
	"slices"

	"minebus/core"
	"minebus/core/session"
)

// drawMarks paints the marks of a script and of the companions on the devices' canvases.
func (c *Composer) drawMarks() {
	if p := c.Focus; p != nil && p.Canvas.Grid != nil && p.Canvas.Grid.Mark != nil {
		for mark := range c.session.Marks() {
			// A recording's marks may be for any cell.
			if grid := p.Canvas.Grid; (core.Rect{Width: grid.Cols, Height: grid.Rows}).Contains(mark.Col, mark.Row) {
				grid.Mark(mark)
			}
		}
	}
	for _, p := range c.Panes {
		for _, marks := range c.overlays(p) {
			p.drawOverlay(marks)
		}
	}
}

// overlays returns each companion's marks on a pane, with the most first,
// so that a heat map does not cover a hint.
func (c *Composer) overlays(p *Pane) (layers [][]core.Mark) {
	if p.Canvas.Grid == nil {
		return nil
	}
	for overlay := range session.Companions[session.Overlay](c.session) {
		if marks := overlay.Marks(p.name); marks != nil {
			layers = append(layers, slices.Collect(marks))
		}
	}
	slices.SortStableFunc(layers, func(a, b []core.Mark) int { return len(b) - len(a) })
	return layers
}

func (p *Pane) drawOverlay(marks []core.Mark) {
	grid := p.Canvas.Grid
	var labels []core.Mark // go on top of the tints
	paint := p.paintMark
	if grid.Overlay != nil {
		paint = grid.Overlay
	}
	for _, mark := range marks {
		switch {
		case mark.Row < 0 || mark.Row >= grid.Rows || mark.Col < 0 || mark.Col >= grid.Cols:
		case mark.Text != "":
			labels = append(labels, mark)
		default:
			paint(mark)
		}
	}
	for _, mark := range labels {
		paint(mark)
	}
}

// paintMark is for a grid that has no way of its own. Text begins at its cell and
// runs on over the next, as a caption on a picture does.
func (p *Pane) paintMark(mark core.Mark) {
	canvas, grid := p.Canvas, p.Canvas.Grid
	area := grid.CellRect(mark.Row, mark.Col)
	color := cmp.Or(mark.Color, core.RGB(0xffffff))
	style := core.Style{Fore: color.Contrast(), Back: color}
	if canvas.Look.Mono {
		style = core.Style{Reverse: true}
	}
	if mark.Text != "" {
		label := &core.Canvas{}
		width := min(label.Text(0, 0, mark.Text, style), grid.Width)
		canvas.Copy(core.Rect{X: min(area.X, grid.X+grid.Width-width), Y: area.Y, Width: width, Height: 1}, label, 0, 0)
		return
	}
	if grid.Tint != nil && !canvas.Look.Mono && !canvas.Look.ASCII {
		grid.Tint(mark.Row, mark.Col, color)
		return
	}
	for i := range area.Width * area.Height {
		x, y := area.X+i%area.Width, area.Y+i/area.Width
		shown := canvas.At(x, y).Rune
		if shown == '▀' || shown == '▄' || shown == '█' { // these are colour, not text
			shown = ' '
		}
		canvas.Set(x, y, shown, style)
	}
}

// drawAnnotations paints the companions' symbols on the timeline.
func (c *Composer) drawAnnotations(canvas *core.Canvas) {
	for annotator := range session.Companions[session.Annotator](c.session) {
		for _, a := range annotator.Annotations() {
			style, symbol := core.Style{Bold: true}, string(a.Symbol)
			if !c.Look.Mono {
				style.Fore = a.Color
			}
			if a.Symbol <= ' ' || TextWidth(symbol) != 1 || c.Look.ASCII && a.Symbol > '~' {
				symbol = "*"
			}
			canvas.Text(c.Timeline.X+int(float64(c.Timeline.Width-1)*c.session.Viewer().Share(a.Place)), c.Timeline.Y, symbol, style)
		}
	}
}

// remark returns the text of the annotation that the viewer stands before, or else after.
func (c *Composer) remark() (text string) {
	if _, seeking := c.session.Search(); seeking || c.session.Viewer() == nil {
		return ""
	}
	passed := c.session.Timeline().Position().Entry
	for annotator := range session.Companions[session.Annotator](c.session) {
		for _, a := range annotator.Annotations() {
			if a.Text != "" && (a.Place == passed+1 || a.Place == passed && text == "") {
				text = a.Text
			}
		}
	}
	return text
}
