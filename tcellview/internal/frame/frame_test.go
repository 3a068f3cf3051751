package frame_test

import (
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/tcellview/internal/frame"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)

func compose(s *session.Session, width, height int, look core.Look) string {
	composer := frame.New(s, look)
	composer.Arrange(width, height, nil)
	canvas, _ := composer.Draw(frame.Controls{})
	return canvas.String()
}

// flagging returns the session of a person who has set one flag, and its timeline.
func flagging(t *testing.T) (*session.Session, *replay.Timeline) {
	t.Helper()
	timeline := replay.Record(consoletest.Boot(t, catalogue, "minesweeper", 1), replay.Person, true)
	if err := timeline.Send(minesweeper.RightEvent(2, 3)); err != nil {
		t.Fatal(err)
	}
	timeline.Run(core.ToClock(core.DefaultRate))
	return session.New(timeline, session.Options{}), timeline
}

func shows(t *testing.T, picture string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(picture, text) {
			t.Errorf("%q is not in the frame:\n%s", text, picture)
		}
	}
}

func TestAFrameNeedsNoScreen(t *testing.T) {
	s, _ := flagging(t)
	picture := compose(s, 80, 24, core.Look{})
	shows(t, picture, "⚑ 9", "Reset", "Number of Open Cells: 0")
	if strings.Count(picture, "·") != 63 || strings.Contains(picture, "quit") {
		t.Errorf("want 63 closed cells and no key line:\n%s", picture)
	}
	if ascii := compose(s, 40, 14, core.Look{ASCII: true}); strings.ContainsFunc(ascii, func(r rune) bool { return r > '~' }) {
		t.Errorf("this is not ASCII:\n%s", ascii)
	}
}

func TestAFrameOfARecordingHasItsTimelineAndAnySeek(t *testing.T) {
	_, live := flagging(t)
	s := session.New(replay.Play(consoletest.Start(t, catalogue, live.Recording().Config), live.Recording()), session.Options{})
	shows(t, compose(s, 80, 24, core.Look{}), "event 0/1")
	s.Viewer().Seek(1)
	for _, height := range []int{24, 8} {
		shows(t, compose(s, 80, height, core.Look{}), "Seeking, 0%; Esc stops")
	}
}

func TestPrintsArePagedWhenTheProgramShowsNothing(t *testing.T) {
	s := session.New(replay.Record(consoletest.Boot(t, catalogue, "minesweeper", 1), replay.Script, true), session.Options{})
	s.Print("first" + strings.Repeat("\nmore", 10))
	composer := frame.New(s, core.Look{})
	composer.Arrange(80, 24, nil)
	composer.Draw(frame.Controls{})
	composer.TurnPage(-1, false)
	canvas, _ := composer.Draw(frame.Controls{})
	shows(t, canvas.String(), "shown nothing yet", "first")
}
