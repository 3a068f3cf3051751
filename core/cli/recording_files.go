package cli

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/internal/cartridge"
	"minebus/core/replay"
)

// grantFiles decides which files a recording's program gets once someone plays
// on. A recording can hold any program, so that gets none unless it is also on
// disk, or granted names a folder. Playback itself never opens a file.
func (c *Catalogue) grantFiles(recording *replay.Recording, granted string) {
	config := &recording.Config
	config.Files = cmp.Or(granted, ".")
	first, onDisk := c.findOnDisk(config)
	if onDisk && first.InCartridge() {
		first.giveData(config)
		c.latest = assembled{config.Program, first}
	}
	switch {
	case granted != "":
		config.Saves = granted
	case onDisk && first.InCartridge() && first.cartridge.IsZip(): // it reaches only itself and its own saves
	case !onDisk || slices.ContainsFunc(recording.Entries, patchesProgram) || !c.devicesOnDisk(config, first):
		config.FilesDenied, config.Data = true, nil
	}
}

// patchesProgram reports whether an entry sets memory or a register, or calls a
// routine. With those, a recording can make any program open any file.
func patchesProgram(e replay.Entry) bool {
	return e.Kind == replay.Delivery && e.Event.Device == core.Controls && e.Event.Verb != core.RebootVerb
}

// findOnDisk returns the first file of a recorded program, if the cartridge that
// the recording names, or else files in the working folder, assemble to the same image.
func (c *Catalogue) findOnDisk(config *core.Config) (first File, found bool) {
	program := config.Program
	if program == nil || len(program.Sources) == 0 {
		return first, false
	}
	if config.Cartridge != "" {
		return c.findInCartridge(config.Cartridge, program)
	}
	// The recording may have been made in another working folder.
	recorded := program.Sources[0].Name
	for _, path := range []string{recorded, filepath.Base(recorded)} {
		first = File{Path: path}
		var paths []string
		for _, source := range program.Sources {
			paths = append(paths, first.relocate(source.Name, recorded).Path)
		}
		if inWorkingFolder(path) && !slices.ContainsFunc(paths, notPlainFile) && c.assemblesTo(program, first, cartridge.Once(paths)) {
			return first, true
		}
	}
	return first, false
}

// findInCartridge wants the main file at the top or in src, or else a recording
// could name any folder above the real cartridge.
func (c *Catalogue) findInCartridge(path string, program *core.Program) (first File, found bool) {
	opened, err := cartridge.Open(path)
	main := opened.SourceWith(program.Sources[0].Text)
	if err == nil && filepath.IsAbs(path) && main != nil && (opened.IsZip() || opened.AtHand(main)) {
		first = File{Path: main.Path, cartridge: opened}
		if plan, err := opened.Plan(main.Path); err == nil && c.assemblesTo(program, first, plan.Paths) {
			return first, true
		}
	}
	opened.Close()
	return File{}, false
}

// assemblesTo reports whether files make a program's image, begun at its first instruction or at main.
func (c *Catalogue) assemblesTo(program *core.Program, first File, paths []string) bool {
	sameSegment := func(a, b core.Segment) bool {
		return a.Address == b.Address && a.Code == b.Code && bytes.Equal(a.Bytes, b.Bytes)
	}
	return slices.ContainsFunc([]string{"", "auto"}, func(start string) bool {
		built, _, err := c.Assemble(Sources{Paths: paths, Open: first.Open, Start: start}.Like(program))
		return err == nil && built.Entry == program.Entry && built.Heap == program.Heap &&
			slices.EqualFunc(built.Segments, program.Segments, sameSegment)
	})
}

// devicesOnDisk reports whether each scripted device, which can write the
// program's memory, is the same on disk or among the built-ins.
func (c *Catalogue) devicesOnDisk(config *core.Config, first File) bool {
	for _, spec := range config.Devices {
		if spec.Source == "" {
			continue
		}
		candidates := []File{first.relocate(spec.Name, config.Program.Sources[0].Name), {Path: spec.Name}}
		if builtIn, found := c.BuiltIn(DeviceKind, spec.Name); found {
			candidates = append(candidates, builtIn)
		}
		if !slices.ContainsFunc(candidates, func(file File) bool { return file.hasDeviceSource(spec.Source) }) {
			return false
		}
	}
	return true
}

func (f File) hasDeviceSource(source string) bool {
	if !f.BuiltIn() && !f.InCartridge() && notPlainFile(f.Path) {
		return false
	}
	spec, err := withSource(core.DeviceSpec{}, f)
	return err == nil && spec.Source == source
}

// relocate returns the file that lies to f as one recorded path lies to another, which was f's.
func (f File) relocate(recorded, recordedSelf string) File {
	if relative, err := filepath.Rel(filepath.Dir(recordedSelf), recorded); err == nil {
		recorded = filepath.Join(filepath.Dir(f.Path), relative)
	}
	f.Path = recorded
	return f
}

func inWorkingFolder(path string) bool {
	folder, _ := os.Getwd() // without one, Rel fails
	whole, _ := filepath.Abs(path)
	relative, err := filepath.Rel(folder, whole)
	return err == nil && filepath.IsLocal(relative)
}

// notPlainFile is true of what is missing, and of a pipe, which could block for ever.
func notPlainFile(path string) bool {
	info, err := os.Stat(path)
	return err != nil || !info.Mode().IsRegular()
}
