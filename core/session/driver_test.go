package session_test

import (
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/debug"
	"minebus/core/replay"
	"minebus/core/session"
)

const counts = `main: addiu $t0, $t0, 1
	li $v0, 30
	andi $t1, $t0, 0xfff
	bnez $t1, main
	syscall
	j main
double: addu $v0, $a0, $a0
	jr $ra`

func TestEveryGoalEndsARunOnStage(t *testing.T) {
	frame, back := core.Unlimited(), core.Unlimited()
	frame.Frame, back.Return = true, true
	for name, limit := range map[string]core.Limit{
		"count": core.ToCount(2_000_000), "clock": core.ToClock(2_000_000), "work": core.UntilInput(2_000_000), "frame": frame, "return": back,
	} {
		var ends [2]replay.Position
		var stops [2]core.Stop
		for i := range ends {
			m := consoletest.Boot(t, debugged, counts, 1)
			timeline := replay.Record(m, replay.Script, true)
			if limit.Return {
				_ = timeline.Apply(core.CallEvent(consoletest.Address(t, m, "double"), 21))
			}
			if i == 0 {
				stops[i] = timeline.Run(limit)
			} else {
				s := session.New(timeline, session.Options{})
				s.Direct(func(stage *session.Stage) { stops[i] = stage.Run(limit) })
				for turn := 0; s.Driver() == session.ByScript; turn++ {
					if s.Advance(time.Unix(1, 0).Add(time.Duration(turn) * 20 * time.Millisecond)); turn > 1000 {
						t.Fatalf("%s: the run never ends on stage", name)
					}
				}
			}
			ends[i] = timeline.Position()
		}
		if ends[0] != ends[1] || stops[0] != stops[1] {
			t.Errorf("%s: headless and staged runs end at %v, for reasons %v", name, ends, stops)
		}
	}
}

func TestALongSearchShowsProgressAndCanBeStopped(t *testing.T) {
	timeline := replay.Record(consoletest.Boot(t, debugged, counts, 1), replay.Person, true)
	timeline.Run(core.ToCount(3_000_000))
	s, before := stop(t, timeline), timeline.Machine().Digest()
	s.must(s.WhoWrote(debug.Target{Range: core.Range{Base: 0x10010000, Size: 4}}))
	for last := 0.0; last < 0.5; {
		s.Search(100_000)
		search, running := s.session.Search()
		if !running || search.Share < last || search.Share > 1 {
			t.Fatalf("after %.2f of the way, the search is %+v, running: %v", last, search, running)
		}
		last = search.Share
	}
	s.session.StopSearch()
	if _, running := s.session.Search(); running || s.machine.Digest().Differences(before) != nil {
		t.Errorf("the search has left the machine at instruction %d", s.machine.Count())
	}
}

func TestASeekCanBeStopped(t *testing.T) {
	live := replay.Record(consoletest.Boot(t, debugged, counts, 1), replay.Person, true)
	live.Run(core.ToCount(100_000))
	if err := live.Apply(core.SetRegisterEvent("t0", 0)); err != nil {
		t.Fatal(err)
	}
	s := session.New(replay.Play(consoletest.Start(t, debugged, live.Recording().Config), live.Recording()), session.Options{})
	s.Viewer().Seek(1)
	if search, running := s.Search(); !running || search.What != "Seeking" || s.Driver() != session.ByRecording {
		t.Fatalf("the search is %+v, running: %v", search, running)
	}
	s.StopSearch()
	if s.Advance(time.Now()); !s.Paused() || s.Machine().Count() != 0 {
		t.Errorf("the viewer has gone on to instruction %d", s.Machine().Count())
	}
}

func TestPointsInAnIdleLoopDoNotSlowWhoWrote(t *testing.T) {
	timeline := replay.Record(consoletest.Boot(t, debugged, "minesweeper", 1), replay.Person, true)
	timeline.Run(core.ToClock(1_000_000_000))
	s := stop(t, timeline)
	s.must(s.Break("wait"))
	begun := s.machine.Work()
	s.must(s.WhoWrote(debug.Target{Register: "lo"}))
	if s.finishSearch(); s.machine.Work()-begun > 1_000_000 {
		t.Errorf("the search has executed %d instructions", s.machine.Work()-begun)
	}
	s.Continue()
	s.forwards()
	s.isAt("wait:   beq $t9, $zero, wait", "t9", 0)
}
