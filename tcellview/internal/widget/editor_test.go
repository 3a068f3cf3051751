package widget

import (
	"image"
	"testing"

	"minebus/core"
)

func TestEditorKeepsTheCaretInSight(t *testing.T) {
	for _, c := range []struct {
		line  Editor
		want  string
		caret int
	}{
		{Editor{"ab", "c"}, "..> abc ..", 6},
		{Editor{"abcdefgh", ""}, "..defgh ..", 7},
		{Editor{"", "abcdefgh"}, "..> abcd..", 4},
	} {
		canvas := &core.Canvas{}
		canvas.Text(0, 0, "..      ..", core.Style{})
		caret := c.line.Draw(canvas, core.Rect{X: 2, Width: 6}, "> ", core.Style{})
		var got []rune
		for x := range 10 {
			got = append(got, max(canvas.At(x, 0).Rune, ' '))
		}
		if string(got) != c.want || caret != image.Pt(c.caret, 0) {
			t.Errorf("%+v shows %q with the caret at %v, want %q and column %d", c.line, string(got), caret, c.want, c.caret)
		}
	}
}
