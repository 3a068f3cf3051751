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
		if !board.Size().Contains(row, col) || board.State() != minesweeper.Playing {
			continue
		}
		next := move{e.Clock, 'r', row, col}
		switch cell := board.Cell(row, col); {
		case button == core.Right:
		case minesweeper.IsNumber(cell):
			next.button = 'm'
		case cell != minesweeper.Closed:
			continue
		case last != current:
			last, current.start = current, e.Clock
			fallthrough
		default:
			next.button = 'l'
		}
		current.moves, current.end = append(current.moves, next), timeline.Recording().After(e.Number)
	}
	return last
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
