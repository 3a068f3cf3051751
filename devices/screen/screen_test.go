package screen_test

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/core"
	"minebus/devices/screen"
)

func newScreen(t testing.TB, size string) *screen.Device {
	t.Helper()
	d, err := screen.New(&core.Machine{}, core.DeviceSpec{Options: core.Options{"size": size}})
	if err != nil {
		t.Fatal(err)
	}
	return d.(*screen.Device)
}

// digits shows a screen whose colours are under 10, with a space between rows.
func digits(d *screen.Device) string {
	width, height := d.Size()
	rows := make([]string, height)
	for y := range rows {
		for x := range width {
			rows[y] += string(".123456789"[d.Pixel(x, y)])
		}
	}
	return strings.Join(rows, " ")
}

// sheet has the two tiles 12 3. and 56 78.
func sheet(t testing.TB) *screen.Image {
	t.Helper()
	img, err := screen.ImageFromRows([]string{"1256", "3.78"}, map[rune]uint32{'1': 1, '2': 2, '3': 3, '5': 5, '6': 6, '7': 7, '8': 8})
	if err == nil {
		img, err = img.Tiled(2, 2)
	}
	if err != nil {
		t.Fatal(err)
	}
	return img
}

func TestShapes(t *testing.T) {
	tiles := sheet(t)
	for want, draw := range map[string]func(*screen.Device){
		"..... .1... ..... ..... .....": func(d *screen.Device) { d.Plot(1.9, 1.9, 1); d.Plot(-0.1, 0, 1) },
		"..... .11.. .11.. .11.. .....": func(d *screen.Device) { d.Rect(1, 1, 2, 3, 1); d.Rect(4, 4, -2, -2, 1) },
		"1111. 1..1. 1111. ..... .....": func(d *screen.Device) { d.RectOutline(0, 0, 4, 3, 1); d.RectOutline(4, 4, 0, 1, 1) },
		"..... 11111 ..... ..... .....": func(d *screen.Device) { d.Rect(-1e18, 1, math.Inf(1), 1, 1) },
		"1.... .11.. ...11 ..... 2....": func(d *screen.Device) { d.Line(0, 0, 4, 2, 1); d.Line(0, 4, 0, 4, 2) },
		"1.... .1... ..1.. ...1. ....1": func(d *screen.Device) { d.Line(1e300, 1e300, 0, 0, 1) },
		"2.... ..1.. .111. ..1.. .....": func(d *screen.Device) { d.Circle(2, 2, 1, 1); d.Circle(0, 0, 0, 2); d.Circle(4, 4, -1, 3) },
		".111. 1...1 1...1 1...1 .111.": func(d *screen.Device) { d.CircleOutline(2, 2, 2, 1) },
		"11111 11111 11111 11111 11111": func(d *screen.Device) { d.Circle(0, 0, math.Inf(1), 1) },
		"12.65 3..87 ..... 3.... 12...": func(d *screen.Device) {
			d.Sprite(tiles, 0, 0, screen.SpriteOptions{})
			d.Sprite(tiles, 3, 0, screen.SpriteOptions{Tile: 2, FlipX: true})
			d.Sprite(tiles, 0, 3, screen.SpriteOptions{FlipY: true})
		},
		".78.. 6..56 8..78 ..... .....": func(d *screen.Device) {
			d.Camera(11, 1)
			rows := [3][3]int{{1, 2, 0}, {2, 0, 2}}
			d.Map(tiles, 10, 0, func(row, col int) int { return rows[row][col] })
		},
	} {
		d := newScreen(t, "5x5")
		if draw(d); digits(d) != want {
			t.Errorf("got %s, want %s", digits(d), want)
		}
	}
}

func drawShape(d *screen.Device, tiles *screen.Image, kind int, n [4]float64) {
	switch kind {
	case 0:
		d.Line(n[0], n[1], n[2], n[3], 1)
	case 1:
		d.Rect(n[0], n[1], n[2], n[3], 1)
	case 2:
		d.RectOutline(n[0], n[1], n[2], n[3], 1)
	case 3:
		d.Circle(n[0], n[1], n[2], 1)
	case 4:
		d.CircleOutline(n[0], n[1], n[2], 1)
	case 5:
		d.Sprite(tiles, n[0], n[1], screen.SpriteOptions{FlipX: n[2] > 0, FlipY: n[3] > 0})
	case 6:
		d.Map(tiles, n[0], n[1], func(row, col int) int { return (row + col) % 3 })
	}
}

const shapeKinds = 7

func TestAClippedShapeIsPartOfTheWhole(t *testing.T) {
	const side, margin = 8, 30
	random, tiles := rand.New(rand.NewPCG(1, 2)), sheet(t)
	for i := range 3000 {
		small, large := newScreen(t, "8x8"), newScreen(t, "68x68")
		large.Camera(-margin, -margin)
		var n [4]float64
		for j := range n {
			n[j] = 30*random.Float64() - 12
		}
		drawShape(small, tiles, i%shapeKinds, n)
		drawShape(large, tiles, i%shapeKinds, n)
		for p := range side * side {
			if x, y := p%side, p/side; small.Pixel(x, y) != large.Pixel(x+margin, y+margin) {
				t.Fatalf("shape %d of %v differs at %d, %d: %s", i%shapeKinds, n, x, y, digits(small))
			}
		}
	}
}

