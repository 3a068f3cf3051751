package video

import (
	"errors"
	"time"

	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

var clickActions = map[core.Button][2]Kind{
	core.Left:   {LeftPress, LeftRelease},
	core.Right:  {RightPress, RightRelease},
	core.Middle: {MiddlePress, MiddleRelease},
}

// Export returns the last game of a recording in which a cell was opened, as
// clicks that come to the same end by the standard rules. It moves the timeline.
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
	recorded := *timeline.Recording() // before going live drops the later entries
	timeline.Seek(last.end, core.Never)
	timeline.GoLive()
	m.Run(core.UntilInput(patience))
	last.standardize(board)
	mode := last.mode(&recorded, timeline, board)
	mines, known := board.Mines()
	if !known {
		return nil, errors.New("the program does not show its mines when the game ends, and this format needs them")
	}
	header := timeline.Recording().Header
	v := &Video{Size: board.Size(), Layout: layoutOf(mines), Mode: mode, Player: header.PlayerName()}
	v.Summary, _ = board.Summary(true)
	times := make([]time.Duration, len(last.moves))
	for i := 1; i < len(times); i++ {
		passed := m.Duration(last.moves[i].clock) - m.Duration(last.moves[i-1].clock)
		shown := header.Pace(passed)
		times[i], v.Paced = times[i-1]+shown, v.Paced || shown != passed
	}
	for i, move := range last.moves {
		v.Seconds = (times[i] - times[last.first]).Seconds()
		for _, click := range move.clicks {
			for _, kind := range clickActions[click.button] {
				v.Actions = append(v.Actions, Action{v.Seconds, kind, click.Row, click.Col})
			}
		}
	}
	return v, nil
}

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
