package export

import (
	"bytes"
	"fmt"
	"image"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/rivo/uniseg"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/text"
)

// A castHeader is the first line of an asciicast, version 2.
type castHeader struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp,omitempty"`
	Duration  float64           `json:"duration"`
	Title     string            `json:"title"`
	Env       map[string]string `json:"env"`
}

func writeCast(r load.Rendering, w io.Writer) error {
	events, err := newSpool()
	if err != nil {
		return err
	}
	defer events.discard()
	var now time.Duration
	seconds := func() float64 { return float64(now.Milliseconds()) / 1000 }
	output := func(data string) {
		_ = text.NewJSONEncoder(events).Encode([]any{seconds(), "o", data}) // the spool keeps the error
	}
	f, shown, size := newFilm(r, image.Point{}), &core.Canvas{}, image.Point{}
	start := "\x1b[?25l\x1b[2J" // hides the cursor, and clears the screen
	f.roll(func(s shot, lasts time.Duration) {
		size = image.Pt(max(size.X, s.canvas.Width), max(size.Y, s.canvas.Height))
		output(start + escapes(shown, s.canvas, size))
		shown, now, start = s.canvas, now+lasts, ""
	})
	output(fmt.Sprintf("\x1b[%d;1H\x1b[?25h", size.Y+1)) // a shell's prompt goes on a row of its own
	var header bytes.Buffer
	err = text.NewJSONEncoder(&header).Encode(castHeader{
		Version: 2, Width: size.X, Height: size.Y + 1, Timestamp: max(f.timeline.Recording().Created.Unix(), 0),
		Duration: seconds(), Title: f.title(), Env: map[string]string{"TERM": "xterm-256color"},
	})
	if err != nil {
		return err
	}
	return events.copyTo(w, &header)
}

// escapes returns what turns one frame into the next on a terminal.
func escapes(from, to *core.Canvas, size image.Point) string {
	var out strings.Builder
	cursor, style := image.Pt(-1, -1), core.Style{}
	for y := range size.Y {
		if slices.Equal(from.Row(y), to.Row(y)) {
			continue
		}
		for x := 0; x < size.X; {
			cell := to.At(x, y)
			character := string(max(cell.Rune, ' '))
			width := max(uniseg.StringWidth(character), 1)
			// Painting over half of a wide character erases all of it.
			if cell != from.At(x, y) || x > 0 && uniseg.StringWidth(string(from.At(x-1, y).Rune)) > 1 {
				if cursor != image.Pt(x, y) {
					fmt.Fprintf(&out, "\x1b[%d;%dH", y+1, x+1)
				}
				if cell.Style != style {
					out.WriteString(styleEscape(cell.Style))
				}
				out.WriteString(character)
				cursor, style = image.Pt(x+width, y), cell.Style
			}
			x += width
		}
	}
	return out.String() + styleEscape(core.Style{})
}

func styleEscape(style core.Style) string {
	var codes strings.Builder
	for code, on := range []bool{1: style.Bold, 2: style.Dim, 4: style.Underline, 7: style.Reverse} {
		if on {
			fmt.Fprintf(&codes, ";%d", code)
		}
	}
	for i, color := range []core.Color{style.Fore, style.Back} {
		if rgb, set := color.RGB(); set {
			fmt.Fprintf(&codes, ";%d;2;%d;%d;%d", 38+10*i, rgb>>16, rgb>>8&0xff, rgb&0xff)
		}
	}
	return "\x1b[0" + codes.String() + "m"
}
