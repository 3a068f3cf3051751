package session_test

import (
	"testing"
	"time"

	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

// waitingGame returns a session whose program is proven idle, and the time then.
func waitingGame(t *testing.T) (*session.Session, time.Time) {
	t.Helper()
	catalogue := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	loaded, err := catalogue.Load(load.Options{})
	if err != nil {
		t.Fatal(err)
	}
	machine, err := catalogue.NewMachine(loaded.Config)
	if err != nil {
		t.Fatal(err)
	}
	s, now := session.New(replay.Record(machine, replay.Person, true), session.Options{}), time.Unix(1, 0)
	for range 100 {
		now = now.Add(time.Second)
		if _, waits := s.Advance(now); !waits {
			return s, now
		}
	}
	t.Fatal("the game never came to rest")
	return nil, now
}

func TestClockFollowsRealTime(t *testing.T) {
	for steps, want := range map[int]time.Duration{0: time.Minute, 2: 4 * time.Minute, -1: 30 * time.Second} {
		s, now := waitingGame(t)
		before := s.Machine().Clock()
		s.ChangeSpeed(steps)
		s.Advance(now.Add(time.Minute))
		if got := s.Machine().Duration(s.Machine().Clock() - before); got != want {
			t.Errorf("at speed %q, a minute moved the clock by %v", s.Speed(), got)
		}
	}
}

func TestPausedTimeIsNeverMadeUp(t *testing.T) {
	s, now := waitingGame(t)
	before := s.Machine().Clock()
	s.SetPaused(true)
	s.Advance(now.Add(time.Minute))
	s.SetPaused(false)
	s.Advance(now.Add(time.Hour))
	if after := s.Machine().Clock(); after != before {
		t.Errorf("the clock went from %d to %d", before, after)
	}
}

func TestRefusalBecomesOneNotice(t *testing.T) {
	s, now := waitingGame(t)
	s.Send(now, minesweeper.LeftEvent(8, 0))
	if first, second := s.TakeNotices(), s.TakeNotices(); len(first) != 1 || len(second) != 0 {
		t.Errorf("the notices are %q, then %q", first, second)
	}
}
