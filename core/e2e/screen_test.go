//go:build unix

package e2e

import (
	"image/color"
	"strings"
	"testing"
)

func TestExportedScreenIsSharpAndHasItsText(t *testing.T) {
	const game = `-- minebus: screen 100x60
function draw()
  for y = 0, 59 do for x = 0, 99 do screen:plot(x, y, x % 8 * 256 + y % 8) end end
  screen:text(0, 0, "first\nsecond")
end`
	const scale, border, textRows = 12, 12, 4
	export := exporterOf(t, "game.lua", `device("pad"):press("a")`, game, "game.lua")
	screen, _ := lastPicture(t, export("gif"), export("png"))
	inked := 0
	for y := range 60 * scale {
		for x := range 100 * scale {
			got, want := screen.RGBAAt(border+x, border+y), color.RGBA{0, uint8(x / scale % 8), uint8(y / scale % 8), 0xff}
			if y < textRows*scale && x < len("second")*scale {
				inked += int(got.R / 0xff)
			} else if got != want {
				t.Fatalf("at %d, %d: %v, want %v", x, y, got, want)
			}
		}
	}
	if inked == 0 {
		t.Error("the picture has no text")
	}
	if _, text := castScreen(t, export("cast")); !strings.HasPrefix(text, "first") || !strings.Contains(text, "\nsecond") {
		t.Errorf("the cast ends with:\n%s", text)
	}
}
