package race

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/session"
)

// splitCount is how many equal parts of the goal are timed.
const splitCount = 4

// A Race is the companion that compares a person's game with a ghost. It stands as
// the game first ends. A later game with the ghost's code is a rematch.
type Race struct {
	session *session.Session
	ghost   *Ghost
	you     runner
	onShow  gameKey
	left    bool // the game on show is not being raced
}

// A gameKey tells the games of a run apart.
type gameKey struct {
	seed  int64
	index int
}

// Start races the game on show in a session.
func Start(s *session.Session, ghost *Ghost, referee Referee) *Race {
	m := s.Machine()
	r := &Race{session: s, ghost: ghost, you: runner{machine: m, referee: referee}, onShow: gameKey{seed: m.Config().Seed}}
	if referee == nil {
		r.onShow.index = s.Timeline().GameOnShow()
	}
	s.Attach(r)
	return r
}

// Observe implements session.Companion.
func (r *Race) Observe() {
	m := r.you.machine
	if m.Count() == 0 || !r.session.Resting() && m.Halted() == nil || r.left && r.ghost.Code == "" {
		return
	}
	game, err := r.you.summary()
	switch onShow := (gameKey{m.Config().Seed, game.Game}); {
	case err != nil:
		r.leave()
		r.session.Detach(r)
		r.session.Notify("The race is off: " + err.Error())
	case onShow != r.onShow:
		r.onShow = onShow
		r.leave()
		if next, _ := m.Summary(true); next.Code != "" && next.Code == r.ghost.Code {
			r.you.track, r.left = track{}, false
		}
	case game.Past || r.you.over() && game.Result == core.Playing:
		r.leave()
	}
	if r.left || r.you.over() {
		return
	}
	r.you.note(game, 0, r.ghost.goal)
	if r.usesStatusLine() {
		r.session.Inform(r.standings())
	}
	if r.you.over() {
		r.session.Tell(r.announcement())
	}
}

func (r *Race) leave() {
	if r.left = true; r.usesStatusLine() {
		r.session.Inform("")
	}
}

// usesStatusLine reports whether the game fills the screen, so that a panel would shrink it.
func (r *Race) usesStatusLine() bool { return r.session.RunsByFrames() }

// ghostProgress is the ghost's at the player's time, or its last once that decides the race.
func (r *Race) ghostProgress() float64 {
	switch {
	case r.you.over() && !r.bothFinished():
		return r.ghost.progress()
	case len(r.you.samples) == 0:
		return 0
	}
	return r.ghost.progressAt(r.you.seconds)
}

// standings is the race in one line.
func (r *Race) standings() string {
	lead, _ := r.lead()
	return fmt.Sprintf("You %s, ghost %s: %s", games.Points(r.you.progress()), games.Points(r.ghostProgress()), lead)
}

// lead says who is ahead, or has won. The sign is positive if that is the player.
func (r *Race) lead() (words string, sign int) {
	if r.you.over() {
		sign = r.outcome()
		return [...]string{"Ghost wins", "A tie", "You win"}[sign+1], sign
	}
	switch lead := math.Round(r.you.leadOver(&r.ghost.track)*10) / 10; {
	case math.IsInf(lead, 1):
		return "past its best", 1
	case lead > 0:
		return fmt.Sprintf("%.1f s ahead", lead), 1
	case lead < 0:
		return fmt.Sprintf("%.1f s behind", -lead), -1
	}
	return "level", 0
}

func (r *Race) bothFinished() bool {
	return !r.ghost.forPoints && r.you.result == core.Won && r.ghost.result == core.Won
}

// outcome is positive if the player has won the race: by time if both cleared the board, and else by progress.
func (r *Race) outcome() int {
	if r.bothFinished() {
		return cmp.Compare(math.Round(r.ghost.seconds*100), math.Round(r.you.seconds*100))
	}
	return cmp.Compare(r.you.progress(), r.ghost.progress())
}

// result is a sentence on a race that is over.
func (r *Race) result() string {
	winner, _ := r.lead()
	if r.bothFinished() {
		return fmt.Sprintf("%s: %.2f s to the ghost's %.2f s", winner, r.you.seconds, r.ghost.seconds)
	}
	return fmt.Sprintf("%s: %s %s to the ghost's %s", winner, r.ghost.unit, games.Points(r.you.progress()), games.Points(r.ghost.progress()))
}

// announcement is the result, with the splits if no panel shows them.
func (r *Race) announcement() string {
	if !r.usesStatusLine() {
		return r.result()
	}
	return strings.TrimSpace(r.result() + ". " + r.splitsInLine())
}

// A split is when each side reached a share of the goal. A time is NaN if it never did.
type split struct {
	percent    int
	you, ghost float64
}

func (r *Race) splits() (splits []split) {
	timeTo := func(t *track, progress float64) float64 {
		if seconds, reached := t.timeTo(progress); reached {
			return math.Round(seconds*100) / 100
		}
		return math.NaN()
	}
	for part := 1; part <= splitCount && r.ghost.goal > 0; part++ {
		progress := r.ghost.goal * float64(part) / splitCount
		splits = append(splits, split{100 * part / splitCount, timeTo(&r.you.track, progress), timeTo(&r.ghost.track, progress)})
	}
	return splits
}

// gap is negative where the player was faster, as on a sports clock.
func (s split) gap() string { return formatSeconds("%+.2f", s.you-s.ghost) }

func formatSeconds(format string, seconds float64) string {
	if math.IsNaN(seconds) {
		return "-"
	}
	return fmt.Sprintf(format, seconds)
}

// splitsInLine has the gaps at the splits that both sides reached, or is "".
func (r *Race) splitsInLine() string {
	var gaps string
	for _, s := range r.splits() {
		if !math.IsNaN(s.you - s.ghost) {
			gaps += " " + s.gap()
		}
	}
	if gaps == "" {
		return ""
	}
	return "Splits" + gaps
}

// Report returns the result and a table of the splits, or "" if the game has not ended.
func (r *Race) Report() string {
	if !r.you.over() {
		return ""
	}
	const row = "%5s %9s %9s %9s\n"
	var out strings.Builder
	fmt.Fprintf(&out, "%s\n"+row, r.result(), "Split", "You", "Ghost", "Gap")
	for _, s := range r.splits() {
		fmt.Fprintf(&out, row, fmt.Sprint(s.percent, "%"), formatSeconds("%.2f", s.you), formatSeconds("%.2f", s.ghost), s.gap())
	}
	return out.String()
}
