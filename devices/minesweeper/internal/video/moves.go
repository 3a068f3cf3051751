package video

import (
	"slices"

	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

// A game is the moves between two resets.
type game struct {
	moves  []move
	first  int             // the index of the move that starts the clock
	begin  int             // the number of the entry that set its board up, or 0 for power-on
	edited bool            // before its last move, memory, a register or the seed was set from outside
	end    replay.Position // where its last move has been dealt with
	shown  []byte          // the display before that move, until it is standardized
}

// A move is a click of the recording, as the clicks that do the same in other tools.
type move struct {
	clock  uint64
	clicks []click
}

type click struct {
	button core.Button // Middle is a chord
	Cell
}

func lastGame(timeline *replay.Timeline, board *minesweeper.Device) (last *game) {
	current, edited := &game{}, false
	for _, e := range timeline.Recording().Lineage() {
		edited = edited || e.Event.Device == core.Controls
		button, row, col := minesweeper.ClickOf(e.Event)
		tallied, tallyRow, tallyCol := minesweeper.TallyOf(e.Event)
		if button == 0 && tallied == 0 && !minesweeper.IsUncover(e.Event) {
			if e.IsReboot() || e.Event.Device == minesweeper.Name {
				current = &game{begin: e.Number}
			}
			continue
		}
		timeline.Seek(timeline.Recording().JustBefore(e.Number), core.Never)
		current.standardize(board)
		if !board.Size().Contains(row, col) || board.State() != minesweeper.Playing {
			continue
		}
		deal, _ := board.Deal()
		if deal.Opened() && board.Begun() && last != current { // its clock has run since it appeared
			last, current.first = current, len(current.moves)
			appeared := timeline.Recording().After(current.begin).Clock
			current.moves = append(current.moves, move{appeared, []click{dealersClick(board)}})
		}
		current.end, current.edited = timeline.Recording().After(e.Number), edited
		if tallied != 0 {
			current.moves = append(current.moves, move{e.Clock, []click{{tallied, Cell{tallyRow, tallyCol}}}})
		}
		if button == 0 { // An uncovered cell needs no click: elsewhere the chord before it opens it.
			continue
		}
		next, cell := move{clock: e.Clock}, board.Cell(row, col)
		if button == core.Right && last != current && minesweeper.IsOpen(cell) {
			continue // before the dealer's click, it would flag a cell that a daily board begins with
		}
		if button == core.Left && last != current && (cell == minesweeper.Closed || deal.Daily != "" && cell != minesweeper.Flag) {
			last, current.first = current, len(current.moves)
			if deal.Daily != "" {
				next.clicks = []click{dealersClick(board)}
			}
		}
		switch {
		case button == core.Right || cell == minesweeper.Closed:
			next.clicks = append(next.clicks, click{button, Cell{row, col}})
		case minesweeper.IsNumber(cell):
			next.clicks = append(next.clicks, click{core.Middle, Cell{row, col}})
		case next.clicks == nil: // It does nothing here or elsewhere, but counts against the efficiency.
			next.clicks = []click{{core.Left, Cell{row, col}}}
		}
		current.moves, current.shown = append(current.moves, next), slices.Clone(board.Cells())
	}
	return last
}

// dealersClick returns the click that a daily board begins with. Any blank opens the same cells.
func dealersClick(board *minesweeper.Device) click {
	cells, cols := board.Cells(), board.Size().Cols
	first := slices.Index(cells, minesweeper.Blank)
	if first < 0 {
		first = slices.IndexFunc(cells, minesweeper.IsOpen)
	}
	return click{core.Left, Cell{first / cols, first % cols}}
}

// standardize mends the last move if its flood has opened flags, as the course's
// rules do. Elsewhere a flood stops at a flag, so those are taken off first.
func (g *game) standardize(board *minesweeper.Device) {
	before, cols := g.shown, board.Size().Cols
	g.shown = nil
	var unflag []click
	for i, now := range board.Cells()[:min(len(before), board.Size().Cells())] {
		if before[i] == minesweeper.Flag && minesweeper.IsOpen(now) {
			unflag = append(unflag, click{core.Right, Cell{i / cols, i % cols}})
		}
	}
	if unflag == nil {
		return
	}
	last := &g.moves[len(g.moves)-1]
	made := last.clicks[len(last.clicks)-1]
	instead := []click{made}
	if made.button == core.Middle && slices.ContainsFunc(unflag, made.touches) {
		instead = chordCellByCell(board, made.Cell, before) // it has too few flags now
	}
	last.clicks = slices.Concat(last.clicks[:len(last.clicks)-1], unflag, instead)
}

func (c click) touches(other click) bool {
	return max(c.Row-other.Row, other.Row-c.Row, c.Col-other.Col, other.Col-c.Col) <= 1
}

// chordCellByCell returns left clicks on the cells that a chord has opened: the
// numbers before a flood can reach them, and a mine last.
func chordCellByCell(board *minesweeper.Device, at Cell, before []byte) []click {
	var numbers, blanks, mines []click
	for row, col := range board.Size().Neighbours(at.Row, at.Col) {
		left := click{core.Left, Cell{row, col}}
		switch now := board.Cell(row, col); {
		case before[row*board.Size().Cols+col] != minesweeper.Closed:
		case minesweeper.IsNumber(now):
			numbers = append(numbers, left)
		case now == minesweeper.Blank:
			blanks = append(blanks, left)
		case now == minesweeper.Exploded:
			mines = append(mines, left)
		}
	}
	return slices.Concat(numbers, blanks, mines)
}
