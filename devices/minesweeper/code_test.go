package minesweeper_test

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	ms "minebus/devices/minesweeper"
)

// scattered returns a board whose mines are at every step-th cell, from cell 1.
func scattered(size ms.Size, step int) ms.Challenge {
	c := ms.Challenge{Size: size, Mines: make([]bool, size.Cells()), Opening: 2}
	for i := range size.Mines {
		c.Mines[1+i*step] = true
	}
	return c
}

// People keep codes, so these must never change.
func TestFrozenCodes(t *testing.T) {
	for code, want := range map[string]ms.Challenge{
		"ms-LrZaKrTQ6xgz":                     scattered(ms.Size{Rows: 9, Cols: 9, Mines: 10}, 7),
		"ms-JgMyM6mMNRfU2M2MFqwwXyeQvfsFvbs7": scattered(ms.Size{Rows: 16, Cols: 16, Mines: 40}, 6),
		"ms-BSsrHHwcyL1pqFckZxDBVUBbzoFzf2u1neeazdsgxvAL9mc1dUMtDUfuNtLoPqXy6": scattered(ms.Size{Rows: 16, Cols: 30, Mines: 99}, 4),
		"ms-2i3NdJjikb": scattered(ms.Size{Rows: 3, Cols: 5, Mines: 4}, 3),
	} {
		if got, err := ms.ParseCode(code); err != nil || !reflect.DeepEqual(got, want) || want.Code() != code {
			t.Errorf("%s is not %s: %v", code, want.Code(), err)
		}
	}
}

func TestCodesRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		size := ms.Size{Rows: 2 + random.IntN(20), Cols: 2 + random.IntN(30)}
		size.Mines = 1 + random.IntN(size.Cells()-1)
		cells := random.Perm(size.Cells())
		want := ms.Challenge{Size: size, Mines: make([]bool, size.Cells()), Opening: cells[size.Mines]}
		for _, cell := range cells[:size.Mines] {
			want.Mines[cell] = true
		}
		if got, err := ms.ParseCode(want.Code()); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%s, %s: %v", size, want.Code(), err)
		}
	}
	if code := scattered(ms.Size{Rows: 128, Cols: 128, Mines: 3000}, 5).Code(); code != "" {
		t.Errorf("a huge board has the code %s", code)
	}
}

func TestCodesSurviveChatButNotTypos(t *testing.T) {
	code := scattered(ms.Size{Rows: 16, Cols: 30, Mines: 99}, 4).Code()
	for _, pasted := range []string{
		"“M" + code[1:] + "”.",
		" `" + code[:30] + "\n\u200b" + code[30:] + "`!",
		strings.Replace(code, "-", " – ", 1),
		"minebus minesweeper expert: won in 99 s. Play it: minebus --code " + code,
	} {
		if got, err := ms.ParseCode(pasted); err != nil || got.Code() != code {
			t.Errorf("%q: %v", pasted, err)
		}
	}
	for i := 3; i < len(code)-1; i++ {
		for _, typo := range []string{code[:i], code[:i] + code[i+1:], code[:i] + "x" + code[i+1:], code[:i] + code[i+1:i+2] + code[i:i+1] + code[i+2:]} {
			if _, err := ms.ParseCode(typo); err == nil && typo != code {
				t.Errorf("%s is taken", typo)
			}
		}
	}
}
