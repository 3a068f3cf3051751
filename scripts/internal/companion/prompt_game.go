package companion

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// This file lets the prompt look into a game that is written in Lua.

// A luaGame is a processor that lends out its state, and then undoes any change.
type luaGame interface {
	Inspect(look func(*lua51.State))
}

// inGame calls look with the game's state, if a chunk names a variable that the
// game has and the prompt has not. The locals of the game's files count as its globals.
func (c *Companion) inGame(chunk *lua51.Chunk, look func(*lua51.State)) (named bool) {
	names := slices.DeleteFunc(chunk.Globals(), func(name string) bool { return c.host.Lua.Global(name) != lua.LNil })
	if len(names) == 0 {
		return false
	}
	c.inspectGame(func(game *lua51.State) {
		if named = slices.ContainsFunc(names, func(name string) bool { return game.Global(name) != lua.LNil }); named {
			look(game)
		}
	})
	return named
}

// inspectGame calls look if the program is a game in Lua.
func (c *Companion) inspectGame(look func(*lua51.State)) {
	if game, ok := c.host.Machine().Processor().(luaGame); ok {
		game.Inspect(func(state *lua51.State) {
			exposeLocals(state.L.G.Global)
			look(state)
		})
	}
}

// exposeLocals makes globals of the local variables that the global functions use,
// directly or through other local functions. Of two with one name, the nearer wins.
func exposeLocals(globals *lua.LTable) {
	byName := map[string]lua.LValue{}
	globals.ForEach(func(name, value lua.LValue) { byName[name.String()] = value })
	var queue []lua.LValue
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		queue = append(queue, byName[name])
	}
	for seen := map[*lua.LFunction]bool{}; len(queue) > 0; queue = queue[1:] {
		function, ok := queue[0].(*lua.LFunction)
		if !ok || function.IsG || seen[function] {
			continue
		}
		seen[function] = true
		for i, name := range function.Proto.DbgUpvalues {
			value := function.Upvalues[i].Value()
			if queue = append(queue, value); globals.RawGetString(name) == lua.LNil {
				globals.RawSetString(name, value)
			}
		}
	}
}

// evaluateInGame is evaluate for an input that names a variable of the game.
func (c *Companion) evaluateInGame(chunk *lua51.Chunk) (answer string, named bool, err error) {
	named = c.inGame(chunk, func(game *lua51.State) {
		game.L.G.Global.RawSetString("print", game.L.NewFunction(func(l *lua.LState) int {
			words := make([]string, l.GetTop())
			for i := range words {
				words[i] = lua51.ToString(l, l.Get(i+1))
			}
			c.group.printForPrompt(strings.Join(words, "\t"))
			return 0
		}))
		answer, err = c.runAndPrint(game, chunk)
	})
	if !named {
		return "", false, nil
	}
	c.group.session.Assisted("looked into the game")
	if answer == "" && err == nil && len(c.group.prompt.printed) == 0 {
		answer = "(undone: the prompt cannot change the game)"
	}
	return answer, true, err
}
