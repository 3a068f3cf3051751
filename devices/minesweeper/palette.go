package minesweeper

import "minebus/core"

// A palette is the colours of the board, which paints all its own backgrounds
// so that contrast does not depend on the terminal's. The zero value is for a
// terminal without colour.
type palette struct {
	// closed and open are the two shades of a checkerboard.
	closed, open [2]core.Color
	tile         core.Color // of a large closed cell, which needs no checkerboard
	dot          core.Color // in the middle of a closed cell
	flag         core.Color
	numbers      [8]core.Color

	panel, caption, button, won, lost  core.Style
	mine, wrongFlag, exploded, invalid core.Style

	cursor core.Color
	// onCursor are the number colours that can be read on the cursor.
	onCursor [8]core.Color
}

func ink(fore, back uint32) core.Style {
	return core.Style{Fore: core.RGB(fore), Back: core.RGB(back), Bold: true}
}

func shades(even, odd uint32) [2]core.Color { return [2]core.Color{core.RGB(even), core.RGB(odd)} }

func numberColors(rgb ...uint32) (colors [8]core.Color) {
	for i := range colors {
		colors[i] = core.RGB(rgb[i%len(rgb)])
	}
	return colors
}

// Most of these colours are among the 256 of xterm. The slate of closed cells
// rounds to two of its greys, since it has no two blues that are close enough.
// A flag is a deep red on its closed cell, so that the numbers stay the brightest.
var (
	classicNumbers = numberColors(0x0000d7, 0x005f00, 0xaf0000, 0x00005f, 0x5f0000, 0x005f5f, 0x000000, 0x4e4e4e)

	flagOnCursor = core.RGB(0xaf0000)

	darkPalette = palette{
		closed: shades(0x76808f, 0x848e9d), open: shades(0x303030, 0x262626),
		tile: core.RGB(0x5f87af), dot: core.RGB(0x566272),
		numbers: numberColors(0x5fafff, 0x5fd75f, 0xff8787, 0xaf87ff, 0xffaf5f, 0x5fd7d7, 0xffffff, 0xb2b2b2),
		panel:   ink(0xeeeeee, 0x121212), button: ink(0xeeeeee, 0x444444),
		caption: core.Style{Fore: core.RGB(0x949494), Back: core.RGB(0x121212)},
		won:     ink(0x000000, 0x5fd75f), lost: ink(0xffffff, 0xaf0000),
		flag: core.RGB(0x870000), mine: ink(0x000000, 0xd78787), wrongFlag: ink(0x000000, 0xff8700),
		exploded: ink(0xffffff, 0xd70000), invalid: ink(0xffffff, 0xaf00af),
		cursor: core.RGB(0xffd75f), onCursor: classicNumbers,
	}
	lightPalette = palette{
		closed: shades(0xa0a8b2, 0x949ea8), open: shades(0xeeeeee, 0xe4e4e4),
		tile: core.RGB(0x87afd7), dot: core.RGB(0x6c7684),
		numbers: classicNumbers,
		panel:   ink(0x121212, 0xd0d0d0), button: ink(0x121212, 0xffffff),
		caption: core.Style{Fore: core.RGB(0x4e4e4e), Back: core.RGB(0xd0d0d0)},
		won:     ink(0x000000, 0x5fd75f), lost: ink(0xffffff, 0xaf0000),
		flag: core.RGB(0xaf0000), mine: ink(0x000000, 0xd78787), wrongFlag: ink(0x000000, 0xff8700),
		exploded: ink(0xffffff, 0xd70000), invalid: ink(0xffffff, 0xaf00af),
		cursor: core.RGB(0xffd75f), onCursor: classicNumbers,
	}
	// Blue cannot be read on black with eight colours, so 1 is cyan there. Bold
	// black is grey on many such terminals, so it is left out.
	basicPalette = palette{
		closed: shades(0xc0c0c0, 0xc0c0c0), open: shades(0, 0),
		tile: core.RGB(0xc0c0c0), dot: core.RGB(0),
		numbers: numberColors(0x00ffff, 0x00ff00, 0xff0000, 0xff00ff, 0xffff00, 0x008080, 0xffffff, 0xc0c0c0),
		panel:   ink(0xffffff, 0), button: ink(0xffffff, 0x000080),
		caption: core.Style{Fore: core.RGB(0xc0c0c0), Back: core.RGB(0)},
		won:     core.Style{Fore: core.RGB(0), Back: core.RGB(0x008000)}, lost: ink(0xffffff, 0x800000),
		flag: core.RGB(0x800000),
		mine: ink(0xffffff, 0x000080), wrongFlag: ink(0xffffff, 0x800080),
		exploded: ink(0xffffff, 0x800000), invalid: ink(0xffff00, 0x800080),
		cursor: core.RGB(0x808000), onCursor: numberColors(0),
	}
	monoPalette = palette{
		panel: core.Style{Bold: true}, button: core.Style{Reverse: true},
		won: core.Style{Bold: true, Reverse: true}, lost: core.Style{Bold: true, Reverse: true},
		exploded: core.Style{Bold: true, Reverse: true},
	}
)

func paletteFor(look core.Look) *palette {
	switch {
	case look.Mono:
		return &monoPalette
	case look.Basic:
		return &basicPalette
	case look.Light:
		return &lightPalette
	}
	return &darkPalette
}

// The symbols for the bytes from Blank to Exploded.
var (
	unicodeSymbols = []rune(" ●✗⚑✹")
	asciiSymbols   = []rune(" *XF@")
)

// symbol returns the character for a cell. Each of the 14 values has its own.
func symbol(cell byte, look core.Look) rune {
	switch {
	case cell == Closed && look.Mono:
		return []rune(look.Pick("■", "#"))[0]
	case cell == Closed:
		return []rune(look.Pick("·", "."))[0]
	case cell < Blank:
		return '0' + rune(cell)
	case cell > Exploded:
		return '?'
	case look.ASCII:
		return asciiSymbols[cell-Blank]
	}
	return unicodeSymbols[cell-Blank]
}

// style returns the colours of a cell on one shade of the checkerboard.
func (p *palette) style(cell byte, shade int) core.Style {
	switch {
	case cell == Closed:
		return core.Style{Fore: p.dot, Back: p.closed[shade]}
	case cell < Blank:
		return core.Style{Fore: p.numbers[cell-1], Back: p.open[shade], Bold: true}
	case cell == Blank:
		return core.Style{Back: p.open[shade]}
	case cell == Mine:
		return p.mine
	case cell == WrongFlag:
		return p.wrongFlag
	case cell == Flag:
		return core.Style{Fore: p.flag, Back: p.closed[shade], Bold: p != &basicPalette}
	case cell == Exploded:
		return p.exploded
	}
	return p.invalid
}
