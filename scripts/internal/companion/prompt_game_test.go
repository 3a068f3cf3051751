package companion

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts/internal/luacpu"
)

func TestPromptLooksIntoAGame(t *testing.T) {
	path := filepath.Join(t.TempDir(), "game.lua")
	const game = `lives = 3
local hero, bonus = { x = 7 }, 10
local function worth() return hero.x + bonus end
function update() total = worth() end`
	if err := os.WriteFile(path, []byte(game), 0o600); err != nil {
		t.Fatal(err)
	}
	processor := func(c *load.Catalogue) { c.Processors = append(c.Processors, luacpu.Processor) }
	p := typistOf(t, load.NewCatalogue(processor, console.Plugin, screen.Plugin, pad.Plugin), path)
	for _, c := range [][2]string{
		{"lives, hero.x, worth()", "3, 7, 17"},
		{"print('has ' .. bonus)", "has 10"},
		{"hero.x = 0", "(undone: the prompt cannot change the game)"},
		{"total, hero.x", "17, 7"},
		{"mine = { lives = 'lives' }", ""},
		{"mine.lives", `"lives"`},
	} {
		if got := p.enter(c[0]); got != c[1] {
			t.Errorf("%s gave %q, not %q", c[0], got, c[1])
		}
	}
	if _, names := p.Complete("hero."); !slices.Equal(names, []string{"x"}) {
		t.Errorf("hero has the fields %q", names)
	}
}
