package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/text"
)

var memoryLayouts = []string{"default", "compact-data", "compact-text"}

// MachineFlags turn a command line into load.Options, the same way in every command.
type MachineFlags struct {
	catalogue *Catalogue
	command   *cobra.Command
	options   load.Options // those that a flag sets directly
	seed      int64
	clock     string
}

// AddBuildFlags gives a command only the flags that affect how a program is assembled.
func AddBuildFlags(c *Catalogue, command *cobra.Command) *MachineFlags {
	f := &MachineFlags{catalogue: c, command: command, clock: "10MHz"}
	flags, build := command.Flags(), &f.options.Build
	flags.StringVar(&build.Start, "start", "", "begin at `LABEL`, not at the first instruction; auto is main if there is one")
	flags.StringVar(&f.options.Main, "main", "", "take `FILE` as the main file of a folder or a zip")
	flags.BoolVar(&build.DelaySlots, "delay-slots", false, "turn delayed branching on")
	flags.StringVar(&build.Dialect, "dialect", "", "follow the simulator `NAME`: "+strings.Join(c.Dialects(), ", "))
	flags.StringVar(&build.Memory, "memory", "", "lay memory out as `LAYOUT`: "+strings.Join(memoryLayouts, ", "))
	flags.BoolVar(&build.NoPseudo, "no-pseudo", false, "refuse pseudo-instructions and extended forms")
	flags.BoolVar(&build.SelfModifying, "self-modifying", false, "let the program read and write its code, and run its data")
	CompleteFlag(command, "dialect", c.Dialects(), cobra.ShellCompDirectiveNoFileComp)
	CompleteFlag(command, "memory", memoryLayouts, cobra.ShellCompDirectiveNoFileComp)
	return f
}

// AddMachineFlags gives a command all the flags that describe a machine.
func AddMachineFlags(c *Catalogue, command *cobra.Command) *MachineFlags {
	f, flags := AddBuildFlags(c, command), command.Flags()
	flags.Int64Var(&f.seed, "seed", 0, "make the run repeatable: random numbers and the time of day derive from `N`")
	flags.StringArrayVar(&f.options.Devices, "device", nil, "attach a `DEVICE[:key=value,...]`, a built-in or a file; repeatable")
	flags.StringVar(&f.clock, "clock", f.clock, "instructions a second: a `RATE` such as 500kHz, or max to run unpaced")
	flags.Uint64Var(&f.options.MaxSteps, "max-steps", 0, "stop with status 4 after `N` instructions")
	flags.StringVar(&f.options.Files, "files", "", "the folder `DIR` below which the program may open files (default the working folder)")
	CompleteFlag(command, "device", c.DeviceNames(), cobra.ShellCompDirectiveDefault)
	for _, flag := range deviceFlags(c) {
		flags.String(flag.Name, "", flag.Usage)
		flags.Lookup(flag.Name).NoOptDefVal = flag.Alone
		CompleteFlag(command, flag.Name, flag.Choices, cobra.ShellCompDirectiveNoFileComp)
	}
	return f
}

func deviceFlags(c *Catalogue) (flags []load.DeviceFlag) {
	for _, kind := range c.Devices {
		flags = append(flags, kind.Flags...)
	}
	return flags
}

// AddCheckFlag adds --check, for a command that prints the machine's warnings.
func (f *MachineFlags) AddCheckFlag() {
	f.command.Flags().BoolVar(&f.options.Check, "check", false, "report unset registers and memory, and breaches of the calling convention")
}

// AddCodeFlag adds --code.
func (f *MachineFlags) AddCodeFlag() {
	f.command.Flags().StringVar(&f.options.Code, "code", "", "play the game that a `CODE` names, as shown at the end of a game")
}

// CompleteFlag gives the shell the values of a flag.
func CompleteFlag(command *cobra.Command, name string, choices []string, directive cobra.ShellCompDirective) {
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, directive)) // fails only for an unknown flag
}

