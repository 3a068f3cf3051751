package replay_test

import (
	"bytes"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
)

func TestRewindsAreVerifiedWithoutPlayingAgain(t *testing.T) {
	m := consoletest.Boot(t, catalogue, "minesweeper", 1)
	live, file := replay.Record(m, replay.Script, true), &bytes.Buffer{}
	live.WriteAll(file)
	move := func(i int) {
		consoletest.Settle(t, m, minesweeper.RightEvent(i%8, i%7))
		live.Run(core.ToClock(m.Clock() + 100))
	}
	for i := range 100 {
		move(i)
		saved := live.Save()
		live.Run(core.ToClock(m.Clock() + 100)) // so the target lies between two entries
		for try := range 3 {
			move(try)
			live.Restore(saved)
		}
	}
	live.Close()

	played := open(t, file.String())
	if d := played.Verify(); d != nil {
		t.Fatal(d)
	}
	if work := played.Machine().Work(); work > 2*m.Work() {
		t.Errorf("verifying took %d instructions, and playing %d", work, m.Work())
	}
}
