package bindings

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A luaGame is the processor that runs a game written in Lua.
type luaGame interface {
	core.Summarizer
	Observe() (lua.LValue, error)
	Actions() (lua.LValue, error)
}

// luaGameClass gives scripts and referees what a game's functions observe, actions and result return.
func luaGameClass(h *host.Host, device core.Device, methods map[string]lua.LGFunction) *host.Class {
	game, ok := device.(luaGame)
	if !ok {
		return nil
	}
	for name, ask := range map[string]func() (lua.LValue, error){"observe": game.Observe, "actions": game.Actions} {
		methods[name] = func(l *lua.LState) int {
			answer, err := ask()
			if err != nil {
				h.Check(l, host.Fault{Err: err})
			}
			return lua51.Push(l, answer)
		}
	}
	methods["result"] = func(l *lua.LState) int {
		summary, reported := game.Summary(false)
		result := l.CreateTable(0, 3)
		result.RawSetString("over", lua.LBool(reported && summary.Result != core.Playing))
		result.RawSetString("won", lua.LBool(summary.Result == core.Won))
		if summary.Score != nil {
			result.RawSetString("score", lua.LNumber(*summary.Score))
		}
		return lua51.Push(l, result)
	}
	return host.NewClass(h.Lua.L, device.Name(), h.Methods(methods))
}
