package core

import (
	"fmt"
	"path/filepath"
	"strings"
)

// A Violation is a slip that the processor lets pass: a broken calling
// convention, or the use of a value that nothing has set.
type Violation struct {
	Kind     string // such as "unset" or "not_restored"
	Register string // without "$"; for a load, the one that is loaded
	Position        // the guilty line
	Routine  string
	Message  string
	Times    int // how often it has been seen
}

// Report returns the violation as a line for people.
func (v Violation) Report(p *Program) string {
	return fmt.Sprintf("%s: check: in %s, %s", p.Where(v.Position), v.Routine, v.Message)
}

// Brief is Report for a screen, with no folders.
func (v Violation) Brief(p *Program) string {
	name := p.Sources[v.Source].Name
	return strings.ReplaceAll(v.Report(p), name, filepath.Base(name))
}

// A Checker is a processor that can look for violations. That only observes: a
// run is the same with it and without.
type Checker interface {
	// Check turns checking on or off. Turned on in mid-run, it takes all that
	// has happened so far to be right.
	Check(on bool)
	Checking() bool
	// Violations returns each different one so far. They outlast a Restore.
	Violations() []Violation
	// NoteWrite tells it of a write to memory while it is checking.
	NoteWrite(Range)
	// AdoptChecks takes over the violations of a twin that has played the same
	// run and, if that has come just as far, what it knows of the state.
	AdoptChecks(twin Processor, arrived bool)
}

// Check turns the processor's checks on or off, if it has any.
func (m *Machine) Check(on bool) {
	checker, ok := m.processor.(Checker)
	if !ok {
		return
	}
	checker.Check(on)
	if m.bus.noteWrite = nil; on {
		m.bus.noteWrite = checker.NoteWrite
	}
}

// Violations returns what the processor's checks have found.
func (m *Machine) Violations() []Violation {
	if checker, ok := m.processor.(Checker); ok {
		return checker.Violations()
	}
	return nil
}

// Twin builds another machine with the same devices, from a configuration.
func (m *Machine) Twin(config Config) (*Machine, error) { return New(config, m.factory) }
