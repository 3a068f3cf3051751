package minesweeper_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var hardware = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)

// takeInput keeps the latest word in $s0, and counts the words in $s1.
const takeInput = `
wait:	beq $t9, $zero, wait
	move $s0, $t9
	addiu $s1, $s1, 1
	move $t9, $zero
	j wait`

func bootTaker(t *testing.T, board string) (*core.Machine, *minesweeper.Device) {
	t.Helper()
	m := consoletest.Boot(t, hardware, takeInput, 1, "minesweeper:board="+board)
	consoletest.Settle(t, m)
	return m, consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name)
}

func TestEachEventHasItsWord(t *testing.T) {
	m, _ := bootTaker(t, "8x8")
	for _, test := range []struct {
		event core.Event
		word  uint32
	}{
		{minesweeper.LeftEvent(0, 0), 0x80000000},
		{minesweeper.RightEvent(2, 7), 0x88000207},
		{minesweeper.ResetEvent(), 0x400a0808},
		{minesweeper.ResizeEvent(minesweeper.Size{Rows: 128, Cols: 30, Mines: 255}), 0x20ff801e},
		{minesweeper.LeftEvent(127, 29), 0x80007f1d},
		{minesweeper.ResetEvent(), 0x40ff801e},
	} {
		consoletest.Settle(t, m, test.event)
		if got := consoletest.Register(t, m, "s0"); got != test.word {
			t.Errorf("%s: got %#x, want %#x", test.event, got, test.word)
		}
	}
}

func TestTheBoardOptionIsANewSizeAtEachBoot(t *testing.T) {
	for board, want := range map[string][2]uint32{"8x8": {0, 0}, "8x8/11": {0x200b0808, 1}, "expert": {0x2063101e, 1}} {
		m, _ := bootTaker(t, board)
		for range 2 {
			if got := [2]uint32{consoletest.Register(t, m, "s0"), consoletest.Register(t, m, "s1")}; got != want {
				t.Errorf("%s: the word and the number of words are %#x, want %#x", board, got, want)
			}
			consoletest.Settle(t, m, core.RebootEvent(2, 0))
		}
	}
}

func TestAClickMustFitTheBoardThatItWillMeet(t *testing.T) {
	m, _ := bootTaker(t, "8x8")
	for _, test := range []struct {
		event   core.Event
		refusal string
	}{
		{minesweeper.LeftEvent(8, 0), "rows are 0 to 7"},
		{minesweeper.RightEvent(0, -1), "off the board"},
		{minesweeper.ResizeEvent(minesweeper.Size{Rows: 2, Cols: 2, Mines: 4}), "1 to 3 mines"},
		{minesweeper.ResizeEvent(minesweeper.Size{Rows: 12, Cols: 3, Mines: 4}), ""},
		{minesweeper.LeftEvent(11, 2), ""},
		{minesweeper.LeftEvent(0, 3), "columns 0 to 2"},
	} {
		err := m.Send(test.event)
		if (err == nil) != (test.refusal == "") || err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%s: got %v, want %q", test.event, err, test.refusal)
		}
	}
}

func TestNothingIsDeliveredOverAWordThatIsStillThere(t *testing.T) {
	m := consoletest.Boot(t, hardware, "wait: beq $t9, $zero, wait\nj wait", 1)
	consoletest.Settle(t, m, minesweeper.LeftEvent(1, 1), minesweeper.LeftEvent(2, 2))
	if t9, queued := consoletest.Register(t, m, "t9"), m.Queued(minesweeper.Name); t9 != 0x80000101 || len(queued) != 1 {
		t.Errorf("$t9 is %#x and the queue %v", t9, queued)
	}
}

func TestANewSizeClearsTheDisplayAndResetDoesNot(t *testing.T) {
	m, board := bootTaker(t, "3x2/1")
	m.Bus().PokeBytes(minesweeper.Base, []byte{1, 2, 3, 4, 5, 6, 7})
	consoletest.Settle(t, m, minesweeper.ResetEvent())
	if !bytes.Equal(board.Cells(), []byte{1, 2, 3, 4, 5, 6}) || board.Cell(1, 0) != 4 || m.Bus().Peek(minesweeper.Base+6, 1) != 7 {
		t.Errorf("after Reset the cells are %v", board.Cells())
	}
	consoletest.Settle(t, m, minesweeper.ResizeEvent(minesweeper.Size{Rows: 3, Cols: 3, Mines: 1}))
	if !bytes.Equal(board.Cells(), make([]byte, 9)) {
		t.Errorf("after a new size the cells are %v", board.Cells())
	}
}

