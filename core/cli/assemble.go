package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/internal/cartridge"
	"minebus/core/text"
)

var memoryLayouts = []string{"default", "compact-data", "compact-text"}

// AssemblyFlags are the flags that affect how a program is assembled.
type AssemblyFlags struct {
	catalogue *Catalogue
	command   *cobra.Command
	choices   Sources  // all but the files
	note      string   // on the dialect of the last assembly
	opened    []string // the files on disk that the last assembly has asked for
	main      string   // the main file of a cartridge, if a flag names it
	first     File     // of the last assembly
	mainNote  string   // on how that was found, in a cartridge
	onScreen  bool     // the command shows notes itself, and attaches a device that it recognises
}

// AddAssemblyFlags gives a command the assembly flags alone.
func (c *Catalogue) AddAssemblyFlags(command *cobra.Command) *AssemblyFlags {
	f := &AssemblyFlags{}
	f.add(c, command)
	return f
}

func (f *AssemblyFlags) add(c *Catalogue, command *cobra.Command) {
	f.catalogue, f.command = c, command
	command.Flags().StringVar(&f.choices.Start, "start", "", "begin at `LABEL`, not at the first instruction; auto is main if there is one")
	command.Flags().StringVar(&f.main, "main", "", "take `FILE` as the main file of a folder or a zip")
	command.Flags().BoolVar(&f.choices.DelaySlots, "delay-slots", false, "turn delayed branching on")
	command.Flags().StringVar(&f.choices.Dialect, "dialect", "", "follow the simulator `NAME`: "+strings.Join(c.Dialects, ", "))
	command.Flags().StringVar(&f.choices.Memory, "memory", "", "lay memory out as `LAYOUT`: "+strings.Join(memoryLayouts, ", "))
	command.Flags().BoolVar(&f.choices.NoPseudo, "no-pseudo", false, "refuse pseudo-instructions and extended forms")
	command.Flags().BoolVar(&f.choices.SelfModifying, "self-modifying", false, "let the program read and write its code, and run its data")
	CompleteFlag(command, "dialect", c.Dialects, cobra.ShellCompDirectiveNoFileComp)
	CompleteFlag(command, "memory", memoryLayouts, cobra.ShellCompDirectiveNoFileComp)
}

// Sources finds the files of a program. With no names, it is the default program.
func (f *AssemblyFlags) Sources(names []string) (Sources, error) {
	if len(names) == 0 {
		names = []string{f.catalogue.DefaultProgram}
	}
	f.first, f.mainNote = File{}, ""
	if i := slices.IndexFunc(names, f.catalogue.isCartridge); i >= 0 {
		return f.cartridgeSources(names[i], names)
	}
	sources := f.choices
	if f.main != "" {
		return sources, errors.New("--main is for a program that is a folder or a zip")
	}
	for _, name := range names {
		file, err := f.catalogue.Find(ProgramKind, name)
		if err != nil {
			return sources, err
		}
		if file.BuiltIn() && len(names) > 1 {
			return sources, fmt.Errorf("the built-in program %s cannot be joined with other files; its own arguments go after --", name)
		}
		if len(sources.Paths) == 0 {
			f.first = file
		}
		sources.Paths, sources.Open = append(sources.Paths, file.Path), file.Open
	}
	return sources, nil
}

// First returns the first file of the last assembly, which for a cartridge is its main file.
func (f *AssemblyFlags) First() File { return f.first }

// Assemble assembles the named files as one program, and prints any warnings.
func (f *AssemblyFlags) Assemble(names []string) (*core.Program, error) {
	program, warnings, err := f.assemble(names)
	f.warn(warnings)
	return program, err
}

func (f *AssemblyFlags) assemble(names []string) (program *core.Program, warnings string, err error) {
	sources, err := f.Sources(names)
	f.opened = nil
	if f.first.InCartridge() && len(f.first.cartridge.Folders) == 0 {
		f.opened = []string{f.first.cartridge.Path}
	}
	if err != nil {
		return nil, "", err
	}
	f.note, sources.FindDialect, sources.Note = "", true, func(note string) { f.note = note }
	open, first := sources.Open, sources.Paths[0]
	sources.Open = func(path string) (io.ReadCloser, error) {
		if _, err := os.Stat(first); err == nil {
			f.opened = append(f.opened, path)
		}
		return open(path)
	}
	if program, warnings, err = f.assembleEachOnce(sources); err != nil {
		err = &ExitError{Status: StatusUsage, Err: f.suggestFolder(sources, err)}
	} else if f.first.InCartridge() {
		program.Name = f.first.cartridge.Name()
	}
	f.catalogue.latest = assembled{program, f.first}
	if f.mainNote != "" && (!f.onScreen || err != nil) {
		warnings = f.mainNote + "\n" + warnings
	}
	// The menu would report the note as a problem, after the game has shown it.
	if f.note != "" && (!f.onScreen || nested == 0 || err != nil) {
		warnings = f.note + "\n" + warnings
	}
	return program, warnings, err
}

// assembleEachOnce takes a file that is named twice once, unless it assembles
// twice over: addresses may depend on that.
func (f *AssemblyFlags) assembleEachOnce(sources Sources) (*core.Program, string, error) {
	program, warnings, err := f.catalogue.Assemble(sources)
	if err == nil || len(sources.Paths) == 1 || f.first.InCartridge() {
		return program, warnings, err
	}
	once := cartridge.Once(sources.Paths)
	if len(once) == len(sources.Paths) || len(once) == 0 {
		return program, warnings, err
	}
	sources.Paths, f.note = once, ""
	return f.catalogue.Assemble(sources)
}

// inherit takes from a recorded program the choices that no flag has made.
func (f *AssemblyFlags) inherit(recorded *core.Program) {
	f.choices.Dialect = cmp.Or(f.choices.Dialect, recorded.Dialect)
	f.choices.Memory = cmp.Or(f.choices.Memory, recorded.Memory)
	if !f.command.Flags().Changed("self-modifying") {
		f.choices.SelfModifying = recorded.SelfModifying
	}
}

func (f *AssemblyFlags) warn(warnings string) {
	if warnings != "" {
		fmt.Fprintln(f.command.ErrOrStderr(), strings.TrimRight(text.Safe(warnings), "\n"))
	}
}

// AssembleBuiltIn assembles a built-in program, whatever files there are on disk.
func (c *Catalogue) AssembleBuiltIn(name string) (*core.Program, error) {
	file, found := c.BuiltIn(ProgramKind, name)
	if !found {
		return nil, fmt.Errorf("this console has no built-in program %s", name)
	}
	program, _, err := c.Assemble(Sources{Paths: []string{file.Path}, Open: file.Open})
	return program, err
}
