package minesweeper_test

import (
	"strings"
	"testing"

	"minebus/devices/minesweeper"
)

func TestParseSize(t *testing.T) {
	for written, want := range map[string]string{
		"8x8": "8x8/10", "12x12": "12x12/15", "16x16": "16x16/20",
		"beginner": "9x9/10", "intermediate": "16x16/40", "Expert": "30x16/99",
		"2x2/3": "2x2/3", "128X128 / 255": "128x128/255",
	} {
		if size, err := minesweeper.ParseSize(written, minesweeper.Course); err != nil || size.String() != want {
			t.Errorf("%s: got %v, %v; want %s", written, size, err, want)
		}
	}
	if size, _ := minesweeper.ParseSize("5x3/2", minesweeper.Course); size != (minesweeper.Size{Rows: 3, Cols: 5, Mines: 2}) {
		t.Errorf("columns should come first: %#v", size)
	}
}

func TestParseSizeSaysWhatIsWrong(t *testing.T) {
	for written, want := range map[string]string{
		"": "COLSxROWS/MINES", "10x10": "COLSxROWS/MINES", "expart": "expert",
		"1x8/2": "2 to 128", "8x129/2": "2 to 128",
		"3x3/0": "1 to 8 mines", "3x3/9": "1 to 8 mines", "30x30/256": "1 to 255 mines",
	} {
		if _, err := minesweeper.ParseSize(written, minesweeper.Course); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", written, err, want)
		}
	}
}
