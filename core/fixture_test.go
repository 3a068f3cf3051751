package core_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/mips"
)

const (
	gadgetBase = 0xffff4000
	dataBase   = 0x10010000

	spinning = "spin: j spin"
	// counting adds 1 to a word for ever, at five instructions a turn after the first.
	counting = `
	lui $s0, 0x1001
load:	lw $t0, 0($s0)
	addiu $t0, $t0, 1
store:	sw $t0, 0($s0)
	nop
	j load`
)

// A gadget has one word on the bus, and logs all that happens to it.
type gadget struct {
	machine *core.Machine
	name    string
	claim   core.Claim
	gadgetState
}

type gadgetState struct {
	word uint32
	shut bool // it is not ready
	log  []string
}

func newGadget(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	g := &gadget{machine: m, name: spec.Name, claim: core.Claim{Registers: strings.Fields(spec.Options["register"])}}
	if name, set := spec.Options["name"]; set {
		g.name = name
	}
	base, err := spec.Options.Number("base", gadgetBase)
	g.claim.Range = core.Range{Base: base, Size: 4}
	return g, errors.Join(err, spec.Options.Allow("base", "name", "register"))
}

func (g *gadget) Name() string                { return g.name }
func (g *gadget) Snapshot() any               { return g.gadgetState }
func (g *gadget) Restore(snapshot any)        { g.gadgetState = snapshot.(gadgetState) }
func (g *gadget) AppendState(b []byte) []byte { return fmt.Append(b, g.gadgetState) }
func (g *gadget) Claim() core.Claim           { return g.claim }
func (g *gadget) Ready() bool                 { return !g.shut }
func (g *gadget) Read(uint32, int) uint32     { return g.word }

func (g *gadget) Peek(uint32, int) (uint32, bool) { return g.word, true }

func (g *gadget) note(format string, args ...any) {
	g.log = append(slices.Clip(g.log), fmt.Sprintf(format, args...))
}

func (g *gadget) Write(offset uint32, size int, value uint32) {
	g.word = value
	g.note("write %d %d %#x", offset, size, value)
}

func (g *gadget) Wake(timer string) {
	g.word++
	g.note("%s at %d", timer, g.machine.Clock())
}

func (g *gadget) Verbs() []core.Verb {
	return []core.Verb{
		{Name: "set", Params: core.Integers("word")},
		{Name: "alarm", Params: []core.Param{{Name: "name", Kind: core.Text}, {Name: "microseconds"}}},
		{Name: "fail", Variadic: true},
	}
}

func (g *gadget) Deliver(event core.Event) error {
	switch event.Verb {
	case "set":
		g.word = uint32(event.Int(0))
	case "alarm":
		g.machine.SetTimer(g, event.Text(0), time.Duration(event.Int(1))*time.Microsecond)
	default:
		return errors.New("it failed")
	}
	return nil
}

// catalogue has the device "gadget" by default, and "other" on request.
var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, func(c *load.Catalogue) {
	c.Devices = append(c.Devices,
		load.DeviceType{Name: "gadget", New: newGadget, Attach: load.ByDefault},
		load.DeviceType{Name: "other", New: newGadget})
})

func boot(t *testing.T, source string, devices ...string) (*core.Machine, *gadget) {
	t.Helper()
	m := consoletest.Boot(t, catalogue, source, 1, devices...)
	return m, consoletest.Device[*gadget](t, m, "gadget")
}

func send(t *testing.T, m *core.Machine, events ...core.Event) {
	t.Helper()
	for _, event := range events {
		if err := m.Send(event); err != nil {
			t.Fatal(err)
		}
	}
}

func same[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

func fails(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("got error %v, want one with %q", err, want)
	}
}
