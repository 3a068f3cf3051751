package export

import (
	"math"
	"slices"
	"strings"
)

// A shape reports whether a point has ink, in pixels from the middle of a cell.
// Shapes are for the symbols that the font lacks, and those that must meet their neighbours.
type shape func(x, y float64) bool

func (inked shape) glyph() *glyph {
	const samples = 4 // each way in a pixel
	drawn := &glyph{}
	for y := range cellHeight {
		for x := range cellWidth {
			hits := 0
			for i := range samples * samples {
				if inked(float64(x-cellWidth/2)+(float64(i%samples)+0.5)/samples, float64(y-cellHeight/2)+(float64(i/samples)+0.5)/samples) {
					hits++
				}
			}
			drawn[y][x] = uint8((hits*shades + samples*samples/2) / (samples * samples))
		}
	}
	return drawn
}

// shapeOf returns nil for a character that is left to the font.
func shapeOf(character rune) shape {
	switch {
	case character >= '▁' && character <= '█': // in eighths, from the bottom
		return func(_, y float64) bool { return y > cellHeight/2-float64(character-'▀')*cellHeight/8 }
	case character >= '▉' && character <= '▏': // and from the left
		return func(x, _ float64) bool { return x < cellWidth/2-float64(character-'█')*cellWidth/8 }
	case character >= '░' && character <= '▓':
		return func(x, y float64) bool { return (int(x+cellWidth)+2*int(y+cellHeight))%4 <= int(character-'░') }
	case strings.ContainsRune("─│┌┐└┘├┤┬┴┼╭╮╰╯", character):
		return boxLines(character)
	}
	return symbol(character)
}

func boxLines(character rune) shape {
	in := func(those string) bool { return strings.ContainsRune(those, character) }
	left, right, up, down := in("─┐┘┤┬┴┼╮╯"), in("─┌└├┬┴┼╭╰"), in("│└┘├┤┴┼╰╯"), in("│┌┐├┤┬┼╭╮")
	return func(x, y float64) bool {
		return math.Abs(y) < 1 && (left && x < 1 || right && x > -1) || math.Abs(x) < 1 && (up && y < 1 || down && y > -1)
	}
}

func symbol(character rune) shape {
	switch character {
	case '▀':
		return func(_, y float64) bool { return y < 0 }
	case '▐':
		return func(x, _ float64) bool { return x > 0 }
	case '━':
		return func(_, y float64) bool { return math.Abs(y) < 2 }
	case '●':
		return func(x, y float64) bool { return math.Hypot(x, y) < 5.5 }
	case '‖':
		return func(x, y float64) bool { return math.Abs(math.Abs(x)-2) < 1 && math.Abs(y) < 7 }
	case '✹':
		return func(x, y float64) bool { return math.Hypot(x, y) < 4.8+1.6*math.Cos(8*math.Atan2(y, x)) }
	case '✗':
		return func(x, y float64) bool { return math.Abs(math.Abs(x)-0.75*math.Abs(y)) < 1.4 && math.Abs(y) < 6 }
	case '✓':
		return func(x, y float64) bool { return math.Abs(y-6+1.7*math.Abs(x+1.5)) < 2.2 && math.Abs(x) < 5 }
	case '⚑':
		return func(x, y float64) bool {
			return x > -4 && (x < -2 && math.Abs(y) < 8 || math.Abs(y+3.5) < 0.55*(6-x) && math.Abs(y+3.5) < 4.5)
		}
	}
	if turns := slices.Index([]rune("▶▼◀▲"), character); turns >= 0 {
		return func(x, y float64) bool {
			for range turns {
				x, y = y, -x
			}
			return x > -5 && math.Abs(y) < 0.55*(5-x)
		}
	}
	return nil
}

// missing is the empty box that stands for a character that the font lacks.
func missing(x, y float64) bool {
	x, y = math.Abs(x), math.Abs(y)
	return x < 4 && y < 7 && (x > 3 || y > 6)
}
