package race

import (
	"fmt"

	"minebus/core"
	"minebus/core/games"
)

// A Course is a device whose games are played against the clock, and can be raced.
type Course interface {
	// Progress returns how much of the game on show is done. It must give away nothing hidden.
	Progress() int
	// Goal returns the Progress of a win, or 0 if that is unknown, and what it is called. It may be slow.
	Goal() (amount int, unit string)
}

// A Referee says how a game stands. It is nil for a game that a device sums up.
type Referee func() (games.Standing, error)

// A runner times one side of a race. A game against the clock has its own time.
// One for points is timed from its first point, so that a title screen costs nothing.
type runner struct {
	track
	machine *core.Machine
	referee Referee
	origin  float64 // the time of the machine at the first point
}

// summary describes the game on show.
func (r *runner) summary() (core.Summary, error) {
	if r.referee == nil {
		game, _ := r.machine.Summary(false)
		return game, nil
	}
	standing, err := r.referee()
	if err != nil {
		return core.Summary{}, fmt.Errorf("the referee failed: %w", err)
	}
	return standing.Summary(0), nil
}

// note adds a summary to the track, as if it had come some seconds later.
func (r *runner) note(game core.Summary, delay, goal float64) {
	r.result = game.Result
	if game.Score != nil {
		now := r.machine.Duration(r.machine.Clock()).Seconds() + delay
		if len(r.samples) == 0 || now < r.origin {
			r.origin, r.samples = now, nil
		}
		r.add(now-r.origin, *game.Score)
		return
	}
	course := core.DeviceOf[Course](r.machine)
	if course == nil {
		return
	}
	progress := float64(course.Progress())
	if game.Result != core.Won && goal > 0 { // what the display shows may overstate it
		progress = min(progress, goal-1)
	}
	r.add(game.Seconds+delay, progress)
}
