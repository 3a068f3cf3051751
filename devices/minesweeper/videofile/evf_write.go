package videofile

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"minebus/core/replay"
	"minebus/devices/minesweeper/internal/video"
)

// A writer appends big-endian fields.
type writer []byte

func (w *writer) unsigned(size int, numbers []int) {
	for _, number := range numbers {
		for shift := 8 * (size - 1); shift >= 0; shift -= 8 {
			*w = append(*w, byte(number>>shift))
		}
	}
}

func (w *writer) u8(numbers ...int)  { w.unsigned(1, numbers) }
func (w *writer) u16(numbers ...int) { w.unsigned(2, numbers) }
func (w *writer) u24(numbers ...int) { w.unsigned(3, numbers) }

// texts writes each with a zero byte at its end.
func (w *writer) texts(texts ...string) {
	for _, text := range texts {
		*w = append(append(*w, strings.ReplaceAll(text, "\x00", "")...), 0)
	}
}

// mineBits writes a bit for each cell, the highest first.
func (w *writer) mineBits(layout string) {
	bits := make([]byte, (len(layout)+7)/8)
	for i, cell := range layout {
		if cell == '*' {
			bits[i/8] |= 0x80 >> (i % 8)
		}
	}
	*w = append(*w, bits...)
}

func milliseconds(seconds float64) int { return int(math.Round(seconds * 1000)) }

// exportEVF writes version 3, which current readers all take.
func exportEVF(timeline *replay.Timeline, out io.Writer) error {
	const version, longest = 3, 1<<24 - 1
	v, err := video.Export(timeline)
	if err != nil {
		return err
	}
	first := milliseconds(v.Actions[0].Seconds)
	if length := milliseconds(v.Seconds) - first; length > longest {
		return fmt.Errorf("the game lasts %d seconds, and EVF holds at most %d; try --export rawvf", length/1000, longest/1000)
	}
	contest := "" // a free text, unlike the name of the program
	if v.Paced {
		contest = replay.PaceNote
	}
	var w writer
	w.u8(version, evfSummary(v), 0, v.Size.Rows, v.Size.Cols)
	w.u16(v.Size.Mines)
	w.u8(video.CellPixels)
	w.u16(int(v.Mode), int(v.Summary.Measures["bbbv"]))
	w.u24(milliseconds(v.Seconds))
	// An identifier, the start, the end, the country and the device are unknown.
	w.texts("minebus", v.Player, contest, "", "0", "0", "XX", "")
	w.mineBits(v.Layout)
	for _, a := range v.Actions {
		w.u8(slices.Index(mouseKinds[:], a.Kind))
		w.u24(milliseconds(a.Seconds) - first)
		w.u16(v.Pixel(a))
	}
	w.u8(evfEndUnsigned)
	_, err = out.Write(w)
	return err
}

func evfSummary(v *video.Video) int {
	summary := 0
	if v.Summary.Result == "won" {
		summary |= evfWon
	}
	if !slices.ContainsFunc(v.Actions, func(a video.Action) bool { return a.Kind == video.RightPress && v.Size.Contains(a.Row, a.Col) }) {
		summary |= evfNoFlags
	}
	return summary
}
