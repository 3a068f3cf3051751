package race

import (
	"fmt"
	"math"
	"time"

	"minebus/core"
	"minebus/core/games"
)

const (
	// The panel is a column beside the game if it has the height, and else two rows under it.
	columnHeight            = 14
	columnWidth, rowBarSize = 16, 20
	redrawStep              = 100 * time.Millisecond
)

// Each colour can be read on a light and on a dark background.
var (
	plain  = core.Style{}
	yours  = core.Style{Fore: core.RGB(0x0087d7)}
	faint  = core.Style{Dim: true}
	ahead  = core.Style{Fore: core.RGB(0x00a040), Bold: true}
	behind = core.Style{Fore: core.RGB(0xe04040), Bold: true}
)

// A side is a player's line in the panel.
type side struct {
	name     string
	progress float64
	style    core.Style
}

func (r *Race) sides() []side {
	return []side{{"You", r.you.progress(), yours}, {"Ghost", r.ghostProgress(), plain}}
}

// DrawPanel implements session.Panel.
func (r *Race) DrawPanel(c *core.Canvas) {
	if r.left || r.usesStatusLine() {
		return
	}
	if !r.you.over() {
		c.RedrawAfter = redrawStep
	}
	if c.Height < columnHeight && c.Width > 2*columnWidth {
		r.drawRows(c)
	} else {
		r.drawColumn(c)
	}
}

func (r *Race) drawColumn(c *core.Canvas) {
	const least = 13
	width := max(min(c.Width, columnWidth), least)
	pair := func(y int, left, right string, style core.Style) {
		c.Text(0, y, left, plain)
		c.Text(width-len(right), y, right, style)
	}
	// All of it is claimed from the start, so that the game does not move when the splits come.
	c.Fill(core.Rect{Width: width, Height: columnHeight}, ' ', plain)
	pair(0, r.ghost.unit, "of "+games.Points(r.ghost.goal), plain)
	for i, s := range r.sides() {
		pair(2+2*i, s.name, games.Points(s.progress), plain)
		r.drawBar(c, 0, 3+2*i, width, s)
	}
	lead, sign := r.lead()
	c.Text(0, 7, lead, leadStyle(sign))
	if !r.you.over() {
		return
	}
	c.Text(0, 9, "Splits", plain)
	for i, s := range r.splits() {
		style := plain
		if s.you < s.ghost {
			style = ahead
		} else if s.you > s.ghost {
			style = behind
		}
		pair(10+i, fmt.Sprintf("%3d%%", s.percent), s.gap(), style)
	}
}

func (r *Race) drawRows(c *core.Canvas) {
	const barAt = len("Ghost ")
	for y, s := range r.sides() {
		c.Text(0, y, s.name, plain)
		r.drawBar(c, barAt, y, rowBarSize, s)
		c.Text(barAt+rowBarSize+1, y, games.Points(s.progress), plain)
	}
	x := barAt + rowBarSize + len(games.Points(r.ghost.goal)) + 4
	lead, sign := r.lead()
	c.Text(x, 0, lead, leadStyle(sign))
	if r.you.over() {
		c.Text(x, 1, r.splitsInLine(), plain)
	}
}

func (r *Race) drawBar(c *core.Canvas, x, y, width int, s side) {
	whole := max(r.ghost.goal, r.you.progress(), math.SmallestNonzeroFloat64)
	done := int(float64(width) * max(s.progress, 0) / whole)
	for i := range width {
		if i < done {
			c.Text(x+i, y, c.Look.Pick("━", "="), s.style)
		} else {
			c.Text(x+i, y, c.Look.Pick("·", "."), faint)
		}
	}
}

func leadStyle(sign int) core.Style { return [...]core.Style{behind, plain, ahead}[sign+1] }
