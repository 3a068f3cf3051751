package cli

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"minebus/core"
)

// MachineFlags are the flags that describe a machine, the same in every command.
type MachineFlags struct {
	AssemblyFlags
	seed     int64
	devices  []string
	clock    string
	maxSteps uint64
	files    string
	check    bool
	notes    []string // from Load, for the screen
	failed   bool     // the last load did, perhaps for want of a file
}

// AddMachineFlags gives a command the machine flags.
func (c *Catalogue) AddMachineFlags(command *cobra.Command) *MachineFlags {
	f := &MachineFlags{}
	f.add(c, command)
	flags := command.Flags()
	flags.Int64Var(&f.seed, "seed", 0, "make the run repeatable: random numbers and the time of day derive from `N`")
	flags.StringArrayVar(&f.devices, "device", nil, "attach a `DEVICE[:key=value,...]`, a built-in or a file; repeatable")
	flags.StringVar(&f.clock, "clock", "10MHz", "instructions a second: a `RATE` such as 500kHz, or max to run unpaced")
	flags.Uint64Var(&f.maxSteps, "max-steps", 0, "stop with status 4 after `N` instructions")
	flags.StringVar(&f.files, "files", ".", "the folder `DIR` below which the program may open files")
	CompleteFlag(command, "device", c.deviceNames(), cobra.ShellCompDirectiveDefault)
	for _, kind := range c.Devices {
		for _, flag := range kind.Flags {
			flags.String(flag.Name, "", flag.Usage)
			flags.Lookup(flag.Name).NoOptDefVal = flag.Alone
			CompleteFlag(command, flag.Name, flag.Choices, cobra.ShellCompDirectiveNoFileComp)
		}
	}
	return f
}

// ForPerson has Load describe the machine that a person gets: it obeys the comments
// for a person, and attaches a device that it recognises.
func (f *MachineFlags) ForPerson() { f.onScreen = true }

// AddCheckFlag adds --check, for a command that prints the machine's warnings.
func (f *MachineFlags) AddCheckFlag() {
	f.command.Flags().BoolVar(&f.check, "check", false, "report unset registers and memory, and breaches of the calling convention")
}

// CompleteFlag gives the shell the values of a flag.
func CompleteFlag(command *cobra.Command, name string, choices []string, directive cobra.ShellCompDirective) {
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, directive)) // fails only for an unknown flag
}

// Seeded reports whether a seed was given.
func (f *MachineFlags) Seeded() bool { return f.command.Flags().Changed("seed") }

// grantedFiles returns the folder that --files names, or "" without the flag.
func (f *MachineFlags) grantedFiles() string {
	if !f.command.Flags().Changed("files") {
		return ""
	}
	return f.files
}

// FlatOut reports whether the clock is not to be paced to real time.
func (f *MachineFlags) FlatOut() bool { return strings.EqualFold(f.clock, "max") }

// Config describes a machine by the flags, all but its program.
func (f *MachineFlags) Config() (core.Config, error) {
	// A seed of nine digits is still easy to copy from a report.
	config := core.Config{Seed: rand.Int64N(1e9), Start: time.Now().UnixMilli(), MaxSteps: f.maxSteps, Files: f.files, Check: f.check}
	if f.Seeded() {
		config = config.WithSeed(f.seed)
	}
	if info, err := os.Stat(f.files); err != nil || !info.IsDir() {
		return config, fmt.Errorf("--files %s: no such folder", f.files)
	}
	var err error
	if config.Rate, err = f.rate(); err != nil {
		return config, err
	}
	config.Devices, err = f.deviceSpecs()
	return config, err
}

// forRecording is Config for a machine that a recording describes. It refuses
// the flags that would contradict that.
func (f *MachineFlags) forRecording() (core.Config, error) {
	fixed := []string{"seed", "device", "main", "start", "delay-slots", "dialect", "memory", "no-pseudo", "self-modifying", "max-steps"}
	if !f.FlatOut() {
		fixed = append(fixed, "clock")
	}
	for _, kind := range f.catalogue.Devices {
		for _, flag := range kind.Flags {
			fixed = append(fixed, flag.Name)
		}
	}
	if i := slices.IndexFunc(fixed, f.command.Flags().Changed); i >= 0 {
		return core.Config{}, fmt.Errorf("--%s cannot be used with a recording, which has its own machine", fixed[i])
	}
	return f.Config()
}

// Load assembles the program that the arguments name, and describes a machine
// for it, with the devices that its comments ask for. Arguments after "--" are
// the program's own. If a device runs a script, Load calls Guard.
func (f *MachineFlags) Load(args []string) (core.Config, error) {
	config, warnings, err := f.load(args)
	if err == nil {
		if err := guardDevices(config); err != nil {
			return config, err // the child has given the warnings
		}
	}
	f.warn(warnings)
	return config, err
}

func (f *MachineFlags) load(args []string) (config core.Config, warnings string, err error) {
	defer func() { f.failed = err != nil }()
	if config, err = f.Config(); err != nil {
		return config, "", err
	}
	args, config.Args = f.Split(args)
	if config.Program, warnings, err = f.assemble(args); err != nil {
		return config, warnings, err
	}
	if _, err := f.catalogue.CompanionsOf(config.Program); err != nil {
		return config, warnings, err
	}
	f.notes, err = f.catalogue.DevicesInComments(&config, f.first)
	if err == nil && f.onScreen {
		err = f.personInComments(&config, f.first)
	}
	if config.Cartridge != "" && f.command.Flags().Changed("files") {
		config.Saves = f.files
	}
	if err == nil && !f.first.BuiltIn() {
		warnings += f.recognize(&config)
	}
	return config, warnings, err
}

// Split parts the last of a command's arguments into files and what follows "--".
func (f *MachineFlags) Split(args []string) (files, programArgs []string) {
	count := 0
	if dash := f.command.ArgsLenAtDash(); dash >= 0 {
		count = f.command.Flags().NArg() - dash
	}
	return args[:len(args)-count], args[len(args)-count:]
}

func (f *MachineFlags) rate() (uint64, error) {
	if f.FlatOut() {
		return core.DefaultRate, nil
	}
	digits, unit := strings.TrimSuffix(strings.ToLower(f.clock), "hz"), 1.0
	for suffix, factor := range map[string]float64{"k": 1e3, "m": 1e6, "g": 1e9} {
		if rest, found := strings.CutSuffix(digits, suffix); found && unit == 1 {
			digits, unit = rest, factor
		}
	}
	number, err := strconv.ParseFloat(strings.TrimSpace(digits), 64)
	if rate := math.Round(number * unit); err == nil && rate >= 1 && rate <= core.MaxRate {
		return uint64(rate), nil
	}
	return 0, fmt.Errorf("--clock %s: give a rate from 1Hz to 10GHz, such as 500kHz, or max", f.clock)
}
