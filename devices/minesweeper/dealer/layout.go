package dealer

import (
	"fmt"

	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/deal"
)

// A recorded answer is one of these bytes, and then a bit for each cell, row by
// row from the lowest bit. Answers about files begin with 0 or 1.
const (
	asWished = 2 + iota
	needsGuesses
	noOpening
)

// layout returns the words of the mines for a first click, or nil if the mode
// leaves them to the program.
func (d *dealer) layout(row, col int) []uint32 {
	if d.deal.Code != "" {
		return d.mineWords()
	}
	size, mode := d.board.Size(), d.deal.Mode
	if mode != minesweeper.Opening && mode != minesweeper.NoGuess || !size.Contains(row, col) {
		return nil
	}
	seed := core.Mix(0, "daily "+d.dailyName(), 0)
	if d.deal.Daily == "" {
		seed = core.Mix(d.machine.Config().Seed, "deal", d.dealt)
		d.dealt++
	}
	answer := d.machine.Outside(func() []byte {
		answer := generate(mode, size, row, col, seed)
		if answer[0] != asWished {
			d.machine.Warn(size.String() + ": " + note(answer[0]))
		}
		return answer
	})
	if answer == nil { // inside Machine.Aside, or where a recording was cut short
		answer = generate(mode, size, row, col, seed)
	}
	mines := d.minesOf(answer)
	if countTrue(mines) != size.Mines {
		return nil // the answer is damaged, and playback diverges at the next digest
	}
	d.deal.Note, d.challenge.Mines = note(answer[0]), mines
	return d.mineWords()
}

func (d *dealer) mineWords() (mines []uint32) {
	for cell, mine := range d.challenge.Mines {
		if mine {
			mines = append(mines, d.word(cell))
		}
	}
	return mines
}

// note keeps to 52 characters, which is what the narrowest header has room for.
func note(outcome byte) string {
	switch outcome {
	case needsGuesses:
		return "No no-guess board was found: you may have to guess"
	case noOpening:
		return "Too many mines: the first click cannot be a blank"
	}
	return ""
}

func generate(mode minesweeper.Mode, size minesweeper.Size, row, col int, seed uint64) []byte {
	var mines []bool
	found := true
	if mode == minesweeper.NoGuess {
		mines, found = deal.NoGuess(size, row, col, seed)
	} else {
		mines = deal.Opening(size, row, col, seed)
	}
	answer := make([]byte, answerLength(size))
	for cell, mine := range mines {
		if mine {
			answer[1+cell/8] |= 1 << (cell % 8)
		}
	}
	answer[0] = asWished
	for r, c := range size.Neighbours(row, col) {
		if mines[r*size.Cols+c] {
			answer[0] = noOpening
		}
	}
	if !found {
		answer[0] = needsGuesses
	}
	return answer
}

func answerLength(size minesweeper.Size) int { return 1 + (size.Cells()+7)/8 }

func (d *dealer) minesOf(answer []byte) (mines []bool) {
	size := d.board.Size()
	if len(answer) != answerLength(size) || answer[0] < asWished {
		return nil
	}
	for cell := range size.Cells() {
		mines = append(mines, answer[1+cell/8]>>(cell%8)&1 != 0)
	}
	return mines
}

func countTrue(cells []bool) (count int) {
	for _, set := range cells {
		if set {
			count++
		}
	}
	return count
}

// dailyName is all that a daily board depends on.
func (d *dealer) dailyName() string { return fmt.Sprint(d.deal.Daily, " ", d.board.Size()) }

// dailyCell returns the index of the cell that a daily board begins with.
// Recordings depend on it: it cannot change.
func (d *dealer) dailyCell() int {
	return int(core.Mix(0, "daily "+d.dailyName(), 1) % uint64(d.board.Size().Cells()))
}
