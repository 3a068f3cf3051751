package luacpu

import (
	"cmp"
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/text"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts/internal/gameapi"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/plain"
)

// frameSteps is the budget of one frame, and of the top level.
const frameSteps = 15_000_000

// mentionsFrames tells the source of a game from that of a script or a bot.
var mentionsFrames = text.Pattern(`\b(update|draw)\b`)

// A game is the Lua state of one boot.
type game struct {
	lua     *lua51.State
	file    string
	pad     *pad.Device
	buttons []string // that its controls name
}

// boot runs the top level in a new state. A file that has nothing to call in later
// frames has exited then, if it has shown anything.
func (d *Device) boot() (exited bool, err error) {
	m, printed := d.machine, false
	g := &game{file: d.main.Name(), buttons: buttonsOf(m.Config())}
	g.lua = lua51.New(lua51.Options{
		Restorable: true, Seed: m.Config().Seed, Budget: frameSteps, Require: d.require, Host: &lua51.Host{Clock: d.clock},
		Print: func(line string) {
			if printed = true; m.Console() != nil {
				m.Console().Print([]byte(line + "\n"))
			}
		},
	})
	d.game = g
	if err := gameapi.Install(g.lua, m, m.ReadAsset); err != nil {
		return false, err
	}
	g.pad = core.DeviceOf[*pad.Device](m) // Install has found it
	g.lua.L.SetGlobal("machine", d.machineObject(g.lua))
	var args []lua.LValue
	for _, arg := range m.Config().Args {
		args = append(args, lua.LString(arg))
	}
	_, err = g.lua.Run(d.main, args...)
	switch {
	case err != nil && !mentionsFrames().MatchString(m.Program().Sources[0].Text):
		return false, fmt.Errorf("%w\n%w", err, g.noGame())
	case err != nil, g.lua.Global("update") != lua.LNil, g.lua.Global("draw") != lua.LNil:
		return false, err
	case printed, core.DeviceOf[*screen.Device](m).InUse():
		return true, nil
	}
	return false, g.noGame()
}

func (g *game) noGame() error {
	return errors.New(g.file + " is not a game: it defines no global function update or draw\n" +
		"    hint: a script is run with minebus script, a bot with minebus bot, and a test with minebus test")
}

func (g *game) beginFrame() {
	g.lua.NewFrame()
	g.lua.Renew()
}

// call calls one of the game's global functions, if it has one of that name.
func (g *game) call(name string) (returned lua.LValue, exists bool, err error) {
	function := g.lua.L.G.Global.RawGetString(name)
	if function == lua.LNil {
		return lua.LNil, false, nil
	}
	if function.Type() != lua.LTFunction {
		return lua.LNil, true, fmt.Errorf("%s: the console calls the global %s, so it must be a function, not %s; make your variable local", g.file, name, plain.Describe(function))
	}
	values, err := g.lua.Call(function)
	if len(values) == 0 {
		return lua.LNil, true, err
	}
	return values[0], true, nil
}

func (g *game) result() (_ games.Standing, exists bool, err error) {
	value, exists, err := g.call("result")
	if !exists || err != nil {
		return games.Standing{}, exists, err
	}
	standing, err := plain.Standing(value)
	return standing, true, g.blame("result", err)
}

// blame puts the place of a global function before an error, if there is one.
func (g *game) blame(name string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", lua51.Place(g.lua.L.G.Global.RawGetString(name), g.file), err)
}

// Inspect lends out the game's state, with a frame's budget. Whatever is changed
// meanwhile is undone, in the heap and in the devices. Before the first frame, the
// state is as the top level leaves it.
func (d *Device) Inspect(look func(*lua51.State)) {
	_ = d.aside(func(g *game) { look(g.lua) }) // the first frame reports an error of the top level
}

func (d *Device) aside(look func(*game)) (err error) {
	d.machine.Aside(func() {
		if d.game == nil {
			_, err = d.boot()
		}
		d.game.beginFrame()
		look(d.game)
	})
	return err
}

// Observe returns a plain copy of what the game's observe returns, or an empty
// table if it has none. Whatever observe changes is undone.
func (d *Device) Observe() (seen lua.LValue, err error) {
	bootFailure := d.aside(func(g *game) { seen, err = g.ask("observe") })
	return seen, cmp.Or(bootFailure, err)
}

// ask returns a plain copy of what a global function returns, or an empty table if there is none.
func (g *game) ask(name string) (lua.LValue, error) {
	value, exists, err := g.call(name)
	if !exists || err != nil {
		return g.lua.L.NewTable(), err
	}
	copied, err := plain.Copy(g.lua.L, value)
	if err != nil {
		return lua.LNil, g.blame(name, fmt.Errorf("what %s returns %w", name, err))
	}
	return copied, nil
}
