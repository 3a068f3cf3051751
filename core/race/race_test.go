package race

import (
	"strings"
	"testing"

	"minebus/core"
)

// trackOf makes a track from pairs of seconds and progress.
func trackOf(result string, pairs ...float64) track {
	t := track{result: result}
	for i := 0; i < len(pairs); i += 2 {
		t.add(pairs[i], pairs[i+1])
	}
	return t
}

func raceOf(you, ghost track, forPoints bool) *Race {
	return &Race{you: runner{track: you}, ghost: &Ghost{track: ghost, goal: 8, unit: "3BV", forPoints: forPoints}}
}

func TestLead(t *testing.T) {
	won, lost := trackOf(core.Won, 0, 1, 2, 4, 6, 8), trackOf(core.Lost, 0, 1, 2, 4)
	for _, c := range []struct {
		you, ghost track
		forPoints  bool
		want       string
	}{
		{trackOf(core.Playing), won, true, "level"},
		{trackOf(core.Playing, 0, 1, 1, 1), won, false, "level"},
		{trackOf(core.Playing, 0, 1, 0.5, 4), won, false, "1.5 s ahead"},
		{trackOf(core.Playing, 0, 1, 5, 1), won, false, "3.0 s behind"},
		{trackOf(core.Playing, 0, 1, 1, 6, 0.5, 1), won, false, "level"}, // after an undo
		{trackOf(core.Playing, 0, 1, 9, 5), lost, false, "past its best"},
		{trackOf(core.Won, 0, 1, 5.99, 8), won, false, "You win"},
		{trackOf(core.Won, 0, 1, 6, 8), won, false, "A tie"},
		{trackOf(core.Won, 0, 1, 7, 8), won, false, "Ghost wins"},
		{trackOf(core.Lost, 0, 1, 1, 7), won, false, "Ghost wins"},
		{trackOf(core.Won, 0, 1, 60, 8), lost, false, "You win"},
		{trackOf(core.Won, 0, 1, 60, 9), won, true, "You win"},
	} {
		if got, _ := raceOf(c.you, c.ghost, c.forPoints).lead(); got != c.want {
			t.Errorf("%v against %v: got %q, want %q", c.you, c.ghost, got, c.want)
		}
	}
}

func TestReport(t *testing.T) {
	got := raceOf(trackOf(core.Lost, 0, 1, 1, 2, 3, 5), trackOf(core.Won, 0, 1, 2, 4, 6, 8), false).Report()
	want := strings.Join([]string{
		"Ghost wins: 3BV 5 to the ghost's 8",
		"Split       You     Ghost       Gap",
		"  25%      1.00      2.00     -1.00",
		"  50%      3.00      2.00     +1.00",
		"  75%         -      6.00         -",
		" 100%         -      6.00         -",
		"",
	}, "\n")
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
