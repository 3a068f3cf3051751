package pixels

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"image"
	"image/color"
	"io"
	"math/rand/v2"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"minebus/core"
	"minebus/tcellview/internal/frame"
)

var (
	cell       = image.Pt(7, 13)
	command    = regexp.MustCompile(`\x1b\[(\d+);(\d+)H|\x1b_G([^;\x1b]*);?([^\x1b]*)\x1b\\|\x1bP0;1q"1;1;\d+;\d+([^\x1b]*)\x1b\\`)
	sixelToken = regexp.MustCompile(`#(\d+)(?:;2;(\d+);(\d+);(\d+))?|(?:!(\d+))?([?-~])|[$-]`)
)

func number(digits string) int {
	value, _ := strconv.Atoi(digits)
	return value
}

// decode returns the pixels that some output paints.
func decode(t *testing.T, output []byte) map[image.Point]color.RGBA {
	t.Helper()
	painted, at, keys, payload := map[image.Point]color.RGBA{}, image.Point{}, map[string]string{}, ""
	for _, parts := range command.FindAllStringSubmatch(string(output), -1) {
		if parts[1] != "" {
			at = image.Pt((number(parts[2])-1)*cell.X, (number(parts[1])-1)*cell.Y)
		}
		decodeSixel(painted, at, parts[5])
		for pair := range strings.SplitSeq(parts[3], ",") {
			key, value, _ := strings.Cut(pair, "=")
			keys[key] = value
		}
		if len(parts[4]) > kittyChunk {
			t.Errorf("a chunk of %d bytes", len(parts[4]))
		}
		if payload += parts[4]; payload == "" || keys["m"] != "0" {
			continue
		}
		unpacked, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(payload)))
		if err != nil {
			t.Fatal(err)
		}
		rgb, err := io.ReadAll(unpacked)
		width := number(keys["s"])
		if err != nil || len(rgb) != 3*width*number(keys["v"]) {
			t.Fatalf("%d bytes for %v: %v", len(rgb), keys, err)
		}
		for i := range len(rgb) / 3 {
			painted[at.Add(image.Pt(i%width, i/width))] = color.RGBA{rgb[3*i], rgb[3*i+1], rgb[3*i+2], 255}
		}
		payload = ""
	}
	return painted
}

func decodeSixel(painted map[image.Point]color.RGBA, corner image.Point, data string) {
	registers, chosen, at := map[string]color.RGBA{}, "", corner
	level := func(percent string) uint8 { return uint8(number(percent) * 255 / 100) }
	for _, token := range sixelToken.FindAllStringSubmatch(data, -1) {
		switch {
		case token[2] != "":
			registers[token[1]] = color.RGBA{level(token[2]), level(token[3]), level(token[4]), 255}
		case token[1] != "":
			chosen = token[1]
		case token[0] == "$":
			at.X = corner.X
		case token[0] == "-":
			at = image.Pt(corner.X, at.Y+6)
		default:
			for range max(number(token[5]), 1) {
				for bit := range 6 {
					if (token[6][0]-'?')>>bit&1 != 0 {
						painted[at.Add(image.Pt(0, bit))] = registers[chosen]
					}
				}
				at.X++
			}
		}
	}
}

// scene is noise in 216 colours that sixel's percentages can say exactly.
func scene(side, scale int) (*core.Canvas, []frame.Picture) {
	random, noise := rand.New(rand.NewPCG(1, 2)), image.NewRGBA(image.Rect(0, 0, side, side))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(51 * max(random.IntN(6), i%4/3*5))
	}
	canvas, area := &core.Canvas{}, core.Rect{X: 3, Y: 1, Width: side*scale/cell.X + 1, Height: side*scale/cell.Y + 1}
	canvas.Fill(area, frame.PictureRune, core.Style{})
	return canvas, []frame.Picture{{Image: noise, Scale: scale, Area: area}}
}

func TestPixelsAreExactAndAvoidText(t *testing.T) {
	for _, protocol := range []Protocol{Kitty, Sixel} {
		for _, scale := range []int{1, 2, 5} {
			canvas, pictures := scene(64, scale)
			canvas.Text(5, 3, "mark", core.Style{})
			painted := decode(t, new(Painter).Paint(Terminal{Protocol: protocol, Cell: cell}, canvas, pictures).Output)
			for i := range 400 * 400 {
				at, want := image.Pt(i%400, i/400), color.RGBA{}
				if shows(canvas.At(at.X/cell.X, at.Y/cell.Y)) {
					want = pictures[0].Image.RGBAAt((at.X-3*cell.X)/scale, (at.Y-cell.Y)/scale)
				}
				if painted[at] != want {
					t.Fatalf("%s at scale %d: %v is %v, want %v", protocol, scale, at, painted[at], want)
				}
			}
		}
	}
}

func TestOnlyChangesAreSentAndAllIsRemoved(t *testing.T) {
	painter, terminal := &Painter{}, Terminal{Protocol: Kitty, Cell: cell}
	canvas, pictures := scene(64, 3)
	first := painter.Paint(terminal, canvas, pictures)
	if again := painter.Paint(terminal, canvas, pictures); len(again.Output) > 0 {
		t.Error("the same frame was sent twice")
	}
	_, pictures = scene(64, 3)
	pictures[0].Image.Pix[0]++
	if sent := bytes.Count(painter.Paint(terminal, canvas, pictures).Output, []byte("a=T")); sent != 1 {
		t.Errorf("one pixel sent %d pieces", sent)
	}
	if last := painter.Paint(terminal, nil, nil); len(last.Vacated) != len(first.Taken) || bytes.Count(last.Output, []byte("a=d")) != 3 {
		t.Errorf("of %v, %v were vacated by %q", first.Taken, last.Vacated, last.Output)
	}
}

func TestSixelKeepsToItsRegisters(t *testing.T) {
	canvas, pictures := scene(32, 1)
	output := new(Painter).Paint(Terminal{Protocol: Sixel, Cell: cell, Colors: 16}, canvas, pictures).Output
	if bytes.Contains(output, []byte("#16")) || len(decode(t, output)) != 32*32 {
		t.Errorf("got %q", output)
	}
}

func BenchmarkNoise(b *testing.B) {
	canvas, pictures := scene(128, 4)
	for _, protocol := range []Protocol{Kitty, Sixel} {
		b.Run(string(protocol), func(b *testing.B) {
			painter := &Painter{}
			for b.Loop() {
				painter.Paint(Terminal{Protocol: protocol, Cell: cell}, canvas, pictures)
				painter.shown = nil
			}
		})
	}
}
