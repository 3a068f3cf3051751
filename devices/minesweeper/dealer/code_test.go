package dealer_test

import (
	"slices"
	"testing"

	ms "minebus/devices/minesweeper"
)

func TestACodeGivesTheSameBoard(t *testing.T) {
	for _, mode := range modes {
		g := start(t, 1, "expert", "mode="+mode).do(left(7, 9))
		shown, mines := slices.Clone(g.Cells()), g.layout()
		if summary, _ := g.Summary(false); summary.Code != "" {
			t.Errorf("%s: a game under way has a code", mode)
		}
		mine := slices.Index(mines, true)
		lost, _ := g.do(left(mine/30, mine%30)).Summary(false)

		friend := start(t, 2, "8x8", "code="+lost.Code)
		friend.shows(shown...)
		if _, running := friend.Elapsed(); !running || !slices.Equal(friend.layout(), mines) {
			t.Errorf("%s: the code %s must give the same mines, with the clock running", mode, lost.Code)
		}
		friend.do(left(mine/30, mine%30), ms.RetryEvent()).shows(shown...)
		if givenUp, _ := friend.do(ms.ResetEvent()).Summary(false); givenUp.Code != lost.Code || givenUp.Void == "" {
			t.Errorf("%s: the friend's game is %+v", mode, givenUp)
		}
	}
}

func TestAGameThatIsGivenUpHasItsCode(t *testing.T) {
	g := start(t, 1, "expert", "mode=noguess").do(left(7, 9))
	want := ms.Challenge{Size: g.Size(), Mines: g.layout(), Opening: 7*30 + 9}.Code()
	if givenUp, _ := g.do(ms.ResetEvent()).Summary(false); givenUp.Code != want {
		t.Errorf("the code is %q, want %q", givenUp.Code, want)
	}
}
