package cli

import (
	"cmp"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/comments"
	"minebus/core/internal/history"
	"minebus/core/library"
	"minebus/core/session"
)

// A Launcher is a front end with a menu of the Library's Titles.
type Launcher interface {
	// Launch returns when the person quits.
	Launch() error
}

func menuCommand(c *Catalogue) *cobra.Command {
	return &cobra.Command{
		Use:               "menu",
		Short:             "Choose among the built-in games and your cartridges",
		Long:              "Choose among the built-in games, and the cartridges in the working folder and in\n" + cartridgeFolder(),
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(*cobra.Command, []string) error {
			launcher, ok := c.Frontend.(Launcher)
			if !ok || c.CheckFrontend() != nil {
				return errors.New("the menu needs a terminal; without one, use: minebus list programs")
			}
			return launcher.Launch()
		},
	}
}

// cartridgeFolder is where a person keeps the cartridges that the menu always shows.
func cartridgeFolder() string { return filepath.Join(xdg.DataHome, "minebus", "cartridges") }

// A Title is a game that can be started.
type Title struct {
	Name, About string
	Program     string // as a command line has it
	Bot         string // one that plays it, or ""
}

// BuiltInTitles returns the default program, and the built-ins that name a referee.
func (l Library) BuiltInTitles() (titles []Title) {
	c := l.catalogue
	for _, name := range c.BuiltIns(ProgramKind) {
		file, _ := c.BuiltIn(ProgramKind, name)
		source, _ := file.ReadText(maxDeviceSource)
		said := map[string]string{}
		for comment := range comments.All(core.Source{Text: source}) {
			said[comment.Word] = comment.Rest
		}
		title := Title{Name: cmp.Or(said["title"], strings.ToUpper(name[:1])+name[1:]), About: cmp.Or(said["about"], about(source)), Program: name}
		if _, found := c.BuiltIn(botKind, name); found {
			title.Bot = name
		}
		if name == c.DefaultProgram {
			title.Bot = c.DefaultBot
			titles = slices.Insert(titles, 0, title)
		} else if said[RefereeKind] != "" {
			titles = append(titles, title)
		}
	}
	return titles
}

// CartridgeTitles returns those in the working folder and in cartridgeFolder.
// Any goroutine may call it.
func (l Library) CartridgeTitles() (titles []Title) {
	folders := []string{".", cartridgeFolder()}
	if here, _ := filepath.Abs("."); here == cartridgeFolder() {
		folders = folders[:1]
	}
	for _, folder := range folders {
		for _, found := range l.catalogue.cartridgesIn(folder) {
			titles = append(titles, Title{Name: found.Title, About: cmp.Or(found.About, found.Path), Program: found.Path, Bot: found.Bot})
		}
	}
	return toldApart(titles)
}

// toldApart adds its file's name to each title that another has too, as a copy's does.
func toldApart(titles []Title) []Title {
	uses := map[string]int{}
	for _, title := range titles {
		uses[title.Name]++
	}
	for i, title := range titles {
		if file := filepath.Base(title.Program); uses[title.Name] > 1 && file != title.Name {
			titles[i].Name += " (" + file + ")"
		}
	}
	return titles
}

// Bests returns for each program its best score or time, with the board that was played last.
// A cartridge's score goes by its whole path.
func (l Library) Bests() map[string]string {
	games, _ := library.History().Games() // the statistics report that
	bests := map[string]string{}
	for _, row := range slices.Backward(history.Rows(games)) {
		switch best := row.Describe(row.Best); {
		case row.Best == nil:
		case row.Mode == history.ScoreMode:
			bests[cmp.Or(row.Cartridge, row.Program)] = best
		default:
			bests[row.Program] = best + " s\t" + cmp.Or(l.catalogue.BoardNames[row.Board], row.Board) + ", " + row.Mode
		}
	}
	return bests
}

// Statistics returns the table of the person's games, and the best games by their lines in it.
func (Library) Statistics(look core.Look) (lines []string, best map[int]session.StoredGame, err error) {
	return session.StatisticsOf(library.History(), look)
}

// Last returns the game that a person played last. Any goroutine may call it.
func (l Library) Last() (game library.Game, found bool) { return l.stored().Last() }

// Play runs a title until the person leaves it, like Watch.
func (l Library) Play(title Title, lend func(*exec.Cmd) error) error {
	return l.open(lend, "play", title.Program)
}

// WatchBot is Play by the title's bot.
func (l Library) WatchBot(title Title, lend func(*exec.Cmd) error) error {
	return l.open(lend, "bot", title.Bot, "--program", title.Program, "--show")
}

// Output runs a command line in another process, and returns what it prints.
// Any goroutine may call it.
func (Library) Output(ctx context.Context, args ...string) (output []byte, err error) {
	err = runProcess(ctx, func(process *exec.Cmd) (err error) {
		output, err = process.Output()
		return err
	}, args...)
	return output, err
}
