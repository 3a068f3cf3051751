package session_test

import (
	"errors"
	"testing"

	"minebus/core/internal/history"
	"minebus/core/session"
)

func TestHighScores(t *testing.T) {
	for name, c := range map[string]struct {
		meddle func(*table)
		want   string
	}{
		"fair":     {func(*table) {}, ""},
		"undone":   {func(p *table) { p.Undo() }, "undone"},
		"assisted": {func(p *table) { p.Assisted("read memory") }, "assisted"},
		"debugged": {func(p *table) { p.debug() }, "debugged"},
		"slowed":   {func(p *table) { p.ChangeSpeed(-1); p.wait(); p.ChangeSpeed(1) }, "slowed"},
	} {
		p, standing := sit(t), session.Standing{}
		leave := p.KeepScore(func() (session.Standing, error) { return standing, nil })
		reach := func(score float64, over bool) { standing = session.Standing{Over: over, Score: score}; p.wait() }
		p.click(0)
		reach(3, false)
		c.meddle(p)
		reach(12, true)
		if said := p.HighScore(); (said == "a new high score!") != (c.want == "") {
			t.Errorf("%s: the screen says %q", name, said)
		}
		reach(0, false)
		reach(5, false) // the next game counts again, and is kept though it is given up
		leave()
		games, _ := p.store.Games()
		if len(games) != 2 || *games[0].Score != 12 || games[0].NotCounted != c.want || *games[1].Score != 5 || games[1].NotCounted != "" {
			t.Fatalf("%s: the games are %+v", name, games)
		}
		want := 5.0
		if c.want == "" {
			want = 12
		}
		if row := history.Rows(games)[0]; *row.Best != want || *p.store.HighScore(row.Program, "") != want || row.Played != 2 {
			t.Errorf("%s: the row is %+v, with a best of %v", name, row, *row.Best)
		}
	}
}

func TestARefereeThatFailsIsAskedNoMore(t *testing.T) {
	p, asked := sit(t), 0
	leave := p.KeepScore(func() (session.Standing, error) { asked++; return session.Standing{}, errors.New("broken") })
	p.click(0)
	leave()
	if notices := p.TakeNotices(); asked != 1 || len(notices) != 1 || notices[0] != "No score is kept: broken" {
		t.Errorf("it was asked %d times, and the notices are %q", asked, notices)
	}
}
