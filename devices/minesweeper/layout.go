package minesweeper

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// A program takes a layout if it has two words with these labels, and reads
// them for each new game: the address of a "*" or a "0" for each cell, and how
// many there are. The text of a loaded layout lies just below the display.
const (
	addressLabel, lengthLabel = "layout", "layout_length"
	layoutBase                = Base - maxSide*maxSide
)

// parseLayout returns the size of some rows, and their cells as the program wants them.
func parseLayout(rows []any) (size Size, cells string, err error) {
	if len(rows) == 0 {
		return size, "", errors.New(`the layout has no rows: write them as in {"*..*", "...."}`)
	}
	var all strings.Builder
	for r, item := range rows {
		row, isText := item.(string)
		if !isText {
			return size, "", fmt.Errorf("row %d of the layout is not a string", r)
		}
		if c, stray := strayIn(row, "*.0"); c >= 0 {
			return size, "", fmt.Errorf("row %d of the layout has %q in column %d: write * for a mine, and . or 0 for any other cell", r, stray, c)
		}
		if r > 0 && len(row) != size.Cols {
			return size, "", fmt.Errorf("row %d of the layout has a length of %d, but row 0 has %d", r, len(row), size.Cols)
		}
		size = Size{r + 1, len(row), size.Mines + strings.Count(row, "*")}
		all.WriteString(strings.ReplaceAll(row, ".", "0"))
	}
	switch {
	case min(size.Rows, size.Cols) < minSide || max(size.Rows, size.Cols) > maxSide:
		err = fmt.Errorf("the layout is %d wide and %d high, but each side must be %d to %d cells", size.Cols, size.Rows, minSide, maxSide)
	case size.Mines == 0:
		err = errors.New("the layout has no mine: write * for one")
	case size.Mines == size.Cells():
		err = errors.New("the layout has no safe cell: write . for one")
	}
	return size, all.String(), err
}

// strayIn returns the first character that is not allowed and its index, or -1.
func strayIn(text, allowed string) (int, rune) {
	for i, r := range text {
		if !strings.ContainsRune(allowed, r) {
			return i, r
		}
	}
	return -1, 0
}

// layoutWords returns the addresses of the program's two words.
func (d *Device) layoutWords() (words [2]uint32, err error) {
	program := d.machine.Program()
	for i, label := range []string{addressLabel, lengthLabel} {
		address, found := program.Lookup(label)
		if !found {
			return words, fmt.Errorf("%s cannot take a layout, as the built-in minesweeper can: it has no word labelled %s", program.Name, label)
		}
		words[i] = address
	}
	return words, nil
}

// setLayout points the program at a layout, or for "" back at what it had before.
func (d *Device) setLayout(cells string) {
	if cells == d.layout {
		return
	}
	words, _ := d.layoutWords() // the event has been checked
	bus, values := d.machine.Bus(), d.ownLayout
	if d.layout == "" {
		d.ownLayout = [2]uint32{bus.Peek(words[0], 4), bus.Peek(words[1], 4)}
	}
	if cells != "" {
		values = [2]uint32{layoutBase, uint32(len(cells))}
		bus.PokeBytes(layoutBase, []byte(cells))
	}
	for i, address := range words {
		bus.PokeBytes(address, binary.LittleEndian.AppendUint32(nil, values[i]))
	}
	d.layout = cells
}

// checkArgument warns, as a game begins, of an argument that was meant as its layout and is none.
func (d *Device) checkArgument() {
	args := d.machine.Config().Args
	if len(args) == 0 || d.layout != "" || !resemblesLayout(args[0]) {
		return
	}
	if _, err := d.layoutWords(); err != nil {
		return
	}
	cells := args[0]
	switch i, stray := strayIn(cells, "*0"); {
	case i >= 0:
		d.machine.Warn(fmt.Sprintf("the mines are random: character %d of the layout is %q, not * or 0", i+1, stray))
	case len(cells) != d.size.Cells():
		d.machine.Warn(fmt.Sprintf("the mines are random: the layout has %d cells, but board %s has %d", len(cells), d.size, d.size.Cells()))
	case strings.Count(cells, "*") != d.size.Mines:
		d.machine.Warn(fmt.Sprintf("board %s has the wrong number of mines: the layout has %d", d.size, strings.Count(cells, "*")))
	}
}

// resemblesLayout spares the arguments that are meant for a script, such as 1000.
func resemblesLayout(argument string) bool {
	const long = 16
	safe := strings.Count(argument, "0") + strings.Count(argument, ".")
	return strings.Contains(argument, "*") || len(argument) >= long && 2*safe > len(argument)
}
