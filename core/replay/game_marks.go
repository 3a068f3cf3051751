package replay

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"

	"minebus/core"
)

// firstMarkedVersion is the first format whose recordings mark their games.
const firstMarkedVersion = 4

// A gameMark is a line that says how a game stands. One is written when a game
// begins, when its result or its reason for not counting changes, and when it is
// left. The last for each number holds.
type gameMark struct {
	Number     int          `json:"number"`
	Index      int          `json:"index"`
	Start      [3]uint64    `json:"start"`
	End        [3]uint64    `json:"end"`
	Summary    core.Summary `json:"summary"`
	NotCounted string       `json:"not_counted,omitempty"`
	Refereed   bool         `json:"refereed,omitempty"`
}

type gameMarkLine struct {
	Mark gameMark `json:"mark"`
}

func (g Game) line() gameMarkLine {
	numbers := func(p Position) [3]uint64 { return [3]uint64{uint64(p.Entry), p.Count, p.Clock} }
	return gameMarkLine{gameMark{g.Number, g.Game, numbers(g.Start), numbers(g.End), g.Summary, g.NotCounted, g.Refereed}}
}

// addMark takes a mark that follows the entries so far in a file.
func (r *Recording) addMark(mark *gameMark) error {
	if mark.Number < 1 || mark.Number > len(r.games)+1 {
		return errors.New("it marks a game out of order")
	}
	// A mark beyond the entries can only be tampering, which Verify reports.
	position := func(p [3]uint64) Position {
		return Position{int(min(p[0], uint64(len(r.Entries)))), Moment{p[1], p[2]}}
	}
	mark.Summary.Game = mark.Index
	r.setGame(Game{mark.Number, position(mark.Start), position(mark.End), mark.Summary, mark.NotCounted, mark.Refereed})
	return nil
}

func (r *Recording) setGame(game Game) {
	if game.Number > len(r.games) {
		r.games = append(r.games, game)
	}
	r.games[game.Number-1] = game
}

// MarkedGames returns the games as the recording's marks have them. An older
// recording has no marks, and must be played to find its games.
func (r *Recording) MarkedGames() (games []Game, marked bool) {
	if !r.marked {
		return nil, false
	}
	return r.games, true
}

// ensureMarks finds the games of a recording that has no marks.
func (t *Timeline) ensureMarks() {
	if t.recording.marked {
		return
	}
	t.recording.games = nil
	if _, hasGames := t.machine.Summary(false); hasGames { // else a long run would be played for nothing
		t.recording.games = t.Games()
	}
	t.recording.marked = true
}

// atFrontier reports whether a live machine is as far as it has ever been after the last entry.
func (t *Timeline) atFrontier() bool {
	return t.live && !t.unrecorded && t.at == len(t.recording.Entries) && t.machine.Clock() >= t.frontier.Clock
}

// followGame brings the marks up to date with the machine's summary.
func (t *Timeline) followGame() {
	if t.atFrontier() && !t.refereed {
		left := t.log.onShow
		t.log.look(t.machine, t.Position())
		t.markChanges(left)
	}
}

// NoteRefereed marks how a referee says that a game stands, which began at start.
// From then on, the machine's own summaries are not marked.
func (t *Timeline) NoteRefereed(start Position, summary core.Summary) {
	if t.refereed = true; !t.atFrontier() {
		return
	}
	left, key := t.log.onShow, gameKey{byReferee, summary.Game}
	t.log.begin(key, start)
	t.log.update(key, t.Position(), summary)
	t.markChanges(left)
}

// markChanges follows a look at the game. The game with the number left was on show before it.
func (t *Timeline) markChanges(left int) {
	number, marked := t.log.onShow, t.recording.games
	if left != number {
		t.markGame(left)
	}
	if number > len(marked) || number > 0 && marked[number-1].Result != t.log.games[number-1].Result {
		t.markGame(number)
	}
}

// markGame writes the mark of a game, unless the number is 0 or the last mark says the same.
func (t *Timeline) markGame(number int) {
	if number == 0 {
		return
	}
	game := t.log.games[number-1]
	if marked := t.recording.games; number <= len(marked) && reflect.DeepEqual(marked[number-1], game) {
		return
	}
	t.recording.setGame(game)
	if t.out.takesMarks {
		t.out.line(game.line())
	}
}

// GameNumber returns the Number of a game that has been summed up just now, or
// the one that it will get when it begins.
func (t *Timeline) GameNumber(summary core.Summary) int {
	if t.log == nil {
		return 0
	}
	t.followGame()
	key := gameKey{byReferee, summary.Game}
	if !t.refereed {
		key = t.log.key(t.Position(), summary)
	}
	if number, begun := t.log.numbers[key]; begun {
		return number
	}
	return len(t.log.games) + 1
}

// MarkNotCounted notes why a game that has begun does not count.
func (t *Timeline) MarkNotCounted(number int, reason string) {
	if number == 0 || number > len(t.log.games) || reason == "" || t.log.games[number-1].NotCounted == reason {
		return
	}
	t.log.games[number-1].NotCounted = reason
	t.markGame(number)
}

// MarkCode adds its code to the mark of a game that has been given up. While it
// was under way, the code would have given it away.
func (t *Timeline) MarkCode(number int) {
	if number == 0 || number > len(t.log.games) || t.log.games[number-1].Refereed {
		return
	}
	here := t.Save()
	t.Seek(t.log.games[number-1].End, core.Never)
	summary, _ := t.machine.Summary(true)
	t.Revisit(here)
	t.log.games[number-1].Code = summary.Code
	t.markGame(number)
}

// A markChecker compares each game's summary with the machine at the game's end.
// It does so as playback passes that end, when a seek to it is short.
type markChecker struct {
	ahead []Game // in the order of their ends
	place int    // of the first mark that is wrong, or 0
	why   string
}

func newMarkChecker(r *Recording) *markChecker {
	games, _ := r.MarkedGames()
	games = slices.DeleteFunc(slices.Clone(games), func(g Game) bool { return g.Refereed })
	slices.SortStableFunc(games, func(a, b Game) int { return cmp.Compare(a.End.Entry, b.End.Entry) })
	return &markChecker{ahead: games}
}

// checkUpTo checks the games that end before the entry after a place, and leaves
// the machine where it was.
func (c *markChecker) checkUpTo(t *Timeline, place int) {
	for len(c.ahead) > 0 && c.ahead[0].End.Entry <= place && c.place == 0 && t.divergence == nil {
		game, here := c.ahead[0], t.Save()
		c.ahead = c.ahead[1:]
		t.Seek(game.End, core.Never)
		if difference := differInSummary(game.Summary, t.machine); difference != "" {
			c.place, c.why = max(game.End.Entry, 1), fmt.Sprintf("the mark of game %d %s", game.Number, difference)
		}
		t.Revisit(here)
	}
}

// finish checks the rest. A wrong mark is reported only if the entries are sound,
// since a wrong entry would be its cause.
func (c *markChecker) finish(t *Timeline) {
	c.checkUpTo(t, len(t.recording.Entries))
	if c.place != 0 && t.divergence == nil {
		t.diverge(c.place, c.why)
	}
}