func TestTheStateComesFromTheDisplay(t *testing.T) {
	closed, open := []byte{0, 0, 0, 0}, []byte{1, 1, 1, minesweeper.Mine}
	left, right := minesweeper.LeftEvent(0, 0), minesweeper.RightEvent(0, 0)
	for name, test := range map[string]struct {
		before []byte
		click  core.Event
		after  []byte
		want   minesweeper.State
	}{
		"some open":          {closed, left, []byte{1, 1, minesweeper.Flag, 0}, minesweeper.Playing},
		"all safe open":      {closed, left, []byte{1, minesweeper.Blank, 1, 0}, minesweeper.Won},
		"and flagged":        {closed, left, []byte{1, 1, 1, minesweeper.Flag}, minesweeper.Won},
		"exploded":           {closed, left, []byte{1, 1, 1, minesweeper.Exploded}, minesweeper.Lost},
		"no left click":      {closed, right, open, minesweeper.Playing},
		"never closed":       {open, left, open, minesweeper.Playing},
		"mines but no blast": {closed, left, []byte{1, 0, 0, minesweeper.Mine}, minesweeper.Playing},
	} {
		m, board := bootTaker(t, "2x2/1")
		m.Bus().PokeBytes(minesweeper.Base, test.before)
		consoletest.Settle(t, m, test.click)
		m.Bus().PokeBytes(minesweeper.Base, test.after)
		if got := board.State(); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
		consoletest.Settle(t, m, minesweeper.ResetEvent())
		m.Bus().PokeBytes(minesweeper.Base, open)
		if got := board.State(); got != minesweeper.Playing {
			t.Errorf("%s: the open board after Reset is %s", name, got)
		}
	}
}

func TestTheClockRunsFromTheFirstLeftClickToTheLastClick(t *testing.T) {
	m, board := bootTaker(t, "2x2/1")
	afterASecond := func(event core.Event, want time.Duration, wantRunning bool) {
		t.Helper()
		m.Run(core.ToClock(m.Clock() + m.Ticks(time.Second)))
		consoletest.Settle(t, m, event)
		if got, running := board.Elapsed(); got.Round(time.Second) != want || running != wantRunning {
			t.Errorf("after %s: got %v, %v; want %v, %v", event, got, running, want, wantRunning)
		}
	}
	afterASecond(minesweeper.RightEvent(0, 0), 0, false)
	afterASecond(minesweeper.LeftEvent(0, 1), 0, true)
	afterASecond(minesweeper.LeftEvent(1, 1), time.Second, true)
	afterASecond(core.WriteEvent(minesweeper.Base, 1, minesweeper.Exploded), time.Second, false)
	afterASecond(minesweeper.LeftEvent(1, 0), time.Second, false)
	afterASecond(minesweeper.ResetEvent(), 0, false)
}

func TestMinesLeftCanFallBelowZero(t *testing.T) {
	m, board := bootTaker(t, "2x2/1")
	m.Bus().PokeBytes(minesweeper.Base, bytes.Repeat([]byte{minesweeper.Flag}, 3))
	if got := board.MinesLeft(); got != -2 {
		t.Errorf("got %d", got)
	}
}

func TestItIsInUseOnceWrittenOrPolled(t *testing.T) {
	for source, want := range map[string]bool{
		takeInput: true, "sb $zero, 0xffff8000": true, "li $t9, 5\nagain: addi $t9, $t9, -1\nbnez $t9, again": false,
	} {
		m := consoletest.Boot(t, hardware, source, 1)
		consoletest.Settle(t, m)
		if got := consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name).InUse(); got != want {
			t.Errorf("%q: in use is %v", source, got)
		}
	}
}

func TestItKeepsTheRulesOfTheMachine(t *testing.T) {
	for _, program := range []string{"minesweeper_init", "minesweeper_game", "minesweeper"} {
		t.Run(program, func(t *testing.T) {
			config := consoletest.Config(t, hardware, program, 1, "minesweeper:board=beginner")
			devicetest.Check(t, devicetest.Subject{
				Boot:  func() *core.Machine { return consoletest.Start(t, hardware, config) },
				Event: anyInput,
				Gap:   10_000,
			})
		})
	}
}

func anyInput(random *rand.Rand, m *core.Machine) core.Event {
	switch roll := random.IntN(12); {
	case m.Blocked() && roll > 3:
		return consoletest.Type("\n")
	case roll == 0:
		return minesweeper.ResetEvent()
	case roll == 1:
		return minesweeper.ResizeEvent(minesweeper.Size{Rows: 6 + random.IntN(6), Cols: 6 + random.IntN(6), Mines: 5})
	case roll < 6:
		return minesweeper.RightEvent(random.IntN(8), random.IntN(8))
	}
	return minesweeper.LeftEvent(random.IntN(8), random.IntN(8))
}
