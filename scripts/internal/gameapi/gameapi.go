// Package gameapi gives a Lua game the globals screen, pad, image and asset.
//
// All that it hands to Lua is userdata that Lua cannot change, so snapshots of
// the heap need not look inside. The devices keep their own state.
package gameapi

import (
	"fmt"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/lua51/patch"
)

// pixelsPerStep is the drawing that counts as one Lua step.
const pixelsPerStep = 8

type api struct {
	state  *lua51.State
	screen *screen.Device
	pad    *pad.Device
	read   func(name string) ([]byte, error)

	imageMetatable *lua.LTable
	decoded        map[string]*screen.Image // by file name
	decodedPixels  int
}

// Install sets the globals. The machine must already have its screen and its pad.
// Read returns a file of the cartridge, the same each time, and its errors name the file.
func Install(state *lua51.State, m *core.Machine, read func(name string) ([]byte, error)) error {
	a := &api{state: state, read: read, decoded: map[string]*screen.Image{}}
	a.screen, a.pad = core.DeviceOf[*screen.Device](m), core.DeviceOf[*pad.Device](m)
	if a.screen == nil || a.pad == nil {
		return fmt.Errorf("a Lua game needs the built-in devices %s and %s", screen.Name, pad.Name)
	}
	l := state.L
	width, height := a.screen.Size()
	a.imageMetatable = newMetatable(l, "image", l.NewFunction(imageField))
	l.SetGlobal("screen", a.newObject("screen", a.screenMethods(), map[string]int{"width": width, "height": height}))
	l.SetGlobal("pad", a.newObject("pad", a.padMethods(), nil))
	l.SetGlobal("image", l.NewFunction(a.image))
	l.SetGlobal("asset", l.NewFunction(a.asset))
	return nil
}

// newObject returns userdata with methods and constant fields.
func (a *api) newObject(name string, methods map[string]lua.LGFunction, fields map[string]int) *lua.LUserData {
	l := a.state.L
	object, members := l.NewUserData(), l.NewTable()
	names := slices.Sorted(maps.Keys(methods))
	for _, key := range names {
		method := methods[key]
		members.RawSetString(key, l.NewFunction(func(l *lua.LState) int {
			if self, _ := l.Get(1).(*lua.LUserData); self != object {
				l.RaiseError("call it with a colon: %s:%s(...)", name, key)
			}
			results := method(l)
			charge(l, a.screen.TakeWork())
			return results
		}))
	}
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		members.RawSetString(key, lua.LNumber(fields[key]))
		names = append(names, key)
	}
	members.Metatable = newMetatable(l, name, l.NewFunction(func(l *lua.LState) int { return noMember(l, name, names) }))
	object.Metatable = newMetatable(l, name, members)
	return object
}

// newMetatable returns a metatable that Lua cannot reach, for a value that it cannot change.
func newMetatable(l *lua.LState, name string, index lua.LValue) *lua.LTable {
	metatable := l.NewTable()
	metatable.RawSetString("__index", index)
	metatable.RawSetString("__metatable", lua.LString(name))
	metatable.RawSetString("__newindex", l.NewFunction(func(l *lua.LState) int {
		l.RaiseError("%s.%s cannot be set", name, lua51.ToString(l, l.Get(2)))
		return 0
	}))
	return metatable
}

// noMember ends an __index that was asked for a key that its object does not have.
// Libraries probe values for fields, so only a likely misspelling is an error.
func noMember(l *lua.LState, object string, members []string) int {
	if key, ok := l.Get(2).(lua.LString); ok {
		if meant := text.Nearest(string(key), members); meant != "" {
			l.RaiseError("%s has no %q; did you mean %s?", object, string(key), meant)
		}
	}
	return 0
}

// charge counts work on pixels as Lua steps, so that an endless loop that draws
// meets its limit as soon as any other.
func charge(l *lua.LState, pixels int) { patch.MeterOf(l).Fuel -= int64(pixels / pixelsPerStep) }

// badArgument raises the error for an argument that is not what was wanted.
func badArgument(l *lua.LState, n int, name, wanted string) {
	l.RaiseError("%s must be %s, not %s", name, wanted, describe(l.Get(n)))
}

func describe(value lua.LValue) string {
	switch value.Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber:
		return value.String()
	case lua.LTString:
		return fmt.Sprintf("%.40q", value.String())
	default:
		return "a " + value.Type().String()
	}
}

func numberArg(l *lua.LState, n int, name string) float64 {
	number, ok := l.Get(n).(lua.LNumber)
	if !ok {
		badArgument(l, n, name, "a number")
	}
	return float64(number)
}

// optionsArg returns a table that may have only some keys.
func optionsArg(l *lua.LState, n int, keys ...string) *lua.LTable {
	options, ok := l.Get(n).(*lua.LTable)
	if !ok {
		badArgument(l, n, "the options", "a table")
	}
	for key, _ := lua51.Next(options, lua.LNil); key != lua.LNil; key, _ = lua51.Next(options, key) {
		if name, _ := key.(lua.LString); !slices.Contains(keys, string(name)) {
			l.RaiseError("there is no option %s%s", describe(key), text.Hint(string(name), keys))
		}
	}
	return options
}

func isSet(options *lua.LTable, key string) bool { return lua.LVAsBool(options.RawGetString(key)) }
