package video

import (
	"errors"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

// A game is the moves between two resets.
type game struct {
	moves []move
	start uint64          // the tick of the first cell opened
	end   replay.Position // where its last move has been dealt with
	shown []byte          // the display before that move
}

type move struct {
	clock    uint64
	button   byte // l, r or m
	row, col int
}

// Export returns the last game of a recording in which a cell was opened.
func Export(timeline *replay.Timeline) (*Video, error) {
	m := timeline.Machine()
	board, err := minesweeper.Of(m)
	if err != nil {
		return nil, err
	}
	last := lastGame(timeline, board)
	if last == nil {
		return nil, errors.New("no cell was opened in this recording, so there is no game to export")
	}
	timeline.Seek(last.end, core.Never)
	timeline.GoLive()
	m.Run(core.UntilInput(patience))
	last.openFlooded(board)
	mines, known := board.Mines()
	if !known {
		return nil, errors.New("the program does not show its mines when the game ends, and this format needs them")
	}
	header := timeline.Recording().Header
	v := &Video{Size: board.Size(), Layout: layoutOf(mines), Player: header.Name, Created: header.Created}
	v.Summary, _ = board.Summary(true)
	times, start := make([]time.Duration, len(last.moves)), -1
	for i, move := range last.moves {
		if i > 0 {
			passed := m.Duration(move.clock) - m.Duration(last.moves[i-1].clock)
			shown := header.Pace(passed)
			times[i], v.Paced = times[i-1]+shown, v.Paced || shown != passed
		}
		if start < 0 && move.button == 'l' {
			start = i
		}
	}
	for i, move := range last.moves {
		v.Seconds = (times[i] - times[start]).Seconds()
		for _, kind := range clicks[move.button] {
			v.Actions = append(v.Actions, Action{v.Seconds, kind, move.row, move.col})
		}
	}
	return v, nil
}

var clicks = map[byte][2]Kind{'l': {LeftPress, LeftRelease}, 'r': {RightPress, RightRelease}, 'm': {MiddlePress, MiddleRelease}}

func layoutOf(mines []bool) string {
	layout := make([]byte, len(mines))
	for i, mine := range mines {
		layout[i] = '0'
		if mine {
			layout[i] = '*'
		}
	}
	return string(layout)
}

func lastGame(timeline *replay.Timeline, board *minesweeper.Device) (last *game) {
	current := &game{}
	for _, e := range timeline.Recording().Lineage() {
		button, row, col := minesweeper.ClickOf(e.Event)
		if button == 0 {
			if e.IsReboot() || e.Event.Device == minesweeper.Name {
				current = &game{}
			}
			continue
		}
		timeline.Seek(timeline.Recording().JustBefore(e.Number), core.Never)
		current.openFlooded(board)
		if !board.Size().Contains(row, col) || board.State() != minesweeper.Playing {
			continue
		}
		next := move{e.Clock, 'r', row, col}
		cell := board.Cell(row, col)
		deal, _ := board.Deal()
		if button == core.Left && last != current && (cell == minesweeper.Closed || deal.Daily != "" && cell != minesweeper.Flag) {
			last, current.start = current, e.Clock
			if deal.Daily != "" {
				current.openDaily(board)
			}
		}
		current.end = timeline.Recording().After(e.Number)
		switch {
		case button == core.Right:
		case minesweeper.IsNumber(cell):
			next.button = 'm'
		case cell != minesweeper.Closed:
			continue
		default:
			next.button = 'l'
		}
		current.moves, current.shown = append(current.moves, next), slices.Clone(board.Cells())
	}
	return last
}

// openDaily adds the click that the dealer made. Any blank opens the same cells.
func (g *game) openDaily(board *minesweeper.Device) {
	cells, cols := board.Cells(), board.Size().Cols
	first := slices.Index(cells, minesweeper.Blank)
	if first < 0 {
		first = slices.IndexFunc(cells, minesweeper.IsOpen)
	}
	g.moves = append(g.moves, move{g.start, 'l', first / cols, first % cols})
}

// openFlooded adds moves for the flags that the last one's flood has opened by
// the course's rules, since in RAWVF a flood stops at a flag.
func (g *game) openFlooded(board *minesweeper.Device) {
	cells, cols := board.Cells(), board.Size().Cols
	for i, before := range g.shown {
		if before == minesweeper.Flag && minesweeper.IsOpen(cells[i]) {
			clock := g.moves[len(g.moves)-1].clock
			g.moves = append(g.moves, move{clock, 'r', i / cols, i % cols}, move{clock, 'l', i / cols, i % cols})
		}
	}
	g.shown = nil
}
