package session

import (
	"cmp"
	"time"

	"minebus/core/games"
	"minebus/core/replay"
)

// findGames looks for the recording's games for a slice of time, and then takes
// a step between them that had to wait for that.
func (v *Viewer) findGames() {
	for deadline := time.Now().Add(slice); !v.finder.Done() && time.Now().Before(deadline); {
		v.finder.Advance(seekWork)
	}
	if steps := v.gameSteps; steps != 0 && v.finder.Done() {
		v.gameSteps = 0
		v.StepGame(steps)
	}
}

// StepGame goes to the start of the game so many after the present one, or before it.
func (v *Viewer) StepGame(steps int) {
	s, games := v.session, v.finder.Games()
	if !v.finder.Done() {
		s.leave()
		v.gameSteps += steps
		s.Wake()
		return
	}
	wanted, direction := v.Progress().Game+steps, cmp.Compare(steps, 0)
	for direction != 0 && wanted > 1 && wanted <= len(games) && !v.WasPlayed(wanted) {
		wanted += direction
	}
	switch wanted = max(wanted, 1); {
	case len(games) == 0:
		s.Notify("This recording has no games")
	case wanted > len(games):
		s.Notify("This is the last game of the recording")
	default:
		s.leave()
		v.target = new(s.timeline.LeadIn(games[wanted-1]))
	}
}

// gameAt returns the number of the game that a position belongs to, or 0 without games.
func (v *Viewer) gameAt(at replay.Position) int {
	return cmp.Or(v.session.timeline.GameAt(v.finder.Games(), at), min(len(v.finder.Games()), 1))
}

// Games returns those that have been found so far.
func (v *Viewer) Games() []replay.Game { return v.finder.Games() }

// WasPlayed reports whether the game with a number is worth a stop, and was not just paged past.
func (v *Viewer) WasPlayed(number int) bool {
	recording, found := v.session.timeline.Recording(), v.finder.Games()
	return found[number-1].Start.Entry < recording.Inherited || games.WasPlayed(recording, found, number-1)
}

// GameStarts returns how far along the recording each game begins, from 0 to 1.
func (v *Viewer) GameStarts() (shares []float64) {
	for _, game := range v.finder.Games() {
		shares = append(shares, float64(v.timeAt(v.session.timeline.LeadIn(game)))/float64(max(v.length(), 1)))
	}
	return shares
}
