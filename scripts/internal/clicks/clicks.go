// Package clicks turns a plain list of clicks, such as "left 2 3", into Lua.
package clicks

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"minebus/core/text"
	"minebus/devices/minesweeper"
)

// Extensions are those of the files that are expected to be lists.
var Extensions = []string{".txt", ".csv", ".tsv"}

const (
	left  = "board:left(%[1]d, %[2]d)"
	right = "board:right(%[1]d, %[2]d)"
	chord = "if board:cell(%[1]d, %[2]d) >= 1 and board:cell(%[1]d, %[2]d) <= 8 then " + left + " end"
	reset = "reset"
)

var (
	statements = map[string]string{
		"left": left, "l": left, "open": left,
		"right": right, "r": right, "flag": right,
		"middle": chord, "m": chord, "chord": chord,
	}
	comment       = text.Pattern(`(#|//|--).*`)
	cellSeparator = text.Pattern(`[,;\t|]`)
	rowName       = axisName(`rows?|r|y`)
	colName       = axisName(`columns?|cols?|c|x`)
)

// axisName matches the heading of a coordinate, such as "cols", "cell_x" or "rowindex".
func axisName(names string) func() *regexp.Regexp {
	return text.Pattern(`^(cell|click|grid|pos|tile)?[_.-]?(` + names + `)[_.-]?(coord|id|idx|index|no|num|number|pos)?$`)
}

// A list is what has been learnt of a file so far.
type list struct {
	moves    int
	header   []string // its cells, if a header row has named the row and the column
	colFirst bool
	title    string // the last other line before the first click
}

// ToLua returns a script that has each click on the line that it came from, so
// that an error in playing it names that line. moves counts the clicks before any error.
func ToLua(content string) (lua string, moves int, err error) {
	var out strings.Builder
	fmt.Fprintf(&out, "local board = device(%q); ", minesweeper.Name)
	l, number := list{}, 0
	for line := range strings.Lines(content) {
		number++
		statement, err := l.read(l.withoutComment(strings.ToLower(line)))
		if err != nil {
			return "", l.moves, fmt.Errorf("line %d: %.40q: %w", number, strings.TrimSpace(line), err)
		}
		if statement != "" {
			l.moves++
		}
		fmt.Fprintln(&out, statement)
	}
	if l.moves == 0 {
		return "", 0, errors.New(`there is no click in it, such as "left 2 3"`)
	}
	return out.String(), l.moves, nil
}

// withoutComment keeps a header row that is written as a comment, as NumPy writes one.
func (l *list) withoutComment(line string) string {
	rest, commented := strings.CutPrefix(line, "#")
	if words := wordsOf(rest); commented && l.moves == 0 && len(words) <= 3 && isHeader(words) {
		return rest
	}
	return comment().ReplaceAllString(line, "")
}

// read returns the statement for a line, or "" if it holds no move.
func (l *list) read(line string) (string, error) {
	words := wordsOf(line)
	switch {
	case len(words) == 0:
		return "", nil
	case slices.Contains(words, reset) && !slices.ContainsFunc(words, isButton) && (len(words) == 1 || l.header != nil):
		return "board:reset()", nil
	case slices.ContainsFunc(words, isNumber):
	case isHeader(words):
		l.header, l.colFirst = cellsOf(line), slices.IndexFunc(words, isCol) < slices.IndexFunc(words, isRow)
		return "", nil
	case l.moves == 0 && !isButton(words[0]):
		l.title = strings.TrimSpace(line)
		return "", nil
	}
	if l.moves == 0 && l.header == nil && mayBeHeader(l.title) {
		return "", fmt.Errorf(`the header %.40q does not say which is the row and which the column: name them "row" and "column", or remove it`, l.title)
	}
	if cells := cellsOf(line); len(words) > 3 && len(cells) == len(l.header) {
		words = l.namedCells(cells)
	}
	return l.click(words)
}

// namedCells leaves out the other columns of a table, such as a time.
func (l *list) namedCells(cells []string) (words []string) {
	for i, cell := range cells {
		if isButton(cell) || slices.ContainsFunc(wordsOf(l.header[i]), isAxis) {
			words = append(words, cell)
		}
	}
	return words
}

func (l *list) click(words []string) (string, error) {
	at := slices.IndexFunc(words, isButton)
	if at < 0 {
		at = slices.IndexFunc(words, func(word string) bool { return !isNumber(word) })
	}
	if len(words) != 3 || at < 0 {
		return "", errors.New(`write a button, a row and a column, such as "left 2 3"`)
	}
	button := words[at]
	if !isButton(button) {
		return "", fmt.Errorf("%.20q is not a button%s", button, text.Hint(button, []string{"left", "right", "middle"}))
	}
	var cell []any
	for _, word := range slices.Delete(words, at, at+1) {
		value, err := strconv.ParseFloat(word, 64)
		if err != nil || value != math.Trunc(value) || math.Abs(value) > math.MaxInt32 {
			return "", fmt.Errorf("%.20q is not the number of a row or a column", word)
		}
		cell = append(cell, int(value))
	}
	if l.colFirst {
		slices.Reverse(cell)
	}
	return fmt.Sprintf(statements[button], cell...), nil
}

func wordsOf(line string) []string {
	return strings.FieldsFunc(line, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",;:|()[]\"'“”‘’\ufeff\u200b\x1a", r)
	})
}

// cellsOf keeps empty cells, and goes by spaces only if nothing else parts the line.
func cellsOf(line string) []string {
	cells := cellSeparator().Split(line, -1)
	if len(cells) == 1 {
		return wordsOf(line)
	}
	for i, cell := range cells {
		cells[i] = strings.Join(wordsOf(cell), " ")
	}
	return cells
}

func isButton(word string) bool { return statements[word] != "" }
func isRow(word string) bool    { return rowName().MatchString(word) }
func isCol(word string) bool    { return colName().MatchString(word) }
func isAxis(word string) bool   { return isRow(word) || isCol(word) }

func isHeader(words []string) bool {
	return slices.ContainsFunc(words, isRow) && slices.ContainsFunc(words, isCol) && !slices.ContainsFunc(words, isNumber)
}

// mayBeHeader reports whether a title could be naming the parts of a click, in an order that we cannot tell.
func mayBeHeader(title string) bool {
	words := wordsOf(title)
	return len(words) == 3 || cellSeparator().MatchString(title) || slices.ContainsFunc(words, isAxis)
}

func isNumber(word string) bool {
	_, err := strconv.ParseFloat(word, 64)
	return err == nil
}
