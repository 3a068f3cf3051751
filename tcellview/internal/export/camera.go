package export

import (
	"bytes"
	"image"
	"slices"

	"minebus/core"
	"minebus/core/session"
	"minebus/tcellview/internal/frame"
)

// The screen starts as a terminal's, and grows until nothing has to scroll.
var firstScreen, largestScreen = image.Pt(80, 24), image.Pt(600, 300)

// A camera takes the frames of a session.
type camera struct {
	*frame.Composer
	screen image.Point
}

// A shot is a frame, cropped to what is painted.
type shot struct {
	canvas   *core.Canvas
	pictures []frame.Picture
}

func newCamera(s *session.Session, cellPixels image.Point) *camera {
	c := &camera{frame.New(s, core.Look{}), firstScreen}
	c.Bare, c.CellPixels = true, cellPixels
	return c
}

func (c *camera) arrange() {
	for {
		c.Arrange(c.screen.X, c.screen.Y, nil)
		if c.CellPixels != (image.Point{}) && slices.ContainsFunc(c.Panes, suitsHalfBlocks) {
			c.CellPixels = image.Point{} // in half blocks, a picture is large enough for all of its text
			continue
		}
		wanted := c.screen.Add(c.Lacking())
		wanted = image.Pt(min(wanted.X, largestScreen.X), min(wanted.Y, largestScreen.Y))
		if wanted == c.screen {
			return
		}
		c.screen = wanted
	}
}

// suitsHalfBlocks reports whether a pane has text over a picture that is small enough for a character to each column.
func suitsHalfBlocks(p *frame.Pane) bool {
	const mostPixels = 128
	grid := p.Canvas.Grid
	return grid != nil && grid.Caption != nil && max(grid.Cols, grid.Rows) <= mostPixels
}

func (c *camera) shoot() shot {
	c.arrange()
	whole, _ := c.Draw(frame.Controls{})
	var painted image.Rectangle
	if area := c.Console.Area; area.Width > 0 && area.Height > 0 { // its blank lines count
		painted = image.Rect(area.X, area.Y, area.X+1, area.Y+1)
	}
	for y := range whole.Height {
		left, right := 0, whole.Width
		for left < right && whole.At(left, y) == (core.Cell{}) {
			left++
		}
		for left < right && whole.At(right-1, y) == (core.Cell{}) {
			right--
		}
		painted = painted.Union(image.Rect(left, y, right, y+1))
	}
	s := shot{&core.Canvas{Width: max(painted.Dx(), 1), Height: max(painted.Dy(), 1)}, c.Pictures()}
	s.canvas.Copy(core.Rect{Width: painted.Dx() + 1, Height: painted.Dy()}, whole, painted.Min.X, painted.Min.Y)
	c.Spare = whole
	for i := range s.pictures {
		s.pictures[i].Area.X -= painted.Min.X
		s.pictures[i].Area.Y -= painted.Min.Y
	}
	return s
}

// blank reports whether the program has yet to show anything.
func (c *camera) blank() bool { return c.ConsoleOnly() && c.Console.Area.Width == 0 }

func (s shot) equal(other shot) bool {
	if other.canvas == nil || s.canvas.Width != other.canvas.Width || s.canvas.Height != other.canvas.Height {
		return false
	}
	for y := range s.canvas.Height {
		if !slices.Equal(s.canvas.Row(y), other.canvas.Row(y)) {
			return false
		}
	}
	return slices.EqualFunc(s.pictures, other.pictures, func(a, b frame.Picture) bool { return bytes.Equal(a.Image.Pix, b.Image.Pix) })
}
