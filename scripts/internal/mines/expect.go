package mines

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
)

// allowed is the bytes that a cell may show; nil allows any.
type allowed []byte

func (a allowed) admits(cell byte) bool { return a == nil || slices.Contains(a, cell) }

// ToShow is the matcher to_show: it returns what is wrong with a board, or "".
// Values in its errors are worded by show.
func ToShow(h *host.Host, l *lua.LState, actual lua.LValue, show func(lua.LValue) string) string {
	board, ok := host.Unwrap[*minesweeper.Device](actual)
	if !ok {
		l.RaiseError(`to_show needs a board, as in expect(device("minesweeper")):to_show(cells), not %s`, show(actual))
	}
	cells := l.CheckTable(2)
	h.Check(l, h.Start())
	size := board.Size()
	if cells.Len() != size.Cells() {
		l.RaiseError("to_show got %d cells, but the board has %d (%d rows of %d)", cells.Len(), size.Cells(), size.Rows, size.Cols)
	}
	wantedAt := func(i int) allowed {
		wanted, ok := allowedBy(cells.RawGetInt(i + 1))
		if !ok {
			l.RaiseError("item %d of the cells is %s, but must be a byte, a list of bytes or false", i+1, show(cells.RawGetInt(i+1)))
		}
		return wanted
	}
	// Nearly every board is as wanted, and finding that out allocates nothing.
	shown, same := board.Cells(), true
	for i, cell := range shown {
		same = wantedAt(i).admits(cell) && same
	}
	if same {
		return ""
	}
	wanted := make([]allowed, len(shown))
	for i := range wanted {
		wanted[i] = wantedAt(i)
	}
	return boardDifference(size.Cols, wanted, shown)
}

// everyByte lets the cells that allow one byte share their memory.
var everyByte = func() (bytes [256]byte) {
	for i := range bytes {
		bytes[i] = byte(i)
	}
	return bytes
}()

func allowedBy(item lua.LValue) (allowed, bool) {
	switch item := item.(type) {
	case lua.LNumber:
		b := int(byte(int(item)))
		return everyByte[b : b+1], lua.LNumber(b) == item
	case *lua.LTable:
		var bytes allowed
		for i := range item.Len() {
			choice, ok := item.RawGetInt(i + 1).(lua.LNumber)
			bytes = append(bytes, byte(int(choice)))
			if !ok || lua.LNumber(bytes[i]) != choice {
				return nil, false
			}
		}
		return bytes, bytes != nil
	}
	return nil, item == lua.LFalse
}

// A face is how a cell is drawn and named in a report.
type face struct{ symbol, name string }

var faces = map[byte]face{
	minesweeper.Closed: {"#", "closed"}, minesweeper.Blank: {".", "blank"}, minesweeper.Mine: {"*", "mine"},
	minesweeper.WrongFlag: {"X", "wrong flag"}, minesweeper.Flag: {"F", "flag"}, minesweeper.Exploded: {"@", "exploded mine"},
}

var anyFace, strayFace = face{"?", "anything"}, face{"!", "no valid byte"}

func faceOf(cell byte) face {
	if known, ok := faces[cell]; ok {
		return known
	}
	if minesweeper.IsOpen(cell) {
		return face{fmt.Sprint(cell), ""}
	}
	return strayFace
}

func nameOf(cell byte) string {
	if name := faceOf(cell).name; name != "" {
		return fmt.Sprintf("%s (%d)", name, cell)
	}
	return fmt.Sprint(cell)
}

// face returns what to draw on the expected side, beside an actual cell.
func (a allowed) face(actual byte) face {
	switch {
	case a == nil:
		return anyFace
	case a.admits(actual):
		return faceOf(actual)
	}
	return faceOf(a[0])
}

// boardDifference returns the first differences in words, and both boards.
func boardDifference(cols int, wanted []allowed, cells []byte) string {
	const spelledOut = 3
	var lines []string
	count := 0
	for i, cell := range cells {
		if wanted[i].admits(cell) {
			continue
		}
		count++
		if count <= spelledOut {
			var names []string
			for _, choice := range wanted[i] {
				names = append(names, nameOf(choice))
			}
			lines = append(lines, fmt.Sprintf("row %d, column %d: expected %s, but got %s", i/cols, i%cols, strings.Join(names, " or "), nameOf(cell)))
		}
	}
	heading := fmt.Sprintf("%d cells differ", count)
	if count == 1 {
		heading = "1 cell differs"
	}
	return heading + "\n" + strings.Join(lines, "\n") + "\n" + sideBySide(cols, wanted, cells)
}

func sideBySide(cols int, wanted []allowed, cells []byte) string {
	var lines, legend []string
	addLine := func(left, right string) {
		lines = append(lines, strings.TrimRight(fmt.Sprintf("%-*s   %s", max(3*cols+3, len("    expected")), left, right), " "))
	}
	draw := func(f face, right bool) string {
		if entry := f.symbol + " " + f.name; f.name != "" && !slices.Contains(legend, entry) {
			legend = append(legend, entry)
		}
		if right {
			return " " + f.symbol + " "
		}
		return "[" + f.symbol + "]"
	}
	ruler := "   "
	for col := range cols {
		ruler += fmt.Sprintf("%2d ", col)
	}
	addLine("    expected", "    actual")
	addLine(ruler, ruler)
	for row := range len(cells) / cols {
		left := fmt.Sprintf("%2d ", row)
		right := left
		for i := row * cols; i < (row+1)*cols; i++ {
			left += draw(wanted[i].face(cells[i]), wanted[i].admits(cells[i]))
			right += draw(faceOf(cells[i]), wanted[i].admits(cells[i]))
		}
		addLine(left, right)
	}
	return strings.Join(append(lines, strings.Join(append([]string{"[ ] differs"}, legend...), "   ")), "\n")
}
