package tournament

import (
	"strings"

	"minebus/core/load"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

// A competitor is one of the bots on the command line.
type competitor struct {
	name    string            // as it was written
	options map[string]string // what follows the colon
	read    map[string]bool   // the options that it has read in this process
	script  *host.Script      // nil unless it is written in Lua
	player  game.Player
	store   *store.Store // nil unless it is written in Lua
	stem    string       // of the names of its kept games
}

// newCompetitor finds the bot that an argument names.
func (t *tournament) newCompetitor(name string) (*competitor, error) {
	if strings.HasPrefix(name, execPrefix) {
		return t.newExecCompetitor(name)
	}
	bot, values, err := splitOptions(name, t.botExists)
	if err != nil {
		return nil, err
	}
	file, err := t.catalogue.FindFor(t.program, load.BotKind, bot)
	if err != nil {
		return nil, err
	}
	script, err := host.Load(file)
	return &competitor{name: name, options: values, script: script, player: &game.LuaBot{}, read: map[string]bool{}}, err
}

// stats returns the numbers that the bot returned from its last game.
func (c *competitor) stats() map[string]float64 {
	if bot, inLua := c.player.(*game.LuaBot); inLua {
		return bot.Stats
	}
	return nil
}

func (t *tournament) closePlayers() {
	for _, bot := range t.bots {
		bot.player.Close()
	}
}
