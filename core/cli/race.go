package cli

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/library"
	"minebus/core/source"
	"minebus/core/text"
)

// raceBest stands for a file. One of that name is written ./best.
const raceBest = "best"

func raceCommand(c *Catalogue) *cobra.Command {
	command := &cobra.Command{
		Use:   "race FILE | best [PROGRAM]",
		Short: "Play a recorded game against its ghost",
		Example: `  minebus race best
  minebus race best --board expert
  minebus race best snake
  minebus race friend.jsonl
  minebus race latest --game 2
  minebus race record.avf`,
		Args: Needs("a recording, or best"),
	}
	launcher := AddLaunchFlags(c, command)
	game := command.Flags().Int("game", 0, "race game `N` of the recording, from 1 (default the last that was finished)")
	board := command.Flags().String("board", "", "with best, the `BOARD`, such as expert or 30x16/99 (default the last that was played)")
	CompleteFlag(command, "board", slices.Sorted(maps.Values(c.BoardNames)), cobra.ShellCompDirectiveNoFileComp)
	command.RunE = func(_ *cobra.Command, args []string) error {
		if err := checkRaceArguments(command, args, *game); err != nil {
			return err
		}
		name, number := args[0], *game
		if name == raceBest {
			best, err := bestGame(c, append(args, c.DefaultProgram)[1], *board)
			if err != nil {
				return err
			}
			name, number = best.Recording, best.Number
		}
		recording, err := c.LoadRecording(name, "")
		if err != nil {
			return err
		}
		if err := GuardScripts(recording.Config); err != nil {
			return err
		}
		report, err := launcher.Race(recording, number)
		fmt.Fprint(command.OutOrStdout(), report)
		return err
	}
	return command
}

func checkRaceArguments(command *cobra.Command, args []string, game int) error {
	best, flags := args[0] == raceBest, command.Flags()
	switch {
	case len(args) > 2 || len(args) == 2 && !best:
		return fmt.Errorf("race takes one recording, or best and a program\nUsage: %s", command.UseLine())
	case best && flags.Changed("game"):
		return errors.New("--game is for a recording: best names one game already")
	case !best && flags.Changed("board"):
		return errors.New("--board is for race best: a recording has its own board")
	case flags.Changed("game") && game < 1:
		return fmt.Errorf("--game: there is no game %d: games are counted from 1", game)
	}
	return nil
}

// bestGame returns the person's best with a program, on a board unless that is "".
// Of several boards and modes, it takes the one that was played last.
func bestGame(c *Catalogue, program, board string) (library.Game, error) {
	_, byLine, err := library.Statistics(library.History(), core.Look{})
	if err != nil {
		return library.Game{}, err
	}
	for _, line := range slices.Sorted(maps.Keys(byLine)) {
		game := byLine[line]
		onBoard := board == "" || board == game.Board || board == c.BoardNames[game.Board] || strings.HasPrefix(game.Board, board+"/")
		if onBoard && source.Stem(game.Program) == source.Stem(program) {
			return library.New(c.NewMachine).Find(game)
		}
	}
	if board != "" {
		program += " on " + board
	}
	return library.Game{}, fmt.Errorf("you have no best game of %s yet; minebus stats shows those that you have", text.Safe(program))
}
