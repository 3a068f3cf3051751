package screen_test

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts"
)

// sketch never clears the screen unless told to, so all that the devices remember shows.
const sketch = `
local dot = image({ "ab" }, { a = "red", b = "blue" })
function update()
  local x, y, buttons = pad:mouse()
  screen:plot(math.random(80), math.random(44), buttons or 9)
  if x then screen:sprite(dot, x, y) end
  if pad:held("left") then screen:text(math.random(4), 2, math.random(1000)) end
  if pad:pressed("a") then screen:camera(math.random(9), math.random(9)) end
  if pad:pressed("b") then screen:clear(math.random(9)) end
end`

func TestTheScreenAndThePadKeepTheRulesOfTheMachine(t *testing.T) {
	catalogue := load.NewCatalogue(scripts.Plugin, screen.Plugin, pad.Plugin)
	program, _, err := catalogue.Assemble(load.Sources{Paths: []string{"sketch.lua"}, Open: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(sketch)), nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	config := core.Config{Seed: 1, Program: program, Devices: catalogue.DevicesFor(program)}
	verbs, buttons := []string{pad.PressVerb, pad.HoldVerb, pad.ReleaseVerb}, []string{"left", "a", "b"}
	devicetest.Check(t, devicetest.Subject{
		Boot: func() *core.Machine { return consoletest.Start(t, catalogue, config) },
		Event: func(random *rand.Rand, _ *core.Machine) core.Event {
			if random.IntN(4) == 0 {
				return core.NewEvent(pad.Name, pad.MouseVerb, random.IntN(80), random.IntN(44), random.IntN(8))
			}
			return core.NewEvent(pad.Name, verbs[random.IntN(len(verbs))], buttons[random.IntN(len(buttons))])
		},
		Steps: 80, Gap: core.DefaultRate / 20,
	})
}
