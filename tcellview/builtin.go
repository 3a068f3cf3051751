package tcellview

import (
	"slices"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/tcellview/internal/term"
)

// playerCommands need no Alt in a built-in game, since none of those uses their keys.
var playerCommands = []string{"hold_rewind", "clip", "watch", "review", "share"}

// isBuiltIn reports whether a program is one of the binary's own, and not a file of the same name.
func isBuiltIn(c *load.Catalogue, program *core.Program) bool {
	if c == nil || len(program.Sources) == 0 {
		return false
	}
	file, found := c.BuiltIn(load.ProgramKind, source.Stem(program.Name))
	if !found {
		return false
	}
	own := program.Sources[0].Text
	text, err := file.ReadText(int64(len(own)))
	return err == nil && text == own
}

// playerKey binds a key to one of the playerCommands, in a built-in game.
func (v *view) playerKey(key *tcell.EventKey) binding {
	if !v.builtIn {
		return nil
	}
	others := func(c command) bool { return !slices.Contains(playerCommands, c.name) }
	return v.find(slices.DeleteFunc(slices.Clone(v.commands), others), term.BindingName(key))
}
