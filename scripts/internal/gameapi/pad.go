package gameapi

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/devices/pad"
	"minebus/scripts/internal/lua51"
)

func (a *api) padMethods() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"held":    func(l *lua.LState) int { return lua51.Push(l, lua.LBool(a.pad.Held(a.buttonArg(l)))) },
		"pressed": func(l *lua.LState) int { return lua51.Push(l, lua.LBool(a.pad.Pressed(a.buttonArg(l)))) },
		"mouse": func(l *lua.LState) int {
			x, y, buttons, inside := a.pad.Mouse()
			if !inside {
				return lua51.Push(l, lua.LNil)
			}
			return lua51.Push(l, lua.LNumber(x), lua.LNumber(y), lua.LNumber(buttons))
		},
	}
}

func (a *api) buttonArg(l *lua.LState) pad.Button {
	name, ok := l.Get(2).(lua.LString)
	if !ok {
		badArgument(l, 2, "the button", `a name such as "left" or "a"`)
	}
	button, err := pad.ParseButton(string(name))
	if err != nil {
		a.state.Raise(l, err)
	}
	return button
}
