package session_test

import (
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/minesweeper"
)

func TestTheViewerPacesOnlyMovesThatTookNoTime(t *testing.T) {
	m, file := consoletest.Boot(t, debugged, "minesweeper", 1), &strings.Builder{}
	timeline := replay.Record(m, replay.Script, true)
	timeline.WriteAll(file)
	for _, wait := range []time.Duration{time.Second, time.Millisecond, time.Second} {
		timeline.Run(core.ToClock(m.Clock() + m.Ticks(wait)))
		if err := timeline.Apply(minesweeper.RightEvent(0, 0)); err != nil {
			t.Fatal(err)
		}
	}
	timeline.Close()
	recording, err := replay.Parse(file.String())
	if err != nil {
		t.Fatal(err)
	}
	s := session.New(replay.Play(consoletest.Start(t, debugged, recording.Config), recording), session.Options{})
	if got, want := s.Viewer().Progress().Length, 2*time.Second+replay.PacedGap; (got - want).Abs() > 10*time.Millisecond {
		t.Errorf("the length is %v, not %v", got, want)
	}
}
