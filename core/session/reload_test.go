package session_test

import (
	"testing"
	"time"

	"minebus/core/replay"
	"minebus/core/session"
)

type sameTimeline struct{ timeline *replay.Timeline }

func (sameTimeline) Saved() <-chan struct{}              { return nil }
func (r sameTimeline) Reload() (*replay.Timeline, error) { return r.timeline, nil }

func TestReloadEndsTheScriptThatWasPlaying(t *testing.T) {
	s, now := waitingGame(t)
	s.Watch(sameTimeline{s.Timeline()}, nil)
	released, wentOn := false, false
	s.Direct(func(stage *session.Stage) {
		defer func() { released = recover() == nil }()
		stage.BeforeMove(time.Minute)
		wentOn = true
	})
	s.Advance(now)
	s.Reload(false)
	if !released || wentOn {
		t.Errorf("the script's deferred call ran: %v; the script went on: %v", released, wentOn)
	}
}
