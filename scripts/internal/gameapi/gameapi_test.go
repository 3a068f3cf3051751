package gameapi_test

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"strings"
	"testing"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/mips"
	"minebus/scripts/internal/gameapi"
	"minebus/scripts/internal/lua51"
)

const prelude = `local tiles = image({ "ab", ".a" }, { a = 1, b = 2 }, 1, 2) `

func readFile(name string) ([]byte, error) {
	var file bytes.Buffer
	switch name {
	case "grey.png":
		err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 6, 4)))
		return file.Bytes(), err
	case "text.png":
		return []byte("no picture"), nil
	}
	return nil, fmt.Errorf("there is no file %s", name)
}

func newState(t testing.TB, budget int64) *lua51.State {
	m := consoletest.Boot(t, load.NewCatalogue(mips.Plugin, screen.Plugin, pad.Plugin), "spin: j spin", 1, screen.Name, pad.Name)
	state := lua51.New(lua51.Options{Budget: budget})
	t.Cleanup(state.Close)
	if err := gameapi.Install(state, m, readFile); err != nil {
		t.Fatal(err)
	}
	return state
}

func compile(t testing.TB, source string) *lua51.Chunk {
	chunk, err := lua51.Compile("game.lua", prelude+source)
	if err != nil {
		t.Fatal(err)
	}
	return chunk
}

func TestResults(t *testing.T) {
	for source, want := range map[string]string{
		`return screen.width, screen.height, pad:held("a"), pad:pressed("up"), pad:mouse()`:         "[80 44 false false nil]",
		`screen:clear("white") return screen:pixel(79.5, 43), screen:pixel(80, 0)`:                  "[16777215 nil]",
		`screen:camera(5, 0) screen:plot(6, 0, 7) screen:camera() return screen:pixel(1, 0)`:        "[7]",
		`screen:sprite(tiles, 0, 0, { tile = 2.5, flip_y = true }) return screen:pixel(0, 1)`:       "[2]",
		`screen:map(tiles, { {}, { 0, 2 } }, 1, 0) return screen:pixel(1, 2), screen:pixel(2, 2)`:   "[0 2]",
		`screen:rect_outline(0, 0, 3, 3, 4) return screen:pixel(2, 2), screen:pixel(1, 1)`:          "[4 0]",
		`screen:circle_outline(3, 3, 3, 4) return screen:pixel(0, 3), screen:pixel(3, 3)`:           "[4 0]",
		`local i = image("grey.png", 2, 2) return i.width, i.height, i.tile_width, i.tiles, i.name`: "[6 4 2 6 nil]",
		`return asset("text.png"), getmetatable(screen), getmetatable(tiles)`:                       "[no picture screen image]",
	} {
		results, err := newState(t, 0).Run(compile(t, source))
		if got := fmt.Sprint(results); err != nil || got != want {
			t.Errorf("%s: got %s and %v, want %s", source, got, err, want)
		}
	}
}

func TestErrors(t *testing.T) {
	for source, want := range map[string]string{
		`screen.clear("red")`:                        "game.lua:1: call it with a colon: screen:clear(...)",
		`screen:cirle(1, 1, 1, "red")`:               `game.lua:1: screen has no "cirle"`,
		`screen.width = 3`:                           "game.lua:1: screen.width cannot be set",
		`screen:rect(1, 1, nil, 1, "red")`:           "game.lua:1: the width must be a number, not nil",
		`screen:plot(1, 1)`:                          "the colour must be a name or a number 0xRRGGBB, not nil",
		`screen:plot(1, 1, "rde")`:                   `"rde" is not a colour`,
		`screen:text("hi", 1, 1)`:                    `x must be a number, not "hi"`,
		`screen:text(1, 1, "hi", { align = "top" })`: `align must be "left", "center" or "right", not "top"`,
		`screen:sprite("grey.png", 0, 0)`:            `the image must be a result of image(...), not "grey.png"`,
		`screen:sprite(tiles, 0, 0, { flipx = 1 })`:  `there is no option "flipx"`,
		`screen:sprite(tiles, 0, 0, { tile = 0/0 })`: "the tile must be a number from 1 to 2",
		`screen:map(tiles, { { 1, 3 } })`:            "row 1, column 2 of the map must be a number from 0 to 2, not 3",
		`screen:map(tiles, { "12" })`:                "row 1 of the map must be a list of tile numbers",
		`pad:held("space")`:                          `game.lua:1: "space" is not a button`,
		`image("none.png")`:                          "game.lua:1: there is no file none.png",
		`image("text.png")`:                          "text.png: cannot read it as a PNG",
		`image("grey.png", 8, 8)`:                    "an image of 6x4 pixels has no tiles of 8x8",
		`image("grey.png", 2)`:                       "the height of a tile must be a number, not nil",
		`image({ "aa", "a" }, { a = 1 })`:            "row 2 has a length of 1, but row 1 has 2",
		`image({ "ab" }, { a = 1 })`:                 "row 1 has 'b', which is not in the palette",
		`image({}, {})`:                              "the image has no pixels",
		`for _ = 1, 1000 do screen:clear() end`:      "past the limit of 100000 Lua steps",
	} {
		if _, err := newState(t, 100_000).Run(compile(t, source)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", source, err, want)
		}
	}
}

func BenchmarkCalls(b *testing.B) {
	for name, call := range map[string]string{
		"clear":  `screen:clear("black")`,
		"rect":   `screen:rect(4, 4, 2, 2, 0xff0000)`,
		"line":   `screen:line(0, 0, 79, 43, "red")`,
		"sprite": `screen:sprite(tiles, 4, 4, options)`,
		"text":   `screen:text(0, 0, "score 1200", "white")`,
		"held":   `pad:held("left")`,
	} {
		b.Run(name, func(b *testing.B) {
			state, chunk := newState(b, 1<<60), compile(b, fmt.Sprintf("local options = { tile = 2 } for _ = 1, %d do %s end", b.N, call))
			b.ReportAllocs()
			b.ResetTimer()
			if _, err := state.Run(chunk); err != nil {
				b.Fatal(err)
			}
		})
	}
}
