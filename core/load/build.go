package load

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/library"
	"minebus/core/source"
)

// build finds the program's files and assembles them.
func (l *Loaded) build() error {
	sources, err := l.findSources()
	cartridge := l.Main.Cartridge()
	if cartridge != nil && cartridge.IsZip() {
		l.opened = []string{cartridge.Path}
	}
	if err != nil {
		return err
	}
	sources.FindDialect, sources.Note = true, func(note string) { l.DialectNote = note }
	if onDisk := l.opened == nil && !l.Main.BuiltIn(); onDisk {
		sources.Open = func(path string) (io.ReadCloser, error) {
			l.opened = append(l.opened, path)
			return l.Main.Open(path)
		}
	}
	if l.Config.Program, l.Warnings, err = l.catalogue.Assemble(sources); err != nil {
		return SourceError{l.suggestFolder(sources, err)}
	}
	l.Config.Program.BuiltIn = l.Main.BuiltIn()
	if cartridge != nil {
		l.Config.Program.Name = cartridge.Name()
	}
	if len(l.Config.Devices) > 0 {
		l.Config.Devices, err = l.processor().fit(l.Config.Devices, l.Config.Program)
	}
	return err
}

func (l *Loaded) processor() Processor { return l.catalogue.ProcessorFor(l.Main.Path) }

// fit puts the processor, and the devices that it brings, in a list that begins with another processor.
func (p Processor) fit(specs []core.DeviceSpec, program *core.Program) ([]core.DeviceSpec, error) {
	specs[0].Name = p.Device.Name
	if p.Devices == nil {
		return specs, nil
	}
	own, err := p.Devices(program)
	if err != nil {
		return specs, SourceError{err}
	}
	specs = slices.DeleteFunc(specs, func(spec core.DeviceSpec) bool { return spec.Yields })
	for _, spec := range own {
		specs = addUnlessAsked(specs, spec)
	}
	return specs, nil
}

// findSources sets Main, and returns the files that are assembled with it.
func (l *Loaded) findSources() (Sources, error) {
	c, names := l.catalogue, l.Options.Programs
	if l.Options.Code != "" { // no file on disk takes the place of its built-in
		return SourcesIn(l.Main, []string{l.Main.Path}, l.Options.Build), nil
	}
	if len(names) == 0 {
		names = []string{c.DefaultProgram}
	}
	if i := slices.IndexFunc(names, c.IsCartridge); i >= 0 {
		return l.cartridgeSources(names[i], names)
	}
	if l.Options.Main != "" {
		return Sources{}, errors.New("--main is for a program that is a folder or a zip")
	}
	var paths []string
	for _, name := range names {
		file, err := c.Find(ProgramKind, name)
		if err != nil {
			return Sources{}, err
		}
		if file.BuiltIn() && len(names) > 1 {
			return Sources{}, fmt.Errorf("the built-in program %s cannot be joined with other files; its own arguments go after --", name)
		}
		l.Main, paths = file, append(paths, file.Path)
	}
	paths = source.Roots(l.Main, paths, c.ProcessorFor(paths[0]).Language)
	l.Main = l.Main.At(paths[0])
	return SourcesIn(l.Main, paths, l.Options.Build), nil
}

// cartridgeSources is findSources for a cartridge. Its own files may be named too:
// one that comes before it is the main file.
func (l *Loaded) cartridgeSources(name string, names []string) (Sources, error) {
	main := l.Options.Main
	if names[0] != name {
		main = cmp.Or(main, names[0])
	}
	file, plan, err := l.catalogue.openCartridge(name, main)
	l.Main = file
	for _, other := range names {
		if cartridge := file.Cartridge(); cartridge != nil {
			if _, inside := cartridge.Inner(other); !inside {
				return Sources{}, fmt.Errorf("the cartridge %s cannot be joined with %s; its own arguments go after --", name, other)
			}
		}
	}
	if err != nil {
		return Sources{}, err
	}
	sources := SourcesIn(file, plan.Paths, l.Options.Build)
	if sources.Start == "" && slices.Contains(plan.Main.Exports, "main") {
		sources.Start = "auto"
	}
	l.MainNote = plan.Note
	return sources, nil
}

