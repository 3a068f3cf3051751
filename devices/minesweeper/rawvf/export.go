package rawvf

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"slices"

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

// exportGame writes the last game of a recording in which a cell was opened.
func exportGame(timeline *replay.Timeline, w io.Writer) error {
	m := timeline.Machine()
	board, err := minesweeper.Of(m)
	if err != nil {
		return err
	}
	last := lastGame(timeline, board)
	if last == nil {
		return errors.New("no cell was opened in this recording, so there is no game to export")
	}
	timeline.Seek(last.end, core.Never)
	timeline.GoLive()
	m.Run(core.UntilInput(patience))
	last.openFlooded(board)
	mines, known := board.Mines()
	if !known {
		return errors.New("the program does not show its mines when the game ends, and RAWVF needs them")
	}
	out := bufio.NewWriter(w)
	writeHeader(out, board, mines)
	for _, move := range last.moves {
		seconds := (float64(move.clock) - float64(last.start)) / float64(m.Config().Rate)
		for _, edge := range "cr" {
			fmt.Fprintf(out, "%.3f %c%c %d %d (%d %d)\n", seconds, move.button, edge, move.col+1, move.row+1,
				move.col*cellPixels+cellPixels/2, move.row*cellPixels+cellPixels/2)
		}
	}
	return out.Flush()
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

// levels are the sizes that other tools know by name. Their Beginner is 8x8.
var levels = map[string]string{"8x8/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert"}

func writeHeader(out io.Writer, board *minesweeper.Device, mines []bool) {
	size, level := board.Size(), "Custom"
	if name, known := levels[size.String()]; known {
		level = name
	}
	summary, _ := board.Summary(true)
	fmt.Fprintf(out, "RawVF_Version: Rev6\nProgram: minebus\nLevel: %s\nWidth: %d\nHeight: %d\nMines: %d\nMarks: Off\n", level, size.Cols, size.Rows, size.Mines)
	fmt.Fprintf(out, "Time: %.3f\nBBBV: %g\nBoard:\n", summary.Seconds, summary.Measures["bbbv"])
	for row := range slices.Chunk(mines, size.Cols) {
		for _, mine := range row {
			fmt.Fprint(out, map[bool]string{true: "*", false: "0"}[mine])
		}
		fmt.Fprintln(out)
	}
	fmt.Fprintln(out, "Events:")
}
