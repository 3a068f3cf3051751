package gameapi

import (
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/screen"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/lua51/patch"
)

// maxDecodedImages bounds the pixels of all PNGs, in images of the largest size.
// The limit on files does not, since a blank PNG of any size is tiny.
const maxDecodedImages = 4

// An imageValue is the value of an image's userdata. It implements patch.Weighty.
type imageValue struct {
	*screen.Image
	fromRows bool // PNGs are shared, and have a limit of their own
}

func (v imageValue) Weight() int64 {
	const pixelBytes = 4
	if !v.fromRows {
		return 0
	}
	return pixelBytes * int64(v.Size().X*v.Size().Y)
}

func (a *api) asset(l *lua.LState) int {
	name, ok := l.Get(1).(lua.LString)
	if !ok {
		badArgument(l, 1, "the name of the file", "a string")
	}
	file, err := a.read(string(name))
	if err != nil {
		a.state.Raise(l, err)
	}
	charge(l, len(file)/4)
	return lua51.Push(l, lua.LString(file))
}

// image is image(name[, tile_width, tile_height]) and image(rows, palette[, tile_width, tile_height]).
func (a *api) image(l *lua.LState) int {
	var img *screen.Image
	var err error
	tileArg := 2
	switch source := l.Get(1).(type) {
	case lua.LString:
		img, err = a.loadPNG(string(source))
	case *lua.LTable:
		img, err = imageFromRows(l, source)
		tileArg++
	default:
		badArgument(l, 1, "the image", "the name of a PNG file or a list of rows")
	}
	if err == nil && l.Get(tileArg) != lua.LNil {
		img, err = img.Tiled(sideArg(l, tileArg, "the width of a tile"), sideArg(l, tileArg+1, "the height of a tile"))
	}
	if err != nil {
		a.state.Raise(l, err)
	}
	return lua51.Push(l, &lua.LUserData{Value: imageValue{img, l.Get(1).Type() == lua.LTTable}, Metatable: a.imageMetatable, Env: l.G.Global})
}

func sideArg(l *lua.LState, n int, name string) int {
	side := numberArg(l, n, name)
	if side != math.Floor(side) || side < 1 || side > screen.MaxImageSide {
		badArgument(l, n, name, fmt.Sprintf("a whole number from 1 to %d", screen.MaxImageSide))
	}
	return int(side)
}

// loadPNG decodes each file once. It asks for the file every time, because what
// has been decoded is outside snapshots and must not show in a recording.
func (a *api) loadPNG(name string) (*screen.Image, error) {
	const side = screen.MaxImageSide
	file, err := a.read(name)
	if err != nil {
		return nil, err
	}
	if img := a.decoded[name]; img != nil {
		return img, nil
	}
	img, err := screen.DecodePNG(file)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	total := a.decodedPixels + img.Size().X*img.Size().Y
	if total > maxDecodedImages*side*side {
		return nil, core.LimitError(fmt.Sprintf("%s: the game's PNGs are past the limit of %d images of %dx%d pixels in all", name, maxDecodedImages, side, side))
	}
	a.decoded[name], a.decodedPixels = img, total
	return img, nil
}

func imageFromRows(l *lua.LState, list *lua.LTable) (*screen.Image, error) {
	const letterWork = pixelsPerStep / 2 // so that a frame's steps outlast the heap, and the right limit is named
	colors, ok := l.Get(2).(*lua.LTable)
	if !ok {
		badArgument(l, 2, "the palette", `a table such as { r = "red" }`)
	}
	palette := map[rune]uint32{}
	for key, value := range lua51.Pairs(colors) {
		letter := []rune(lua51.ToString(l, key))
		if len(letter) != 1 {
			return nil, fmt.Errorf("each key of the palette must be one letter, not %s", describe(key))
		}
		palette[letter[0]], _ = host.Color(l, value).RGB()
	}
	rows := make([]string, patch.Length(list))
	for i := range rows {
		value := patch.Element(list, i+1)
		row, ok := value.(lua.LString)
		if !ok {
			return nil, fmt.Errorf("row %d of the image must be a string, not %s", i+1, describe(value))
		}
		rows[i] = string(row)
		charge(l, letterWork*len(row))
	}
	return screen.ImageFromRows(rows, palette)
}

func imageArg(l *lua.LState, n int) *screen.Image {
	if data, ok := l.Get(n).(*lua.LUserData); ok {
		if value, ok := data.Value.(imageValue); ok {
			return value.Image
		}
	}
	badArgument(l, n, "the image", "a result of image(...)")
	return nil
}

// imageField is the __index of images.
func imageField(l *lua.LState) int {
	img, value := imageArg(l, 1), 0
	switch key, _ := l.Get(2).(lua.LString); key {
	case "width":
		value = img.Size().X
	case "height":
		value = img.Size().Y
	case "tile_width":
		value = img.TileSize().X
	case "tile_height":
		value = img.TileSize().Y
	case "tiles":
		value = img.Tiles()
	default:
		return noMember(l, "an image", []string{"width", "height", "tile_width", "tile_height", "tiles"})
	}
	return lua51.Push(l, patch.Number(value))
}
