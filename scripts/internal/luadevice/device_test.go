package luadevice

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/mips"
	"minebus/scripts/internal/api/apitest"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, func(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{Extension: ".lua", New: New})
})

func configWith(t *testing.T, program, source string) core.Config {
	config := consoletest.Config(t, catalogue, program, 1)
	config.Devices = append(config.Devices, core.DeviceSpec{Name: "dev.lua", Source: source})
	return config
}

const dice = `return {
	base = 0xffff4000, size = 8, state = { bag = {}, sum = 0 },
	init = function(s) s.first = math.random(100) machine:after(0.0003, "tick") end,
	read = function(s, offset) if offset == 0 then return s.sum end return math.random(6) end,
	events = { put = function(s, key, n) s.bag[key] = n > 1 and { n } or nil end },
	timers = { tick = function(s)
		for key, item in pairs(s.bag) do s.sum = (s.sum * 3 + item[1] + #key) % 1000 end
		machine:interrupt(4)
		machine:after(0.0003, "tick")
	end },
	draw = function(s, canvas) canvas:text(0, 0, s.sum) end,
}`

func TestKeepsTheDeviceRules(t *testing.T) {
	const program = `wait: lw $t0, 0xffff4000
		j wait
		.ktext 0x80000180
		lw $k0, 0xffff4004
		addu $s0, $s0, $k0
		eret`
	devicetest.Check(t, devicetest.Subject{
		Boot: func() *core.Machine { return consoletest.Start(t, catalogue, configWith(t, program, dice)) },
		Event: func(random *rand.Rand, _ *core.Machine) core.Event {
			return core.NewEvent("dev", "put", "abcde"[random.IntN(5):], random.IntN(4))
		},
		Steps: 12, Gap: 3000,
	})
}

func TestTheBuiltInsKeepTheDeviceRules(t *testing.T) {
	for name, arguments := range map[string][]int{"simon": {1, 2, 4, 8}, "digits": {0, 7, 7, 15}} {
		devicetest.Check(t, devicetest.Subject{
			Boot: func() *core.Machine {
				config := consoletest.Config(t, catalogue, name, 1, "../../devices/"+name+".lua")
				config.Rate = 2000 // so that the kit gets through seconds
				return consoletest.Start(t, catalogue, config)
			},
			Event: func(random *rand.Rand, _ *core.Machine) core.Event {
				return core.NewEvent(name, "press", arguments[random.IntN(4)])
			},
			Steps: 10, Gap: 2000,
		})
	}
}

func TestMistakesNameTheirPlace(t *testing.T) {
	const bus = "base = 0xffff4000, size = 4, "
	for source, want := range map[string]string{
		"x = 1":                                                                                    "must end with: return",
		"return { raed = print }":                                                                  `did you mean "read"`,
		"return { read = print }":                                                                  "needs both a base and a size",
		"return { events = { 1 } }":                                                                "names as its keys",
		"return { polls = { t = 1 } }":                                                             "polls.t must be a function",
		"return { state = { a = { print } } }":                                                     "state.a[1] is a function",
		"local t = {} return { state = { t, t } }":                                                 "stands in two places",
		"return { state = { math.random(6) } }":                                                    "dev.lua:1: random numbers must be drawn in init",
		"return {" + bus + "\nread = function(s) return s.a.b end }":                               "device dev: dev.lua:2: attempt to index",
		"return {" + bus + "\nread = function() return 'x' end }":                                  "dev.lua:2: read must return a finite number",
		"return {" + bus + "read = function(s) s.f = print end }":                                  "state.f is a function",
		"local n = 0 return {" + bus + "\nread = function() n = n + 1 end }":                       "dev.lua:2: the local n has changed",
		"local log = {} return {" + bus + "read = function() log[#log + 1] = 1 end }":              "the local log has changed",
		"return {" + bus + "read = function() count = 1 end }":                                     "the global count has changed",
		"return {" + bus + "read = function() machine:after(1, 'tik') end, timers = {tick=print}}": `no timers.tik; did you mean "tick"`,
		"return { draw = function(s) s.frames = 1 end }":                                           "draw changes the state",
		"return { draw = function(s, c) c:text(0, 0, 'x', 'gren') end }":                           `did you mean "green"`,
	} {
		m, err := catalogue.NewMachine(configWith(t, "lw $t0, 0xffff4000\nstay: j stay", source))
		if err == nil {
			m.Run(core.Unlimited())
			consoletest.Device[core.Drawer](t, m, "dev").Draw(&core.Canvas{})
			if halt := m.Halted(); halt != nil {
				err = halt.Err
			}
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngives %v, want %q", source, err, want)
		}
	}
}

func TestAnnotationsAreComplete(t *testing.T) {
	d := consoletest.Device[*Device](t, consoletest.Start(t, catalogue, configWith(t, "nop ", "return {}")), "dev")
	for class, bound := range map[string][]string{
		"DeviceDefinition": slices.Sorted(slices.Values(fields)), "DeviceMachine": d.machineClass().Names(), "Canvas": d.canvas.Class.Names(),
	} {
		if diff := cmp.Diff(bound, apitest.Members(class)); diff != "" {
			t.Errorf("%s (-bound +annotated):\n%s", class, diff)
		}
	}
}
