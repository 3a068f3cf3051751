package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core/launch"
	"minebus/core/load"
)

// A Browser is a front end with a menu of games and a list of those that were played.
// Both return when the person quits.
type Browser interface {
	Menu(load.Preferences) error
	Browse(filter string, p load.Preferences) error
}

func menuCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:               "menu",
		Short:             "Choose among the built-in games and your cartridges",
		Long:              "Choose among the built-in games, and the cartridges in the working folder and in\n" + launch.CartridgeFolder(),
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var p load.Preferences
	addMuteFlag(command, &p.Mute)
	command.RunE = func(*cobra.Command, []string) error {
		browser, err := guardedBrowser(c, "the menu needs a terminal; without one, use: minebus list programs")
		if err != nil {
			return err
		}
		return browser.Menu(p)
	}
	return command
}

func browseCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "browse [WORD...]",
		Short: "Find a game that you played, and watch, resume or export it",
		Example: `  minebus browse
  minebus browse expert won`,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	var p load.Preferences
	addMuteFlag(command, &p.Mute)
	command.RunE = func(_ *cobra.Command, words []string) error { return browse(c, strings.Join(words, " "), p) }
	return command
}

func browse(c *Catalogue, filter string, p load.Preferences) error {
	browser, err := guardedBrowser(c, "browsing needs a terminal; without one, use: minebus list games")
	if err != nil {
		return err
	}
	return browser.Browse(filter, p)
}

// guardedBrowser guards the whole command, since any game that it opens may run scripts.
func guardedBrowser(c *Catalogue, refusal string) (Browser, error) {
	browser, ok := c.Frontend.(Browser)
	if !ok || c.Frontend.Check() != nil {
		return nil, errors.New(refusal)
	}
	return browser, Guard(ScriptLimits)
}
