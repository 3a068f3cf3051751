package session_test

import (
	"errors"
	"slices"
	"testing"

	"minebus/core"
	"minebus/core/games"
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
		p, standing := sit(t), games.Standing{}
		leave := p.KeepScore(func() (games.Standing, error) { return standing, nil })
		reach := func(score float64, over bool) { standing = games.Standing{Over: over, Score: score}; p.wait() }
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
		kept := finishedGames(p.store)
		if len(kept) != 2 || *kept[0].Score != 12 || kept[0].NotCounted != c.want || *kept[1].Score != 5 || kept[1].NotCounted != "" {
			t.Fatalf("%s: the games are %+v", name, kept)
		}
		marked := slices.DeleteFunc(p.timeline.Games(), func(g games.Game) bool { return !g.Refereed })
		if len(marked) != 2 || *marked[0].Score != 12 || marked[0].NotCounted != c.want || *marked[1].Score != 5 || marked[1].Result != core.Lost {
			t.Errorf("%s: the games are marked as %+v", name, marked)
		}
		want := 5.0
		if c.want == "" {
			want = 12
		}
		rows, _ := p.store.Rows()
		if row := rows[0]; *row.Best != want || *p.store.HighScore(row.Program, "") != want || row.Played != 2 {
			t.Errorf("%s: the row is %+v, with a best of %v", name, row, *row.Best)
		}
	}
}

func TestARefereeThatFailsIsAskedNoMore(t *testing.T) {
	p, asked := sit(t), 0
	leave := p.KeepScore(func() (games.Standing, error) { asked++; return games.Standing{}, errors.New("broken") })
	p.click(0)
	leave()
	if notices := p.TakeNotices(); asked != 1 || len(notices) != 1 || notices[0] != "No score is kept: broken" {
		t.Errorf("it was asked %d times, and the notices are %q", asked, notices)
	}
}