func TestAnyNumberTakesBoundedWork(t *testing.T) {
	numbers := []float64{math.NaN(), math.Inf(1), math.Inf(-1), math.MaxFloat64, -1e300, 1 << 63, -(1 << 53), 1 << 31, -1e9, -3, 0, 2.5}
	random, tiles, d := rand.New(rand.NewPCG(3, 4)), sheet(t), newScreen(t, "8x8")
	pick := func() float64 { return numbers[random.IntN(len(numbers))] }
	for i := range 50_000 {
		n := [4]float64{pick(), pick(), pick(), pick()}
		d.Camera(pick(), pick())
		drawShape(d, tiles, i%shapeKinds, n)
		d.Plot(n[0], n[1], 1)
		d.ColorAt(n[0], n[1])
		d.Text(n[0], n[1], "a\nb", core.Style{}, screen.Align(i%3))
		if work := d.TakeWork(); work > 16*8*8 {
			t.Fatalf("shape %d of %v took %d", i%shapeKinds, n, work)
		}
	}
}

func TestText(t *testing.T) {
	d := newScreen(t, "10x12")
	text := func(x, y float64, s string, align screen.Align) { d.Text(x, y, s, core.Style{}, align) }
	text(0, 0, "score 10", screen.AlignLeft)
	text(0, 0, "score 9", screen.AlignLeft)
	text(-2, 3, "abcdefghijklmno", screen.AlignLeft)
	text(5, 4, "ab\n日本", screen.AlignCenter)
	text(10, 8, "end", screen.AlignRight)
	text(0, 12, "below", screen.AlignLeft)
	if got, want := d.Lines(), "score 9\ncdefghijkl\n    ab\n   日本\n       end\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	d.Clear(0)
	if text(0, 0, "\x1b[2J", screen.AlignLeft); strings.ContainsAny(d.Lines(), "\x1bs") {
		t.Errorf("after Clear and an escape sequence, the text is %q", d.Lines())
	}
}

func TestThePictureGrowsByWholeFactorsAndTextKeepsItsPlace(t *testing.T) {
	d := newScreen(t, "80x44")
	d.Clear(0xffffff)
	d.Plot(79, 43, 0xff0000)
	d.Text(40, 10, "over", core.Style{}, screen.AlignCenter)
	for room, scale := range map[image.Point]int{{80, 22}: 1, {159, 60}: 1, {200, 49}: 2, {250, 70}: 3} {
		c := &core.Canvas{Width: room.X, Height: room.Y}
		d.Draw(c)
		if width, height := c.Size(); width != 80*scale || height != 22*scale {
			t.Errorf("in %v the picture is %dx%d", room, width, height)
		}
		want := core.Cell{Rune: 'e', Style: core.Style{Fore: core.RGB(0), Back: core.RGB(0xffffff)}}
		if got := c.At(40*scale, 5*scale); got != want {
			t.Errorf("in %v the middle of the text is %+v", room, got)
		}
		if got := c.At(80*scale-1, 22*scale-1).Style.Back; got != core.RGB(0xff0000) {
			t.Errorf("in %v the last pixel is %x", room, got)
		}
	}
}

func TestASnapshotIsNotDrawnOver(t *testing.T) {
	d := newScreen(t, "2x1")
	d.Camera(-1, 0)
	d.Text(0, 0, "a", core.Style{}, screen.AlignLeft)
	snapshot, state := d.Snapshot(), d.AppendState(nil)
	for range 2 {
		d.Plot(0, 0, 1)
		if digits(d) != ".1" {
			t.Fatalf("the camera was lost: %s", digits(d))
		}
		d.Camera(0, 0)
		d.Clear(2)
		if d.Restore(snapshot); !bytes.Equal(d.AppendState(nil), state) {
			t.Fatalf("restored %s and %q", digits(d), d.Lines())
		}
	}
}

func TestPNG(t *testing.T) {
	encode := func(img image.Image) []byte {
		var file bytes.Buffer
		if err := png.Encode(&file, img); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	source := image.NewPaletted(image.Rect(0, 0, 3, 1), color.Palette{color.NRGBA{}, color.NRGBA{B: 8, A: 0x80}, color.NRGBA{B: 9, A: 0xff}})
	source.Pix = []byte{0, 1, 2}
	file := encode(source)
	img, err := screen.DecodePNG(file)
	if err != nil {
		t.Fatal(err)
	}
	d := newScreen(t, "3x1")
	d.Clear(2)
	if d.Sprite(img, 0, 0, screen.SpriteOptions{}); digits(d) != "259" {
		t.Errorf("got %s, want 259", digits(d))
	}
	for length := range file {
		if _, err := screen.DecodePNG(file[:length]); err == nil {
			t.Errorf("the first %d bytes were accepted", length)
		}
	}
	var limit core.LimitError
	if _, err := screen.DecodePNG(encode(image.NewGray(image.Rect(0, 0, 4097, 1)))); !errors.As(err, &limit) {
		t.Errorf("a wide image gave %v", err)
	}
}

func TestBadSizes(t *testing.T) {
	for _, size := range []string{"", "80", "0x10", "257x10", "10x-1", "axb", "8x8x8", "99999999999999999999x1"} {
		if _, err := screen.New(nil, core.DeviceSpec{Options: core.Options{"size": size}}); err == nil {
			t.Errorf("%q was accepted", size)
		}
	}
}
