package game

import (
	"errors"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// LuaBot is the Player that runs the Script of its options, afresh for each game.
type LuaBot struct {
	// Stats are the numbers, by name, that play returned in the last game.
	Stats map[string]float64
}

// Play calls the bot's function play.
func (b *LuaBot) Play(g Game, options host.Options) error {
	b.Stats = nil
	h, argument := g.ForLua()
	h.SetGlobals(options.Globals)
	if err := h.RunScript(); err != nil {
		return err
	}
	function := h.Lua.Global("play")
	if function.Type() != lua.LTFunction {
		return fmt.Errorf("%s: a bot must define a global function play(%s)", options.Script.Name(), host.ClassOf(argument).Name())
	}
	returned, err := h.Lua.Call(function, argument)
	if errors.Is(err, ErrOver) {
		return nil
	}
	if err == nil && len(returned) > 0 {
		b.Stats, err = readStats(returned[0])
	}
	return err
}

// readStats takes the fields of a table that are finite numbers, and booleans as 1 and 0.
func readStats(returned lua.LValue) (map[string]float64, error) {
	const mostStats, longestName = 100, 100
	table, ok := returned.(*lua.LTable)
	if !ok {
		return nil, nil
	}
	stats := map[string]float64{}
	for key, value := range lua51.Pairs(table) {
		switch value {
		case lua.LTrue:
			value = lua.LNumber(1)
		case lua.LFalse:
			value = lua.LNumber(0)
		}
		name, isName := key.(lua.LString)
		number, isNumber := value.(lua.LNumber)
		if !isName || !isNumber || math.IsNaN(float64(number)) || math.IsInf(float64(number), 0) {
			continue
		}
		if stats[string(name)] = float64(number); len(stats) > mostStats || len(name) > longestName {
			return nil, fmt.Errorf("what play returns is past the limit of %d numbers, with names of up to %d bytes", mostStats, longestName)
		}
	}
	return stats, nil
}

// Close has nothing to release.
func (*LuaBot) Close() {}
