package frame

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"minebus/core"
	"minebus/core/text"
)

const tabStop = 8

// A row is the part of a text that fills one row of the screen.
type row struct{ start, end int }

// advance returns the column after a character, as Printable and a canvas show it.
func advance(column int, r rune) int {
	switch {
	case r == '\t':
		return column + tabStop - column%tabStop
	case r == '\r' || r == '\n':
		return column
	case r <= '~' || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
		return column + 1
	}
	return column + uniseg.StringWidth(string(r))
}

// TextWidth returns the columns that a line takes.
func TextWidth(line string) (column int) {
	for _, r := range text.Legible(line) {
		column = advance(column, r)
	}
	return column
}

// Printable returns a row with its tabs expanded and without its line end.
func Printable(line []byte) string {
	var shown strings.Builder
	column := 0
	for _, r := range text.Legible(string(line)) {
		next := advance(column, r)
		if r == '\t' {
			shown.WriteString(strings.Repeat(" ", next-column))
		} else if next > column {
			shown.WriteRune(r)
		}
		column = next
	}
	return text.Safe(shown.String())
}

// rowEnd returns where the row that begins at start ends: after a newline, after
// the last space that fits, or else where the width runs out.
func rowEnd(all []byte, start, width int) int {
	column, afterSpace := 0, 0
	for i := start; i < len(all); {
		r, size := utf8.DecodeRune(all[i:])
		column = advance(column, r)
		switch {
		case r == '\n', r == ' ' && column > width:
			return i + 1
		case column > width && afterSpace > 0:
			return afterSpace
		case column > width && i > start:
			return i
		case r == ' ':
			afterSpace = i + 1
		}
		i += size
	}
	return len(all)
}

// wrap returns the rows of a text from start on. A final newline opens an empty row.
func wrap(all []byte, start, width int) []row {
	var rows []row
	for start < len(all) {
		end := rowEnd(all, start, width)
		rows, start = append(rows, row{start, end}), end
	}
	if len(rows) == 0 || all[len(all)-1] == '\n' {
		rows = append(rows, row{start, start})
	}
	return rows
}

// lastRows returns the last count rows of a text, without wrapping all of it.
func lastRows(all []byte, width, count int) []row {
	// An endless line is cut at a multiple of the width, so its rows hold still.
	reach := max(width, 1) * (count + 1) * utf8.UTFMax
	floor := max(len(all)/reach-1, 0) * reach
	start := len(all)
	for lines := 0; lines <= count && start > floor; lines++ {
		start = floor + max(bytes.LastIndexByte(all[floor:start], '\n'), 0)
	}
	rows := wrap(all, start, width)
	return rows[max(len(rows)-count, 0):]
}

// Wrap breaks a text into printable rows of some width.
func Wrap(paragraph string, width int) []string {
	all := []byte(paragraph)
	var lines []string
	for _, r := range wrap(all, 0, width) {
		lines = append(lines, Printable(all[r.start:r.end]))
	}
	return lines
}

// RowsFromEnd wraps lines, starting at the last, until it has at least count rows
// or no more lines. It returns the rows from the bottom up.
func RowsFromEnd(lines []string, width, count int) (rows []string) {
	for i := len(lines) - 1; i >= 0 && len(rows) < count; i-- {
		wrapped := Wrap(lines[i], width)
		slices.Reverse(wrapped)
		rows = append(rows, wrapped...)
	}
	return rows
}

// Paragraph paints a text wrapped to a width, and returns the row after it.
func Paragraph(canvas *core.Canvas, x, y, width int, paragraph string, style core.Style) int {
	for _, line := range Wrap(paragraph, width) {
		canvas.Text(x, y, line, style)
		y++
	}
	return y
}

// Shorten cuts a text to a width, and marks the cut.
func Shorten(line string, width int, look core.Look) string {
	if TextWidth(line) <= width {
		return line
	}
	runes := []rune(line)
	runes = runes[:Clamp(width, 0, len(runes))]
	for len(runes) > 0 && TextWidth(string(runes)) >= width {
		runes = runes[:len(runes)-1]
	}
	return string(runes) + look.Pick("…", ">")
}
