package load

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/source"
)

// grantFiles decides which files a recording's program gets once someone plays
// on. A recording can hold any program, so that gets none unless it is also on
// disk, or the options name a folder. Playback itself never opens a file.
func (l *Loaded) grantFiles(entries []replay.Entry) {
	config, granted := &l.Config, l.Options.Files
	config.Files = cmp.Or(granted, ".")
	main, onDisk := l.catalogue.findOnDisk(config)
	if main.InCartridge() {
		l.Main = main
		l.giveFiles()
	} else if onDisk && l.catalogue.ProcessorFor(main.Path).Devices != nil {
		config.Data = main.Folder()
	}
	switch {
	case granted != "":
		config.Saves = granted
	case main.InCartridge() && main.Cartridge().IsZip(): // it reaches only itself and its own saves
	case !onDisk || slices.ContainsFunc(entries, patchesProgram) || !l.catalogue.devicesOnDisk(config, main):
		config.FilesDenied, config.Data = true, nil
	}
}

// patchesProgram reports whether an entry sets memory or a register, or calls a
// routine. With those, a recording can make any program open any file.
func patchesProgram(e replay.Entry) bool {
	return e.Kind == replay.Delivery && e.Event.Device == core.Controls && e.Event.Verb != core.RebootVerb
}

// findOnDisk returns the main file of a recorded program, if the cartridge that
// the recording names, or else files in the working folder, assemble to the same image.
func (c *Catalogue) findOnDisk(config *core.Config) (_ source.File, found bool) {
	program := config.Program
	if len(program.Sources) == 0 {
		return source.File{}, false
	}
	if config.Cartridge != "" {
		return c.findInCartridge(config.Cartridge, program)
	}
	// The recording may have been made in another working folder.
	recorded := program.Sources[0].Name
	for _, path := range []string{recorded, filepath.Base(recorded)} {
		main := source.File{Path: path}
		missing := func(s core.Source) bool { return relocate(main, s.Name, recorded).Check() != nil }
		if !inWorkingFolder(path) || slices.ContainsFunc(program.Sources, missing) {
			continue
		}
		var paths []string
		for _, name := range c.MainFiles(program) {
			paths = append(paths, relocate(main, name, recorded).Path)
		}
		if c.assemblesTo(program, main, paths) {
			return main, true
		}
	}
	if main, found := c.BuiltIn(ProgramKind, recorded); found && c.ProcessorFor(recorded).Devices != nil {
		return main, c.assemblesTo(program, main, []string{main.Path})
	}
	return source.File{}, false
}

// findInCartridge wants the main file at the top or in src, or else a recording
// could name any folder above the real cartridge.
func (c *Catalogue) findInCartridge(path string, program *core.Program) (_ source.File, found bool) {
	cartridge, err := c.OpenCartridge(path, program.Sources[0].Name, source.FullSearch)
	if cartridge == nil {
		return source.File{}, false
	}
	main := cartridge.SourceWith(program.Sources[0].Text)
	if err == nil && filepath.IsAbs(path) && main != nil && (cartridge.IsZip() || cartridge.NearTop(main)) {
		if plan, err := cartridge.Plan(main.Path); err == nil && c.assemblesTo(program, main.File, plan.Paths) {
			return main.File, true
		}
	}
	cartridge.Close()
	return source.File{}, false
}

// assemblesTo reports whether files make a program's image, begun at its first instruction or at main.
func (c *Catalogue) assemblesTo(program *core.Program, main source.File, paths []string) bool {
	return slices.ContainsFunc([]string{"", "auto"}, func(start string) bool {
		built := c.rebuild(program, main, paths, start)
		return built != nil && built.Entry == program.Entry && built.Heap == program.Heap
	})
}

// devicesOnDisk reports whether each scripted device, which can write the
// program's memory, is the same on disk or among the built-ins.
func (c *Catalogue) devicesOnDisk(config *core.Config, main source.File) bool {
	for _, spec := range config.Devices {
		if spec.Source == "" {
			continue
		}
		candidates := []source.File{relocate(main, spec.Name, config.Program.Sources[0].Name), {Path: spec.Name}}
		if builtIn, found := c.BuiltIn(DeviceKind, spec.Name); found {
			candidates = append(candidates, builtIn)
		}
		isSame := func(file source.File) bool {
			if file.Check() != nil {
				return false
			}
			text, err := file.ReadText(maxDeviceSource)
			return err == nil && text == spec.Source
		}
		if !slices.ContainsFunc(candidates, isSame) {
			return false
		}
	}
	return true
}

// relocate finds a recorded file from where the main file is today.
func relocate(main source.File, recorded, recordedMain string) source.File {
	if relative, err := filepath.Rel(filepath.Dir(recordedMain), recorded); err == nil {
		recorded = filepath.Join(filepath.Dir(main.Path), relative)
	}
	return main.At(recorded)
}

func inWorkingFolder(path string) bool {
	folder, _ := os.Getwd() // without one, Rel fails
	whole, _ := filepath.Abs(path)
	relative, err := filepath.Rel(folder, whole)
	return err == nil && filepath.IsLocal(relative)
}
