// Package consoletest starts and drives machines in tests. Wherever it takes a
// program, that is the name of a built-in or, if it has any white space in it,
// source text.
package consoletest

import (
	"io"
	"slices"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/load"
)

// SourceName is the file name that source text gets.
const SourceName = "test.asm"

// patience is how many instructions a program may take to want input again.
const patience = 20_000_000

// Assemble assembles a program, which must give no warnings.
func Assemble(t testing.TB, c *load.Catalogue, program string) *core.Program {
	t.Helper()
	sources := load.Sources{Paths: []string{SourceName}, Open: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(program)), nil
	}}
	if !strings.ContainsAny(program, " \t\n") {
		file, err := c.Find(load.ProgramKind, program)
		if err != nil {
			t.Fatal(err)
		}
		sources = load.SourcesIn(file, []string{file.Path}, load.BuildOptions{})
	}
	assembled, warnings, err := c.Assemble(sources)
	if err != nil || warnings != "" {
		t.Fatalf("assembling: %v\n%s", err, warnings)
	}
	return assembled
}

// Config describes a machine with the standard devices and any others, which
// are written as for --device: "minesweeper:board=expert".
func Config(t testing.TB, c *load.Catalogue, program string, seed int64, devices ...string) core.Config {
	t.Helper()
	assembled := Assemble(t, c, program)
	specs := c.DevicesFor(assembled)
	for _, written := range devices {
		spec, err := c.ParseDevice(written)
		if err != nil {
			t.Fatal(err)
		}
		if i := slices.IndexFunc(specs, func(s core.DeviceSpec) bool { return s.Name == spec.Name }); i >= 0 {
			specs[i] = spec
		} else {
			specs = append(specs, spec)
		}
	}
	return core.Config{Program: assembled, Devices: specs}.WithSeed(seed)
}

// Start powers a machine on, and closes it when the test ends.
func Start(t testing.TB, c *load.Catalogue, config core.Config) *core.Machine {
	t.Helper()
	m, err := c.NewMachine(config)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := m.Close(); err != nil {
			t.Error(err)
		}
	})
	return m
}

// Boot is Start with a Config. No instruction has run yet.
func Boot(t testing.TB, c *load.Catalogue, program string, seed int64, devices ...string) *core.Machine {
	t.Helper()
	return Start(t, c, Config(t, c, program, seed, devices...))
}

// Settle sends events, if any are given, and runs until the program wants more
// input, is idle or has exited. A refusal, a fault or a limit fails the test.
func Settle(t testing.TB, m *core.Machine, events ...core.Event) core.Stop {
	t.Helper()
	for _, event := range events {
		if err := m.Send(event); err != nil {
			t.Fatalf("%s: %v", event, err)
		}
	}
	stop := m.Run(core.UntilInput(patience))
	if stop == core.Exhausted {
		t.Fatalf("%sstill busy after %d instructions", m.Where(), patience)
	}
	if halt := m.Halted(); halt != nil && halt.Err != nil {
		t.Fatal(halt.Err)
	}
	if refusals := m.TakeRefusals(); len(refusals) > 0 {
		t.Fatalf("events were refused: %v", refusals)
	}
	return stop
}

// Type is the event that types text on the standard console.
func Type(text string) core.Event { return core.NewEvent("console", core.ConsoleSend, text) }

// Output returns what the program has printed.
func Output(m *core.Machine) string {
	text, _ := m.Console().Output()
	return string(text)
}

// Register returns the value of a register.
func Register(t testing.TB, m *core.Machine, name string) uint32 {
	t.Helper()
	value, ok := m.Processor().Register(name)
	if !ok {
		t.Fatalf("there is no register %s", name)
	}
	return value
}

// Address returns the address of a label.
func Address(t testing.TB, m *core.Machine, label string) uint32 {
	t.Helper()
	address, ok := m.Program().Lookup(label)
	if !ok {
		t.Fatalf("the program has no label %s", label)
	}
	return address
}

// Device returns a device by its name, as its own type.
func Device[D any](t testing.TB, m *core.Machine, name string) D {
	t.Helper()
	device, err := m.Device(name)
	if err != nil {
		t.Fatal(err)
	}
	typed, ok := device.(D)
	if !ok {
		t.Fatalf("device %s is a %T", name, device)
	}
	return typed
}
