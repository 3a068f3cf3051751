package games

import (
	"testing"
	"time"

	"minebus/core"
)

func TestOnlyTodaysDailyBoardCounts(t *testing.T) {
	now := time.Date(2026, 12, 25, 0, 1, 0, 0, time.UTC)
	for _, c := range []struct {
		date    string
		seconds float64
		want    bool
	}{{"2026-12-25", 30, true}, {"2026-12-26", 30, false}, {"2026-12-24", 30, false}, {"2026-12-24", 90, true}} {
		if got := isTodays(core.Summary{Daily: c.date, Seconds: c.seconds}, now); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}