// OpenCartridge is source.OpenCartridge in the language of a main file. If that is
// "", it is in the first language that the cartridge has a program in.
func (c *Catalogue) OpenCartridge(name, main string, budget source.Budget) (*source.Cartridge, error) {
	language := c.ProcessorFor(main).Language
	if language.Main != "" && main != "" {
		language.Main = filepath.Base(main)
		cartridge, err := source.OpenCartridge(name, language, budget)
		if errors.Is(err, source.ErrNoProgram) {
			err = fmt.Errorf("%s has no source %s", name, main)
		}
		return cartridge, err
	}
	first, failure := source.OpenCartridge(name, language, budget)
	if !errors.Is(failure, source.ErrNoProgram) {
		return first, failure
	}
	for _, processor := range c.Processors[min(1, len(c.Processors)):] {
		cartridge, err := source.OpenCartridge(name, processor.Language, budget)
		if !errors.Is(err, source.ErrNoProgram) {
			first.Close()
			return cartridge, err
		}
		cartridge.Close()
		failure = fmt.Errorf("%w; nor has it a %s", failure, processor.Language.Main)
	}
	return first, failure
}

// openCartridge returns the main file. Even with an error, that may tell which cartridge it was.
func (c *Catalogue) openCartridge(name, main string) (file source.File, plan source.Plan, err error) {
	cartridge, err := c.OpenCartridge(name, main, source.FullSearch)
	if cartridge != nil {
		file = cartridge.File("")
	}
	if err == nil {
		plan, err = cartridge.Plan(main)
	}
	if err != nil {
		return file, plan, SourceError{err}
	}
	return plan.Main.File, plan, nil
}

// suggestFolder adds to the errors of a lone file that it assembles with its neighbours, if it does.
func (l *Loaded) suggestFolder(sources Sources, failure error) error {
	c := l.catalogue
	if len(sources.Paths) > 1 || l.Main.InCartridge() || l.Main.BuiltIn() || !c.Language().IsSource(l.Main.Path) {
		return failure
	}
	folder := c.ExplicitPath(filepath.Dir(l.Main.Path))
	cartridge, err := source.OpenCartridge(folder, c.Language(), source.QuickSearch)
	if err != nil {
		return failure
	}
	plan, err := cartridge.Plan(l.Main.Path)
	if err != nil || len(plan.Paths) == 1 {
		return failure
	}
	together := SourcesIn(plan.Main.File, plan.Paths, sources.BuildOptions)
	together.FindDialect = true
	if _, _, err := c.Assemble(together); err != nil {
		return failure
	}
	return fmt.Errorf("%w\nIt assembles with the other files of its folder: name the folder (%s) too", failure, folder)
}

// giveFiles has the program read its cartridge, if it has one. It writes to the folder
// of the options, or else to its own folder, or for a zip to one in the state folder.
func (l *Loaded) giveFiles() {
	cartridge, config := l.Main.Cartridge(), &l.Config
	if cartridge == nil {
		if l.processor().Devices != nil {
			config.Data = l.Main.Folder()
		}
		return
	}
	config.Cartridge, _ = filepath.Abs(cartridge.Path)
	config.Data = cartridge.Data(l.Main.Path)
	switch {
	case config.Files == "": // it may write nowhere
	case l.Options.Files != "":
		config.Saves = l.Options.Files
	case cartridge.IsZip():
		sum := sha256.Sum256([]byte(config.Cartridge))
		config.Saves = filepath.Join(library.StateFolder(), "saves", fmt.Sprintf("%.50s-%x", cartridge.Name(), sum[:6]))
	default:
		config.Saves = cartridge.Top()
	}
}
