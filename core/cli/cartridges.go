package cli

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/comments"
	"minebus/core/internal/cartridge"
	"minebus/core/library"
	"minebus/core/text"
)

const botKind = "bot"

// A listedCartridge is a folder or a zip that holds a program.
type listedCartridge struct {
	// Path names it as a PROGRAM. Title and About are from its comments.
	Path, Title, About string
	// Bot is the one that a comment names, as a command line has it, or "".
	Bot string
}

// cartridgesIn lists the cartridges in a folder, by name. It leaves out those
// that are very large, or whose main file is in doubt or lies deep.
func (c *Catalogue) cartridgesIn(folder string) []listedCartridge {
	entries, _ := os.ReadDir(folder) // a folder that is missing has none
	var found []listedCartridge
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if strings.HasPrefix(entry.Name(), ".") || !cartridge.Is(path) {
			continue
		}
		if listed, ok := c.skimCartridge(c.unlikeBuiltIn(path)); ok {
			found = append(found, listed)
		}
	}
	return found
}

func (c *Catalogue) skimCartridge(path string) (_ listedCartridge, ok bool) {
	opened, err := cartridge.Skim(path)
	defer opened.Close() //nolint:staticcheck // a cartridge that fails may hold its zip open too
	if err != nil {
		return listedCartridge{}, false
	}
	plan, err := opened.Plan("")
	if err != nil {
		return listedCartridge{}, false
	}
	title, titled := plan.Main.Says("title")
	about, _ := plan.Main.Says("about")
	listed := listedCartridge{Path: path, Title: text.Safe(cmp.Or(title, opened.Name())), About: text.Safe(about)}
	if name, named := plan.Main.Says(botKind); named {
		listed.Bot = c.botBeside(File{Path: plan.Main.Path, cartridge: opened}, name)
	}
	return listed, opened.AtHand(plan.Main) || titled && opened.IsZip()
}

// botBeside returns a built-in's name or a whole path, which no command can take for a flag or for "exec:".
func (c *Catalogue) botBeside(main File, name string) string {
	file, err := c.fileBeside(main, botKind, name, nil)
	switch {
	case err != nil:
		return ""
	case file.BuiltIn():
		return name
	}
	whole, _ := filepath.Abs(file.Path)
	return whole
}

// FindFor is Find for a file that is used with a program. One that lies in the program's
// cartridge, even a zip, is read from there and reaches nothing outside it.
func (c *Catalogue) FindFor(program, kind, name string) (File, error) {
	if c.isCartridge(program) {
		opened, _ := cartridge.Open(program) // loading the program reports the error
		file, err := opened.Open(name)
		if err == nil {
			_ = file.Close() // nothing was written
			return File{Path: name, cartridge: opened}, nil
		}
		opened.Close()
		if opened.IsZip() && errors.Is(err, fs.ErrNotExist) {
			return File{}, fmt.Errorf("%s: the cartridge has no such file", name)
		}
	}
	return c.Find(kind, name)
}

// unlikeBuiltIn writes a folder's path so that it is taken for no built-in program and no flag.
func (c *Catalogue) unlikeBuiltIn(path string) string {
	if _, clashes := c.BuiltIn(ProgramKind, path); clashes || strings.HasPrefix(path, "-") {
		return "./" + path
	}
	return path
}

// isCartridge lets a built-in program go before a folder of its name.
func (c *Catalogue) isCartridge(name string) bool {
	_, builtIn := c.BuiltIn(ProgramKind, name)
	return !builtIn && cartridge.Is(name)
}

// openCartridge returns the main file. Even with an error, that tells which cartridge it was.
func openCartridge(name, main string) (File, cartridge.Plan, error) {
	opened, err := cartridge.Open(name)
	file, plan := File{cartridge: opened}, cartridge.Plan{}
	if err == nil {
		plan, err = opened.Plan(main)
	}
	if err != nil {
		return file, plan, &ExitError{StatusUsage, err}
	}
	file.Path = plan.Main.Path
	return file, plan, nil
}

