package tournament

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"minebus/core/load"
	"minebus/core/source"
)

// chooseCartridge makes the cartridge that the bots lie in the program, if there is one.
func (t *tournament) chooseCartridge() error {
	chosen := ""
	for _, name := range t.names {
		path, _, err := splitOptions(name, t.botExists)
		if err != nil || strings.HasPrefix(name, execPrefix) || filepath.Ext(path) == "" {
			continue
		}
		cartridge := t.cartridgeAround(path)
		if cartridge == "" {
			continue
		}
		if chosen != "" && absolute(chosen) != absolute(cartridge) {
			return fmt.Errorf("the bots lie in different cartridges, %s and %s; choose one with --program", chosen, cartridge)
		}
		chosen, t.program = cartridge, t.catalogue.ExplicitPath(cartridge)
	}
	return nil
}

// cartridgeAround returns the zip that has a bot, or the folder that has it at its top or in bots, or "".
// Any folder with a source in it could be run, so it counts only if it is a game for bots: one
// that is written in Lua, or whose main file names a referee.
func (t *tournament) cartridgeAround(bot string) string {
	folder := filepath.Dir(bot)
	if filepath.Base(absolute(folder)) == "bots" {
		folder = filepath.Join(folder, "..")
	}
	for outer := folder; outer != filepath.Dir(outer); outer = filepath.Dir(outer) {
		if info, err := os.Stat(outer); err == nil && info.Mode().IsRegular() {
			folder = outer // the path leads into a zip
		}
	}
	if folder == "." || folder == ".." {
		folder = absolute(folder) // so that the report has its name
	}
	cartridge, err := t.catalogue.OpenCartridge(folder, "", source.QuickSearch)
	if cartridge != nil {
		defer cartridge.Close()
	}
	if err != nil {
		return ""
	}
	plan, err := cartridge.Plan("")
	if err != nil || !cartridge.NearTop(plan.Main) || absolute(plan.Main.Path) == absolute(bot) {
		return ""
	}
	if inWrapper := !cartridge.IsZip() && absolute(cartridge.Top()) != absolute(folder); inWrapper {
		return ""
	}
	if _, refereed := plan.Main.Directive(load.RefereeKind); refereed || filepath.Ext(plan.Main.Path) == ".lua" {
		return folder
	}
	return ""
}

func absolute(path string) string {
	whole, _ := filepath.Abs(path) // without a working folder no bot can be read
	return whole
}
