package gameapi

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/screen"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/lua51/patch"
)

func (a *api) screenMethods() map[string]lua.LGFunction {
	s := a.screen
	return map[string]lua.LGFunction{
		"clear": func(l *lua.LState) int {
			color, _ := host.Color(l, l.Get(2)).RGB() // nil is black
			s.Clear(color)
			return 0
		},
		"plot": func(l *lua.LState) int {
			s.Plot(numberArg(l, 2, "x"), numberArg(l, 3, "y"), colorArg(l, 4))
			return 0
		},
		"pixel": func(l *lua.LState) int {
			if color, ok := s.ColorAt(numberArg(l, 2, "x"), numberArg(l, 3, "y")); ok {
				return lua51.Push(l, lua.LNumber(color))
			}
			return lua51.Push(l, lua.LNil)
		},
		"line": func(l *lua.LState) int {
			s.Line(numberArg(l, 2, "x1"), numberArg(l, 3, "y1"), numberArg(l, 4, "x2"), numberArg(l, 5, "y2"), colorArg(l, 6))
			return 0
		},
		"camera": func(l *lua.LState) int {
			s.Camera(optionalPlace(l, 2))
			return 0
		},
		"rect":           rectMethod(s.Rect),
		"rect_outline":   rectMethod(s.RectOutline),
		"circle":         circleMethod(s.Circle),
		"circle_outline": circleMethod(s.CircleOutline),
		"text":           a.text,
		"sprite":         a.sprite,
		"map":            a.tileMap,
	}
}

func rectMethod(draw func(x, y, width, height float64, color uint32)) lua.LGFunction {
	return func(l *lua.LState) int {
		draw(numberArg(l, 2, "x"), numberArg(l, 3, "y"), numberArg(l, 4, "the width"), numberArg(l, 5, "the height"), colorArg(l, 6))
		return 0
	}
}

func circleMethod(draw func(x, y, radius float64, color uint32)) lua.LGFunction {
	return func(l *lua.LState) int {
		draw(numberArg(l, 2, "x"), numberArg(l, 3, "y"), numberArg(l, 4, "the radius"), colorArg(l, 5))
		return 0
	}
}

// optionalPlace returns the last two arguments, or 0 and 0 if they are left out.
func optionalPlace(l *lua.LState, n int) (x, y float64) {
	if l.GetTop() < n {
		return 0, 0
	}
	return numberArg(l, n, "x"), numberArg(l, n+1, "y")
}

func colorArg(l *lua.LState, n int) uint32 {
	value := l.Get(n)
	if kind := value.Type(); kind != lua.LTNumber && kind != lua.LTString {
		badArgument(l, n, "the colour", "a name or a number 0xRRGGBB")
	}
	color, _ := host.Color(l, value).RGB()
	return color
}

func (a *api) text(l *lua.LState) int {
	x, y := numberArg(l, 2, "x"), numberArg(l, 3, "y")
	if l.Get(4) == lua.LNil {
		badArgument(l, 4, "the text", "a string or a number")
	}
	style, align := styleArg(l, 5)
	a.screen.Text(x, y, lua51.ToString(l, l.Get(4)), style, align)
	return 0
}

var alignments = map[lua.LValue]screen.Align{
	lua.LNil: screen.AlignLeft, lua.LString("left"): screen.AlignLeft, lua.LString("right"): screen.AlignRight,
	lua.LString("center"): screen.AlignCenter, lua.LString("centre"): screen.AlignCenter,
}

// styleArg takes a table, or just the colour of the text.
func styleArg(l *lua.LState, n int) (core.Style, screen.Align) {
	if l.Get(n).Type() != lua.LTTable {
		return core.Style{Fore: host.Color(l, l.Get(n))}, screen.AlignLeft
	}
	options := optionsArg(l, n, "fg", "bg", "bold", "dim", "reverse", "underline", "align")
	align, known := alignments[options.RawGetString("align")]
	if !known {
		l.RaiseError(`align must be "left", "center" or "right", not %s`, describe(options.RawGetString("align")))
	}
	return host.Style(l, options), align
}

func (a *api) sprite(l *lua.LState) int {
	img, x, y := imageArg(l, 2), numberArg(l, 3, "x"), numberArg(l, 4, "y")
	var how screen.SpriteOptions
	if l.Get(5) != lua.LNil {
		options := optionsArg(l, 5, "tile", "flip_x", "flip_y")
		how.FlipX, how.FlipY = isSet(options, "flip_x"), isSet(options, "flip_y")
		if tile := options.RawGetString("tile"); tile != lua.LNil {
			if how.Tile = tileNumber(img, tile); how.Tile < 1 {
				l.RaiseError("the tile must be a number from 1 to %d, not %s", img.Tiles(), describe(tile))
			}
		}
	}
	a.screen.Sprite(img, x, y, how)
	return 0
}

// tileNumber rounds down to 0 or a tile that the image has, or else returns -1.
func tileNumber(img *screen.Image, value lua.LValue) int {
	number, ok := value.(lua.LNumber)
	if tile := math.Floor(float64(number)); ok && tile >= 0 && tile <= float64(img.Tiles()) {
		return int(tile)
	}
	return -1
}

func (a *api) tileMap(l *lua.LState) int {
	img := imageArg(l, 2)
	rows, ok := l.Get(3).(*lua.LTable)
	if !ok {
		badArgument(l, 3, "the map", "a list of rows of tile numbers")
	}
	x, y := optionalPlace(l, 4)
	a.screen.Map(img, x, y, func(row, col int) int {
		value := patch.Element(rows, row+1)
		if cells, ok := value.(*lua.LTable); ok {
			value = patch.Element(cells, col+1)
		} else if !patch.IsNil(value) {
			l.RaiseError("row %d of the map must be a list of tile numbers, not %s", row+1, describe(value))
		}
		if patch.IsNil(value) {
			return 0
		}
		tile := tileNumber(img, value)
		if tile < 0 {
			l.RaiseError("row %d, column %d of the map must be a number from 0 to %d, not %s", row+1, col+1, img.Tiles(), describe(value))
		}
		return tile
	})
	return 0
}
