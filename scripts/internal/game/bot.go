package game

import (
	"errors"
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/host"
)

// LuaBot is the Player that runs the Script of its options, afresh for each game.
type LuaBot struct{}

// Play calls the bot's function play.
func (LuaBot) Play(g Game, options host.Options) error {
	h, argument := g.ForLua()
	h.SetGlobals(options.Globals)
	if err := h.RunScript(); err != nil {
		return err
	}
	function := h.Lua.Global("play")
	if function.Type() != lua.LTFunction {
		return fmt.Errorf("%s: a bot must define a global function play(%s)", options.Script.Name(), host.ClassOf(argument).Name())
	}
	if _, err := h.Lua.Call(function, argument); err != nil && !errors.Is(err, ErrOver) {
		return err
	}
	return nil
}

// Close has nothing to release.
func (LuaBot) Close() {}
