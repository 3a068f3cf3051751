package race

import (
	"errors"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// sampleStep is the precision of a ghost's times between its moves.
const sampleStep = 10 * time.Millisecond

// A Ghost is a recorded game to race against.
type Ghost struct {
	// Start is where a player can take over to get the same game: its start, or for
	// one against the clock, just after the move that dealt it.
	Start replay.Position
	// Code and Seed are the game's. Not every game has a code.
	Code string
	Seed int64

	track
	forPoints bool
	goal      float64 // the progress of a win, or else the most that the ghost made
	unit      string
}

// Trace plays a game of a recording to find its ghost, and leaves the timeline at the game's end.
func Trace(timeline *replay.Timeline, game replay.Game, referee Referee) (*Ghost, error) {
	m := timeline.Machine()
	r := runner{machine: m, referee: referee}
	timeline.Seek(game.End, core.Never)
	ending, err := r.summary()
	if err != nil {
		return nil, err
	}
	g := &Ghost{Start: game.Start, forPoints: ending.Score != nil, unit: "Score"}
	thorough, _ := m.Summary(true)
	g.Code, g.Seed = thorough.Code, m.Config().Seed
	if course := core.DeviceOf[Course](m); !g.forPoints && course != nil {
		goal, unit := course.Goal()
		g.goal, g.unit = float64(goal), unit
	}
	timeline.Walk(game, sampleStep, func(paced time.Duration) {
		if err != nil || r.over() {
			return
		}
		var now core.Summary
		if now, err = r.summary(); err != nil || now.Game != ending.Game || now.Past {
			return
		}
		if !g.forPoints && len(r.samples) == 0 {
			g.Start = timeline.Position()
		}
		r.note(now, paced.Seconds(), g.goal)
	})
	if err != nil {
		return nil, err
	}
	if g.track = r.track; len(g.samples) == 0 || !g.forPoints && g.over() && g.seconds == 0 {
		return nil, errors.New("there is nothing to race: it ended before it had made any progress")
	}
	for _, s := range g.samples {
		g.goal = max(g.goal, s.progress)
	}
	return g, nil
}
