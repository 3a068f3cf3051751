// Package rawvf reads and writes RAWVF, the text format in which the
// Minesweeper community exchanges games.
package rawvf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
)

type reader struct {
	video.Video
	cellPixels float64
	latest     float64 // the time of the last mouse event
}

func parse(text string) (*video.Video, error) {
	v, header, inBoard := &reader{latest: math.Inf(-1)}, map[string]string{}, false
	number := 0
	for line := range strings.Lines(text) {
		number, line = number+1, strings.TrimSpace(line)
		var err error
		switch key, value, _ := strings.Cut(line, ":"); {
		case line == "":
		case !inBoard:
			key = strings.ToLower(strings.TrimSpace(key))
			if header[key] = strings.TrimSpace(value); key == "board" {
				inBoard = true
				if err := v.readHeader(header); err != nil {
					return nil, err // it is about an earlier line, which it names by its key
				}
			}
		case len(v.Layout) < v.Size.Cells():
			err = v.readRow(line)
		case strings.EqualFold(key, "board"), strings.EqualFold(key, "description"):
			err = video.Unsupported("a second board or game in one file")
		default:
			err = v.readEvent(line)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	switch mines := strings.Count(v.Layout, "*"); {
	case !inBoard:
		return nil, errors.New(`this is not a RAWVF file: it has no line "Board:"`)
	case len(v.Layout) < v.Size.Cells():
		return nil, fmt.Errorf("the board has %d rows, but Height is %d", len(v.Layout)/v.Size.Cols, v.Size.Rows)
	case mines != v.Size.Mines:
		return nil, fmt.Errorf("the board has %d mines, but Mines is %d", mines, v.Size.Mines)
	}
	return &v.Video, nil
}

func (v *reader) readHeader(header map[string]string) error {
	var numbers [3]int
	for i, key := range []string{"Height", "Width", "Mines"} {
		var err error
		if numbers[i], err = strconv.Atoi(header[strings.ToLower(key)]); err != nil {
			return fmt.Errorf("there is no line \"%s: NUMBER\" before the board", key)
		}
	}
	v.Size = minesweeper.Size{Rows: numbers[0], Cols: numbers[1], Mines: numbers[2]}
	v.Player = header["player"]
	v.QuestionMarks = isOn(header["marks"]) || isOn(header["questionmarks"])
	v.SuperClick = isOn(header["superclick"])
	return cmp.Or(v.Size.CheckFor(minesweeper.Classic), v.readSquareSize(header["squaresize"]), v.readMode(header["mode"]), checkRules(header))
}

func (v *reader) readSquareSize(value string) error {
	pixels, err := strconv.ParseFloat(cmp.Or(value, strconv.Itoa(video.CellPixels)), 64)
	if err != nil || !(pixels >= 1 && pixels < math.MaxInt32) {
		return fmt.Errorf("SquareSize is %.20q, which is not a cell's width in pixels", value)
	}
	v.cellPixels = pixels
	return nil
}

func (v *reader) readRow(line string) error {
	if len(line) != v.Size.Cols || strings.Trim(line, "*0") != "" {
		return fmt.Errorf("a row of the board must be %d characters, each * or 0, and this is %.40q", v.Size.Cols, line)
	}
	v.Layout += line
	return nil
}
