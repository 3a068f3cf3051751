package tournament

import (
	"fmt"
	"strings"

	"minebus/core/text"
	"minebus/scripts/internal/wire"
)

// execPrefix marks a bot that is a command. Nothing else starts another program.
const execPrefix = "exec:"

func (t *tournament) newExecCompetitor(name string) (*competitor, error) {
	player, err := wire.NewPlayer(strings.TrimPrefix(name, execPrefix), t.args)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return &competitor{name: name, player: player}, nil
}

var folderOrPunctuation = text.Pattern(`[^\s:]*[/\\]|[^\w=]`)

// commandStem makes a short file name of a command: exec-python3-bot-py.
func commandStem(name string) string {
	const longest = 60
	stem := strings.Join(strings.Fields(folderOrPunctuation().ReplaceAllString(name, " ")), "-")
	return stem[:min(len(stem), longest)]
}
