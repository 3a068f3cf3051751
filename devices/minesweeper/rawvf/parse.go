// Package rawvf reads and writes RAWVF, the text format in which the
// Minesweeper community exchanges games.
package rawvf

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"minebus/devices/minesweeper"
)

const cellPixels = 16

// A video is a file's board and what the mouse did on it.
type video struct {
	size          minesweeper.Size
	layout        string // a * or a 0 for each cell
	questionMarks bool
	actions       []action
}

// An action is a press or a release of a button, or a switch of question marks.
type action struct {
	seconds  float64
	kind     string
	row, col int // perhaps off the board
}

func parse(text string) (*video, error) {
	v, header, inBoard := &video{}, map[string]string{}, false
	number := 0
	for line := range strings.Lines(text) {
		number, line = number+1, strings.TrimSpace(line)
		var err error
		switch key, value, _ := strings.Cut(line, ":"); {
		case line == "":
		case !inBoard:
			key = strings.ToLower(strings.TrimSpace(key))
			if header[key] = strings.TrimSpace(value); key == "board" {
				inBoard, err = true, v.readHeader(header)
			}
		case len(v.layout) < v.size.Cells():
			err = v.readRow(line)
		default:
			err = v.readAction(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch mines := strings.Count(v.layout, "*"); {
	case !inBoard:
		return nil, errors.New(`this is not a RAWVF file: it has no line "Board:"`)
	case len(v.layout) < v.size.Cells():
		return nil, fmt.Errorf("the board has %d rows, but Height is %d", len(v.layout)/v.size.Cols, v.size.Rows)
	case mines != v.size.Mines:
		return nil, fmt.Errorf("the board has %d mines, but Mines is %d", mines, v.size.Mines)
	}
	return v, nil
}

func (v *video) readHeader(header map[string]string) error {
	var numbers [3]int
	for i, key := range []string{"Height", "Width", "Mines"} {
		var err error
		if numbers[i], err = strconv.Atoi(header[strings.ToLower(key)]); err != nil {
			return fmt.Errorf("there is no line \"%s: NUMBER\" before the board", key)
		}
	}
	v.size = minesweeper.Size{Rows: numbers[0], Cols: numbers[1], Mines: numbers[2]}
	v.questionMarks = strings.EqualFold(header["marks"], "on") || strings.EqualFold(header["questionmarks"], "on")
	return v.size.CheckFor(minesweeper.Classic)
}

func (v *video) readRow(line string) error {
	if len(line) != v.size.Cols || strings.Trim(line, "*0") != "" {
		return fmt.Errorf("a row of the board must be %d characters, each * or 0, and this is %.40q", v.size.Cols, line)
	}
	v.layout += line
	return nil
}

// readAction skips any line that is not about a button.
func (v *video) readAction(line string) error {
	const longest = 1e6 // seconds
	fields := strings.Fields(line)
	if len(fields) < 2 {
		return nil
	}
	a := action{kind: strings.ToLower(fields[1])}
	switch a.kind {
	case "lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt":
	default:
		return nil
	}
	var err error
	if a.seconds, err = strconv.ParseFloat(strings.Replace(fields[0], ",", ".", 1), 64); err != nil || !(math.Abs(a.seconds) <= longest) {
		return fmt.Errorf("%.20q is not a time in seconds", fields[0])
	}
	if a.kind != "mt" {
		var x, y float64
		_, pixels, _ := strings.Cut(line, "(")
		if _, err := fmt.Sscanf(strings.Join(strings.Fields(strings.Replace(pixels, ")", " ", 1)), " "), "%g %g", &x, &y); err != nil {
			return fmt.Errorf("%.40q has no position such as (8 24)", line)
		}
		a.row, a.col = cellOf(y), cellOf(x)
	}
	v.actions = append(v.actions, a)
	return nil
}

func cellOf(pixel float64) int {
	if !(pixel >= 0 && pixel < math.MaxInt32) {
		return -1
	}
	return int(pixel) / cellPixels
}
