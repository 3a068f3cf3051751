package minesweeper

import (
	"math/big"
	"slices"

	"minebus/core"
	"minebus/core/gamecode"
)

// CodeName begins the code of a board. Another form of code would need another name.
const CodeName = "ms"

// codeSizes take less room in a code than other sizes. The list cannot change.
var codeSizes = []Size{{9, 9, 10}, {16, 16, 40}, {16, 30, 99}}

// codeSides is the limit of a side, less one, in a code.
const codeSides = 128

// A Challenge is a layout and the cell that it was opened at.
type Challenge struct {
	Size Size
	// Mines has the cells row by row, and Opening is an index into it.
	Mines   []bool
	Opening int
}

// CodeEvent starts the board of a code. It needs a dealer.
func CodeEvent(code string) core.Event { return core.NewEvent(Name, codeVerb, code) }

// Code returns the challenge as text, or "" if it opens on a mine or is too large.
func (c Challenge) Code() string {
	if c.Mines[c.Opening] {
		return ""
	}
	const mostBits = 6 * gamecode.MaxLength
	rank, layouts := new(big.Int), big.NewInt(1) // of the cells from i on, with the mines that are in them
	mines := 0
	for i, mine := range slices.Backward(c.Mines) {
		cells := len(c.Mines) - i
		if !mine {
			scale(layouts, cells, cells-mines)
		} else {
			mines++
			rank.Add(rank, scale(new(big.Int).Set(layouts), cells-mines, mines)) // those in which this cell is safe come first
			scale(layouts, cells, mines)
		}
		if layouts.BitLen() > mostBits {
			return ""
		}
	}
	code := gamecode.New(CodeName, rank)
	code.Push(c.Opening, c.Size.Cells())
	known := slices.Index(codeSizes, c.Size)
	if known < 0 {
		code.Push(c.Size.Mines, c.Size.Cells())
		code.Push(c.Size.Cols-1, codeSides)
		code.Push(c.Size.Rows-1, codeSides)
	}
	code.Push(known+1, len(codeSizes)+1)
	return code.String()
}

// ParseCode reads what Challenge.Code writes.
func ParseCode(written string) (Challenge, error) {
	code, err := gamecode.Parse(written)
	if err != nil {
		return Challenge{}, err
	}
	var size Size
	if known := code.Pop(len(codeSizes)+1) - 1; known >= 0 {
		size = codeSizes[known]
	} else {
		size.Rows, size.Cols = code.Pop(codeSides)+1, code.Pop(codeSides)+1
		size.Mines = code.Pop(size.Cells())
	}
	c := Challenge{Size: size, Mines: make([]bool, size.Cells()), Opening: code.Pop(size.Cells())}
	rank, mines := code.First(), size.Mines
	layouts := new(big.Int).Binomial(int64(size.Cells()), int64(mines))
	if code.Name != CodeName || size.CheckFor(Classic) != nil || rank.Cmp(layouts) >= 0 {
		return Challenge{}, gamecode.ErrMistyped
	}
	for i := range c.Mines {
		cells := len(c.Mines) - i
		ifSafe := scale(new(big.Int).Set(layouts), cells-mines, cells)
		if c.Mines[i] = rank.Cmp(ifSafe) >= 0; c.Mines[i] {
			rank.Sub(rank, ifSafe)
			layouts.Sub(layouts, ifSafe)
			mines--
		} else {
			layouts = ifSafe
		}
	}
	if c.Mines[c.Opening] {
		return Challenge{}, gamecode.ErrMistyped
	}
	return c, nil
}

// scale multiplies n by a fraction, in place. It steps from one binomial coefficient to the next.
func scale(n *big.Int, numerator, denominator int) *big.Int {
	return n.Quo(n.Mul(n, big.NewInt(int64(numerator))), big.NewInt(int64(denominator)))
}
