package load

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/source"
)

// Options say what to load. The zero value is the default program, with a random seed.
type Options struct {
	// Programs are the files of one program, or a cartridge, or a built-in.
	Programs []string
	// Args are the program's own arguments.
	Args []string
	// Main, unless "", is the main file of a cartridge.
	Main  string
	Build BuildOptions

	// Code, unless "", names a built-in program and one game of it.
	Code string

	Seed           *int64
	Rate, MaxSteps uint64
	// Devices are written as for --device. DeviceFlags has values by the Name of a DeviceFlag.
	Devices     []string
	DeviceFlags map[string]string
	// Files, unless "", is the folder that the program gets in place of the working one.
	Files string
	Check bool
	// ForPerson obeys the directives for a person, and attaches a device that is recognised.
	ForPerson bool
}

// A Loaded is a program that is ready to run, and what was learnt on the way.
type Loaded struct {
	Options Options
	Config  core.Config
	// Main is the program's first file. Its Path is "" if only a recording has the program.
	Main source.File

	// Warnings are lines for standard error.
	Warnings string
	// The notes each tell in a line what was chosen unasked.
	MainNote, DialectNote string
	DeviceNotes           []string

	catalogue *Catalogue
	opened    []string // the files on disk that the assembler asked for
}

// A SourceError is a mistake in a program's files. Its message says where.
type SourceError struct{ Err error }

func (e SourceError) Error() string { return e.Err.Error() }
func (e SourceError) Unwrap() error { return e.Err }

// Load builds a program, and describes a machine for it with the devices that it
// needs. It returns a value even with an error, for its warnings and its FilesRead.
func (c *Catalogue) Load(o Options) (*Loaded, error) {
	l, err := c.Build(o)
	if err != nil {
		return l, err
	}
	if _, err := l.Companions(); err != nil {
		return l, err
	}
	if err := l.AttachDevices(); err != nil {
		return l, err
	}
	if !l.Main.BuiltIn() {
		l.recognize()
	}
	return l, nil
}

// Build is the first half of Load: the machine has only the devices of the options.
func (c *Catalogue) Build(o Options) (l *Loaded, err error) {
	l = &Loaded{catalogue: c, Options: o}
	var rules int
	if o.Code != "" {
		if rules, err = l.applyCode(); err != nil {
			return l, fmt.Errorf("--code: %w", err)
		}
	}
	if l.Config, err = c.Config(l.Options); err != nil {
		return l, err
	}
	if err := l.build(); err != nil || o.Code == "" {
		return l, err
	}
	l.Config.Args = nil // they are a script's or a bot's, and could change the game
	return l, checkRules(l.Config.Program, rules)
}

// Config describes the machine of some options, without a program.
func (c *Catalogue) Config(o Options) (config core.Config, err error) {
	config = core.Config{
		// A seed of nine digits is still easy to copy from a report.
		Seed: rand.Int64N(1e9), Start: time.Now().UnixMilli(), Rate: cmp.Or(o.Rate, core.DefaultRate),
		Args: o.Args, MaxSteps: o.MaxSteps, Files: cmp.Or(o.Files, "."), Check: o.Check,
	}
	if o.Seed != nil {
		config = config.WithSeed(*o.Seed)
	}
	if err := checkFolder(o.Files); err != nil {
		return config, err
	}
	config.Devices, err = c.deviceSpecs(o)
	return config, err
}

func checkFolder(files string) error {
	if info, err := os.Stat(files); files != "" && (err != nil || !info.IsDir()) {
		return fmt.Errorf("--files %s: no such folder", files)
	}
	return nil
}

// FilesRead returns the files on disk that the program and its devices were read from, or sought in.
func (l *Loaded) FilesRead() []string {
	return slices.Concat(l.opened, l.catalogue.DeviceFiles(l.Config))
}

// DeviceFiles returns the files on disk that a machine's devices were read from.
func (c *Catalogue) DeviceFiles(config core.Config) (paths []string) {
	for _, spec := range config.Devices {
		if _, builtIn := c.BuiltIn(DeviceKind, spec.Name); spec.Source != "" && !builtIn {
			paths = append(paths, spec.Name)
		}
	}
	return paths
}
