package luacpu

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/devices/pad"
)

// Actions returns a plain copy of what the game's function actions returns. Without
// one, they are a frame's wait and a press of each button that the game's controls name.
func (d *Device) Actions() (list lua.LValue, err error) {
	if d.game != nil && !d.game.listsActions() { // spares a snapshot
		return d.game.padActions(), nil
	}
	bootFailure := d.aside(func(g *game) {
		if g.listsActions() {
			list, err = g.ask("actions")
		} else {
			list = g.padActions()
		}
	})
	return list, cmp.Or(bootFailure, err)
}

// listsActions leaves a game free to have a variable of that name.
func (g *game) listsActions() bool {
	return g.lua.L.G.Global.RawGetString("actions").Type() == lua.LTFunction
}

func (g *game) padActions() lua.LValue {
	list := g.lua.L.NewTable()
	add := func(words ...string) {
		action := g.lua.L.CreateTable(len(words), 0)
		for _, word := range words {
			action.Append(lua.LString(word))
		}
		list.Append(action)
	}
	add("wait")
	for _, button := range g.buttons {
		add("press", button)
	}
	return list
}

// buttonsOf returns the buttons that have a label, or all if none has.
func buttonsOf(config core.Config) []string {
	all := []string{"left", "right", "up", "down", "a", "b", "start"}
	for _, spec := range config.Devices {
		labelled := slices.DeleteFunc(slices.Clone(all), func(name string) bool { return spec.Options[name] == "" })
		if spec.Name == pad.Name && len(labelled) > 0 {
			return labelled
		}
	}
	return all
}
