package export

import (
	"cmp"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
)

// gameNotes follow a film through its games, and say which do not count.
type gameNotes struct {
	timeline *replay.Timeline
	ahead    []replay.Game
	onShow   replay.Game
	undoneAt int // the place of the rewind that takes the end of onShow back, or 0
}

func newGameNotes(timeline *replay.Timeline) *gameNotes {
	n := &gameNotes{timeline: timeline}
	if game, chosen := timeline.ChosenGame(); chosen {
		n.ahead = []replay.Game{game}
	} else {
		n.ahead = timeline.Games()
	}
	return n
}

// current returns the line that marks the game on show, or "" if it counts.
func (n *gameNotes) current() string {
	at := n.timeline.Position()
	for len(n.ahead) > 0 && n.ahead[0].Start.Entry <= at.Entry {
		n.onShow, n.ahead = n.ahead[0], n.ahead[1:]
		n.undoneAt = n.timeline.Recording().UndoneAt(n.onShow)
	}
	reason := n.onShow.NotCounted
	if n.undoneAt != 0 && at.Entry >= n.undoneAt {
		reason = cmp.Or(reason, games.Undone)
	}
	if reason == "" || !n.timeline.Recording().PlayedByHand() { // nobody expects a bot's game to count
		return ""
	}
	return "Not counted: " + games.Explain(reason)
}

// withNote adds a line below a shot, unless it is "".
func (s shot) withNote(note string) shot {
	if note != "" {
		end := s.canvas.Text(0, s.canvas.Height, note, core.Style{Fore: core.RGB(0xffd75f)})
		s.canvas.Width, s.canvas.Height = max(s.canvas.Width, end), s.canvas.Height+1
	}
	return s
}