// Seeded reports whether a seed was given.
func (f *MachineFlags) Seeded() bool { return f.command.Flags().Changed("seed") }

// FlatOut reports whether the clock is not to be paced to real time.
func (f *MachineFlags) FlatOut() bool { return strings.EqualFold(f.clock, "max") }

// Options returns what the flags say, for the program that some arguments name.
// Arguments after "--" are the program's own.
func (f *MachineFlags) Options(args []string) (o load.Options, err error) {
	o, flags := f.options, f.command.Flags()
	o.Programs, o.Args = f.Split(args)
	if f.Seeded() {
		o.Seed = &f.seed
	}
	if flags.Changed("files") && o.Files == "" {
		return o, errors.New("--files needs a folder")
	}
	if flags.Changed("code") && o.Code == "" {
		return o, errors.New("--code needs a code")
	}
	o.DeviceFlags = map[string]string{}
	for _, flag := range deviceFlags(f.catalogue) {
		if flags.Changed(flag.Name) {
			o.DeviceFlags[flag.Name] = flags.Lookup(flag.Name).Value.String()
		}
	}
	o.Rate, err = f.rate()
	return o, err
}

// Split divides the last of a command's arguments into files and what follows "--".
func (f *MachineFlags) Split(args []string) (files, programArgs []string) {
	count := 0
	if dash := f.command.ArgsLenAtDash(); dash >= 0 {
		count = min(f.command.Flags().NArg()-dash, len(args))
	}
	return args[:len(args)-count], args[len(args)-count:]
}

// Load loads the program that the arguments name, and prints its warnings. If it
// runs scripts, Load calls Guard. With an error, the value is nil or is as load returns it.
func (f *MachineFlags) Load(args []string) (*load.Loaded, error) {
	options, err := f.Options(args)
	if err != nil {
		return nil, err
	}
	loaded, err := f.catalogue.Load(options)
	if err == nil {
		if err := f.checkForLua(loaded); err != nil {
			return nil, err
		}
		if err := GuardScripts(loaded.Config); err != nil {
			return nil, err // the child has given the warnings
		}
	}
	PrintNotes(f.command.ErrOrStderr(), loaded, err)
	return loaded, err
}

// PrintNotes writes what loading had to say. A person's screen shows the note on the
// main file, unless loading failed.
func PrintNotes(w io.Writer, loaded *load.Loaded, failure error) {
	notes := []string{loaded.DialectNote, loaded.MainNote, strings.TrimRight(loaded.Warnings, "\n")}
	if loaded.Options.ForPerson && failure == nil {
		notes[1] = ""
	}
	for _, note := range notes {
		if note != "" {
			fmt.Fprintln(w, text.Safe(note))
		}
	}
}

// checkForLua refuses the flags that look at registers and addresses, which a game in Lua lacks.
func (f *MachineFlags) checkForLua(loaded *load.Loaded) error {
	flags := []string{"check", "break", "print"}
	if i := slices.IndexFunc(flags, f.command.Flags().Changed); i >= 0 && loaded.Config.IsLuaGame() {
		return fmt.Errorf("--%s is for programs in assembly, and %s is a game in Lua", flags[i], loaded.Main.Path)
	}
	return nil
}

// checkForRecording refuses the flags that would contradict a recording's machine.
func (f *MachineFlags) checkForRecording() error {
	fixed := []string{"seed", "code", "device", "main", "start", "delay-slots", "dialect", "memory", "no-pseudo", "self-modifying", "max-steps"}
	if !f.FlatOut() {
		fixed = append(fixed, "clock")
	}
	for _, flag := range deviceFlags(f.catalogue) {
		fixed = append(fixed, flag.Name)
	}
	if i := slices.IndexFunc(fixed, f.command.Flags().Changed); i >= 0 {
		return fmt.Errorf("--%s cannot be used with a recording, which has its own machine", fixed[i])
	}
	return nil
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