// cartridgeSources is Sources for a cartridge. Its own files may be named too:
// one that comes before it is the main file.
func (f *AssemblyFlags) cartridgeSources(name string, names []string) (Sources, error) {
	sources, main := f.choices, f.main
	if names[0] != name {
		main = cmp.Or(main, names[0])
	}
	first, plan, err := openCartridge(name, main)
	f.first = first
	for _, other := range names {
		if _, inside := first.cartridge.Inner(other); !inside {
			return sources, fmt.Errorf("the cartridge %s cannot be joined with %s; its own arguments go after --", name, other)
		}
	}
	if err != nil {
		return sources, err
	}
	sources.Paths, sources.Open, f.mainNote = plan.Paths, first.Open, plan.Note
	if plan.StartsAtMain && !f.command.Flags().Changed("start") {
		sources.Start = "auto"
	}
	return sources, nil
}

// suggestFolder adds to the errors of a lone file that it assembles with its neighbours, if it does.
func (f *AssemblyFlags) suggestFolder(sources Sources, failure error) error {
	if len(sources.Paths) > 1 || f.first.InCartridge() || !cartridge.IsSource(f.first.Path) || f.first.BuiltIn() {
		return failure
	}
	folder := f.catalogue.unlikeBuiltIn(filepath.Dir(f.first.Path))
	opened, err := cartridge.Skim(folder)
	if err != nil {
		return failure
	}
	plan, err := opened.Plan(f.first.Path)
	if err != nil || len(plan.Paths) == 1 {
		return failure
	}
	sources.Paths, sources.Open, sources.Note = plan.Paths, File{cartridge: opened}.Open, nil
	if _, _, err := f.catalogue.Assemble(sources); err != nil {
		return failure
	}
	return fmt.Errorf("%w\nIt assembles with the other files of its folder: name the folder (%s) too", failure, folder)
}

// InCartridge reports whether the file is part of a cartridge.
func (f File) InCartridge() bool { return f.cartridge != nil }

// Confined reports whether the file came with a program, in its cartridge or named
// by one of its comments, and was not chosen by the person. Its Lua writes no files.
func (f File) Confined() bool { return f.cartridge != nil || f.within != "" }

// readMe returns the name and the lines of a cartridge's README, where many games list their settings.
func (f File) readMe() (name string, lines []string) {
	if f.cartridge == nil {
		return "", nil
	}
	for _, folder := range []string{filepath.Dir(f.Path), f.cartridge.Top()} {
		for _, entry := range f.entries(folder) {
			if slices.Contains([]string{"readme", "readme.md", "readme.txt"}, strings.ToLower(entry.Name())) {
				content, _ := f.sibling(filepath.Join(folder, entry.Name())).ReadText(1 << 20) // a guess can do without
				content, _ = text.Decode([]byte(content))
				return entry.Name(), strings.Split(content, "\n")
			}
		}
	}
	return "", nil
}

// giveData has the program read its cartridge, if it has one. It writes to the
// folder, or for a zip to one in the state folder, unless no files are allowed.
func (f File) giveData(config *core.Config) {
	if f.cartridge == nil {
		return
	}
	config.Cartridge, _ = filepath.Abs(f.cartridge.Path)
	config.Data = f.cartridge.Data(f.Path)
	switch {
	case config.Files == "":
	case f.cartridge.IsZip():
		sum := sha256.Sum256([]byte(config.Cartridge))
		config.Saves = filepath.Join(library.StateFolder(), "saves", fmt.Sprintf("%.50s-%x", f.cartridge.Name(), sum[:6]))
	default:
		config.Saves = f.cartridge.Top()
	}
}

// An assembled program remembers its first file, beside which its comments name others.
type assembled struct {
	program *core.Program
	first   File
}

// CompanionsOf finds the companions that a program names with "# minebus: companion FILE".
// Only the program that was loaded last has any: a recording alone brings none.
func (c *Catalogue) CompanionsOf(program *core.Program) (files []File, err error) {
	if program == nil || program != c.latest.program {
		return nil, nil
	}
	for comment := range comments.Saying(CompanionKind, program.Sources...) {
		file, err := c.namedBy(comment, c.latest.first)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}
