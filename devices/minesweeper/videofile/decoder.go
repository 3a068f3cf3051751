package videofile

import (
	"bytes"
	"fmt"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
)

const (
	// These limits are far beyond any game, and bound an import's time and memory.
	maxActions = 100_000
	maxSeconds = 1_000_000
)

// mouseKinds go by the codes that RMV and EVF share.
var mouseKinds = [...]video.Kind{1: "mv", "lc", "lr", "rc", "rr", "mc", "mr"}

// A decoder builds a video from a file, and checks what all formats have in common.
type decoder struct {
	reader
	video      video.Video
	cellPixels int
	layout     []byte
	preFlagged map[int]bool
	held       map[byte]bool // by the button's letter
	latest     int64         // the time of the last action, in ms
}

func decode(content []byte, read func(*decoder)) (*video.Video, error) {
	d := &decoder{reader: reader{rest: content, part: "header"}, cellPixels: video.CellPixels, preFlagged: map[int]bool{}, held: map[byte]bool{}}
	if len(content) == 0 {
		d.damaged("it is empty")
	}
	read(d)
	if mines := bytes.Count(d.layout, []byte("*")); mines != d.video.Size.Mines {
		d.damaged("it counts %d mines, but its layout has %d", d.video.Size.Mines, mines)
	}
	if !d.ok() {
		return nil, d.err
	}
	d.video.Layout = string(d.layout)
	return &d.video, nil
}

func (d *decoder) setSize(size minesweeper.Size) {
	if size.Rows == 0 || size.Cols == 0 {
		d.damaged("its board is %d by %d cells", size.Cols, size.Rows)
	}
	d.fail(size.CheckFor(minesweeper.Classic))
	if d.ok() {
		d.video.Size, d.layout = size, bytes.Repeat([]byte("0"), size.Cells())
	}
}

func (d *decoder) setCellPixels(pixels int) {
	if pixels == 0 {
		d.damaged("its cell size is 0")
		return
	}
	d.cellPixels = pixels
}

func (d *decoder) setMode(mode video.Mode) {
	d.video.Mode = mode
	d.fail(mode.Check())
}

func (d *decoder) readSize() minesweeper.Size {
	return minesweeper.Size{Cols: d.u8(), Rows: d.u8(), Mines: d.u16()}
}

// readMines reads a column and a row for each mine, which count from origin.
func (d *decoder) readMines(origin int) {
	d.part = "mines"
	for range d.video.Size.Mines {
		col, row := d.u8(), d.u8()
		d.addMine(row-origin, col-origin)
	}
}

func (d *decoder) addMine(row, col int) {
	if !d.video.Size.Contains(row, col) {
		d.damaged("a mine is off the board, at row %d, column %d", row, col)
		return
	}
	d.layout[row*d.video.Size.Cols+col] = '*'
}

func (d *decoder) addPreFlag(row, col int) {
	switch cell := row*d.video.Size.Cols + col; {
	case !d.video.Size.Contains(row, col):
		d.damaged("a flag set before the game is off the board, at row %d, column %d", row, col)
	case !d.preFlagged[cell]:
		d.preFlagged[cell] = true
		d.video.PreFlags = append(d.video.PreFlags, video.Cell{Row: row, Col: col})
	}
}

func (d *decoder) cellAt(pixel int) int { return video.CellAt(float64(pixel), float64(d.cellPixels)) }

// addMouse drops mere movement, since each press and release has its own place.
// An event that is stamped earlier than the one before happens right after it.
func (d *decoder) addMouse(kind video.Kind, ms int64, x, y int) {
	switch {
	case kind == "mv":
	case len(d.video.Actions) == maxActions:
		d.fail(fmt.Errorf("the game has more than the limit of %d presses and releases", maxActions))
	case ms > maxSeconds*1000:
		d.fail(fmt.Errorf("the game is longer than the limit of %d seconds", maxSeconds))
	default:
		d.latest, d.held[kind[0]] = max(d.latest, ms), kind[1] == 'c'
		d.video.Actions = append(d.video.Actions, video.Action{Seconds: float64(d.latest) / 1000, Kind: kind, Row: d.cellAt(y), Col: d.cellAt(x)})
	}
}

// setButton presses or releases l, r or m, unless it is so already.
func (d *decoder) setButton(button byte, down bool, ms int64, x, y int) {
	switch {
	case down == d.held[button]:
	case down:
		d.addMouse(video.Kind(button)+"c", ms, x, y)
	default:
		d.addMouse(video.Kind(button)+"r", ms, x, y)
	}
}
