package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"
)

// A Browser is a front end that can show the Library. Its Show must work while
// something else of its own is on show, and return to that.
type Browser interface {
	// Browse starts with a filter, and returns when the person quits.
	Browse(filter string) error
}

func browseCommand(c *Catalogue) *cobra.Command {
	return &cobra.Command{
		Use:   "browse [WORD...]",
		Short: "Find a game that you played, and watch, resume or export it",
		Example: `  minebus browse
  minebus browse expert won`,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE:              func(_ *cobra.Command, words []string) error { return c.browse(strings.Join(words, " ")) },
	}
}

// addBrowseFlag makes a command browse when it is given --browse.
func (c *Catalogue) addBrowseFlag(command *cobra.Command) *cobra.Command {
	wanted, run := command.Flags().Bool("browse", false, "choose among all games, as minebus browse does"), command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		switch {
		case !*wanted:
			return run(command, args)
		case len(args) > 0 || command.Flags().NFlag() > 1:
			return errors.New("--browse takes no file and no other flag")
		}
		return c.browse("")
	}
	return command
}

func (c *Catalogue) browse(filter string) error {
	browser, ok := c.Frontend.(Browser)
	switch {
	case !ok:
		return errors.New("this console was built without a browser; minebus list games prints the games")
	case c.CheckFrontend() != nil:
		return errors.New("browsing needs a terminal; without one, use: minebus list games")
	}
	return browser.Browse(filter)
}
