package tournament

import (
	"strings"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// An entrant is one of the bots on the command line.
type entrant struct {
	name    string            // as it was written
	options map[string]string // what follows the colon
	script  *host.Script      // nil unless it is written in Lua
	player  game.Player
}

// newEntrant finds the bot that an argument names.
func (t *tournament) newEntrant(name string) (*entrant, error) {
	if strings.HasPrefix(name, execPrefix) {
		return t.newExecEntrant(name)
	}
	file, err := t.catalogue.Find(Kind, name)
	if err != nil {
		return nil, err
	}
	script, err := host.Load(file)
	return &entrant{name: name, script: script, player: game.LuaBot{}}, err
}

func (t *tournament) closePlayers() {
	for _, bot := range t.bots {
		bot.player.Close()
	}
}
