package launch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/adrg/xdg"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/core/text"
)

// CartridgeFolder is where a person keeps the cartridges that the menu always shows.
func CartridgeFolder() string { return filepath.Join(xdg.DataHome, "minebus", "cartridges") }

// A Title is a game that can be started.
type Title struct {
	Name, About string
	Program     string // a built-in's name, or a path
	Bot         string // likewise for one that plays it, or ""
}

// Summary returns the first sentence of the comment that a built-in begins with,
// or what it says it is about if that is a directive.
func Summary(content string) string {
	first, _, _ := strings.Cut(content, "\n")
	if _, about, found := strings.Cut(content, source.DirectivePrefix+" about "); found && strings.Contains(first, source.DirectivePrefix) {
		first, _, _ = strings.Cut(about, "\n")
	}
	first, _, _ = strings.Cut(strings.TrimLeft(first, "#- "), ". ")
	return strings.TrimRight(first, ".:")
}

// BuiltInTitles returns the default program, and the built-ins that have a title or name a referee.
func (c *Collection) BuiltInTitles() (titles []Title) {
	for _, name := range c.catalogue.BuiltIns(load.ProgramKind) {
		file, _ := c.catalogue.BuiltIn(load.ProgramKind, name)
		content, _ := file.ReadText(source.MaxSourceBytes)
		said := map[string]string{}
		for comment := range source.Comments(core.Source{Name: file.Path, Text: content}) {
			said[comment.Word] = comment.Rest
		}
		title := Title{Name: cmp.Or(said["title"], strings.ToUpper(name[:1])+name[1:]), About: cmp.Or(said["about"], Summary(content)), Program: name}
		if _, found := c.catalogue.BuiltIn(load.BotKind, name); found {
			title.Bot = name
		}
		if name == c.catalogue.DefaultProgram {
			title.Bot = c.catalogue.DefaultBot
			titles = slices.Insert(titles, 0, title)
		} else if said[load.RefereeKind] != "" || said["title"] != "" {
			titles = append(titles, title)
		}
	}
	return titles
}

// CartridgeTitles returns those in the working folder and in CartridgeFolder.
func (c *Collection) CartridgeTitles() (titles []Title) {
	folders := []string{".", CartridgeFolder()}
	if here, _ := filepath.Abs("."); here == CartridgeFolder() {
		folders = folders[:1]
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // a folder that is missing has none
		for _, entry := range entries {
			path := filepath.Join(folder, entry.Name())
			if strings.HasPrefix(entry.Name(), ".") || !source.IsTree(path) {
				continue
			}
			if title, listed := c.cartridgeTitle(c.catalogue.ExplicitPath(path)); listed {
				titles = append(titles, title)
			}
		}
	}
	return disambiguate(titles)
}

// cartridgeTitle leaves out a cartridge that is very large, or whose main file is in doubt or lies deep.
func (c *Collection) cartridgeTitle(path string) (_ Title, listed bool) {
	cartridge, err := c.catalogue.OpenCartridge(path, "", source.QuickSearch)
	if cartridge != nil {
		defer cartridge.Close()
	}
	if err != nil {
		return Title{}, false
	}
	plan, err := cartridge.Plan("")
	if err != nil {
		return Title{}, false
	}
	name, titled := plan.Main.Directive("title")
	about, _ := plan.Main.Directive("about")
	title := Title{Name: text.Safe(cmp.Or(name, cartridge.Name())), About: text.Safe(cmp.Or(about, path)), Program: path}
	if bot, named := plan.Main.Directive(load.BotKind); named {
		if file, err := c.catalogue.FindBeside(plan.Main.File, load.BotKind, bot); err == nil && file.BuiltIn() {
			title.Bot = bot
		} else if err == nil {
			title.Bot, _ = filepath.Abs(file.Path) // so that it cannot be taken for "exec:"
		}
	}
	return title, cartridge.NearTop(plan.Main) || titled && cartridge.IsZip()
}

// disambiguate adds its file's name to each title that another has too, as a copy's does.
func disambiguate(titles []Title) []Title {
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
func (c *Collection) Bests() map[string]string {
	rows, _ := library.History().Rows() // the statistics report that
	bests := map[string]string{}
	for _, row := range slices.Backward(rows) {
		switch best := row.Describe(row.Best); {
		case row.Best == nil:
		case row.Mode == games.ScoreMode:
			bests[cmp.Or(row.Cartridge, row.Program)] = best
		default:
			bests[row.Program] = best + " s\t" + cmp.Or(c.catalogue.BoardNames[row.Board], row.Board) + ", " + row.Mode
		}
	}
	return bests
}

// Statistics returns the table of the person's games, and the best games by their lines in it.
func (*Collection) Statistics(look core.Look) (lines []string, best map[int]library.Game, err error) {
	return library.Statistics(library.History(), look)
}

// Play runs a title until the person leaves it.
func (c *Collection) Play(title Title) error {
	loaded, err := c.catalogue.Load(load.Options{Programs: []string{title.Program}, ForPerson: true})
	if err != nil {
		return err
	}
	return c.launch(func(l *Launcher) error {
		fmt.Fprint(l.Recorder.Messages, loaded.Warnings)
		_, err := l.Play(loaded)
		return err
	})
}

// WatchBot is Play by the title's bot.
func (c *Collection) WatchBot(title Title) error {
	return c.catalogue.WatchBot(c.catalogue, title.Bot, title.Program, c.preferences)
}
