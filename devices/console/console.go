// Package console is the text stream that programs print to and read from.
package console

import (
	"encoding/binary"
	"strings"
	"unicode/utf8"

	"minebus/core"
	"minebus/core/load"
)

const name = "console"

// Plugin adds the console, which every machine has.
func Plugin(c *load.Catalogue) {
	c.Devices = append(c.Devices, load.DeviceType{Name: name, About: "text in and out", New: New, Attach: load.Always})
}

type device struct {
	machine *core.Machine
	state
	output, transcript scrollback
	shown              scrollback // once hiding is set, the transcript without what another device shows
	tee                func([]byte)
}

type snapshot struct {
	state
	output, transcript, shown savedScrollback
}

type state struct {
	hiding bool
	hash   uint64 // FNV-1a of all output, however much has scrolled away
	input  string
	closed bool
	mode   core.ReadMode // of the latest read
}

const fnvOffset, fnvPrime = 0xcbf29ce484222325, 0x100000001b3

// New makes a console.
func New(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	d := &device{machine: m, state: state{hash: fnvOffset}}
	d.output.limit, d.transcript.limit, d.shown.limit = outputLimit, scrollbackLimit, scrollbackLimit
	return d, spec.Options.Allow()
}

func (d *device) Name() string { return name }

func (d *device) Snapshot() any {
	return snapshot{d.state, d.output.save(), d.transcript.save(), d.shown.save()}
}

func (d *device) Restore(saved any) {
	s := saved.(snapshot)
	d.state = s.state
	d.output.restore(s.output)
	d.transcript.restore(s.transcript)
	d.shown.restore(s.shown)
}

func (d *device) AppendState(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(b, d.hash)
	b, _ = binary.Append(b, binary.LittleEndian, d.closed)
	return append(b, d.input...)
}

func (d *device) Print(text []byte) {
	d.PrintHidden(text)
	d.show(text)
}

func (d *device) show(text []byte) {
	if d.hiding {
		d.shown.add(text)
	}
}

// Hide is called by a device that will show its own output from now on, and has printed
// count bytes. They leave the screen unless other text is mixed with them.
func (d *device) Hide(count uint64) {
	if !d.hiding && count != d.transcript.dropped+uint64(len(d.transcript.text)) {
		d.shown.restore(d.transcript.save())
	}
	d.hiding = true
}

// Shown is the part of Transcript that a front end is to show.
func (d *device) Shown() ([]byte, uint64) {
	if d.hiding {
		return d.shown.latest()
	}
	return d.Transcript()
}

// PrintHidden is Print for a device that has called Hide.
func (d *device) PrintHidden(text []byte) {
	for _, b := range text {
		d.hash = (d.hash ^ uint64(b)) * fnvPrime
	}
	d.output.add(text)
	d.transcript.add(text)
	if d.tee != nil {
		d.tee(text)
	}
}

func (d *device) Read(mode core.ReadMode, limit int) (string, bool) {
	length := strings.IndexByte(d.input, '\n') + 1
	switch {
	case mode == core.ReadBytes:
		length = min(limit, len(d.input))
	case length == 0 && d.closed:
		length = len(d.input)
	case length == 0 && mode == core.ReadCharacter:
		_, length = utf8.DecodeRuneInString(d.input)
	}
	if mode == core.ReadLinePart {
		mode, length = core.ReadLine, min(length, limit) // whoever types is asked for a line
	}
	if length == 0 && !d.closed {
		d.mode = mode
		d.machine.Block()
		return "", false
	}
	taken := d.input[:length]
	d.input = d.input[length:]
	d.transcript.add([]byte(taken))
	d.show([]byte(taken))
	return taken, true
}

func (d *device) Reading() (core.ReadMode, bool) { return d.mode, d.machine.Blocked() }
func (d *device) Output() ([]byte, uint64)       { return d.output.latest() }
func (d *device) Transcript() ([]byte, uint64)   { return d.transcript.latest() }
func (d *device) Tee(tee func([]byte))           { d.tee = tee }

func (d *device) Verbs() []core.Verb {
	return []core.Verb{
		{Name: core.ConsoleSend, Params: []core.Param{{Name: "text", Kind: core.Text}}},
		{Name: core.ConsoleClose},
	}
}

func (d *device) Ready() bool      { return d.machine.Blocked() }
func (d *device) WantsInput() bool { return d.machine.Blocked() }

func (d *device) Deliver(event core.Event) error {
	if event.Verb == core.ConsoleClose {
		d.closed = true
	} else {
		d.input += event.Text(0)
	}
	return nil
}
