package devicetest

import (
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/mips"
)

// A tally adds up its events. It breaks the rule that its flaw names.
type tally struct {
	flaw  string
	total *uint32
}

func (d *tally) Name() string                { return "tally" }
func (d *tally) AppendState(b []byte) []byte { return append(b, byte(*d.total), byte(*d.total>>8)) }
func (d *tally) Claim() core.Claim           { return core.Claim{Range: core.Range{Base: 0xffff4000, Size: 4}} }
func (d *tally) Read(uint32, int) uint32     { return *d.total }
func (d *tally) Write(uint32, int, uint32)   {}
func (d *tally) InUse() bool                 { return true }
func (d *tally) Draw(*core.Canvas)           { d.slip("draw") }
func (d *tally) Verbs() []core.Verb          { return []core.Verb{{Name: "add", Params: core.Integers("n")}} }
func (d *tally) Ready() bool                 { d.slip("ready"); return d.flaw != "deaf" }
func (d *tally) Snapshot() any               { return new(*d.total) }

func (d *tally) Restore(snapshot any) {
	switch d.flaw {
	case "forgets":
	case "shares":
		d.total = snapshot.(*uint32)
	default:
		d.total = new(*snapshot.(*uint32))
	}
}

func (d *tally) Peek(uint32, int) (uint32, bool) {
	d.slip("peek")
	return *d.total, true
}

func (d *tally) Deliver(event core.Event) error {
	*d.total += uint32(event.Int(0))
	return nil
}

func (d *tally) slip(flaw string) {
	if d.flaw == flaw {
		*d.total++
	}
}

func TestEachBrokenRuleIsFound(t *testing.T) {
	for flaw, want := range map[string]string{
		"none":    "",
		"draw":    "drawn and peeked at: after step",
		"peek":    "drawn and peeked at: after step",
		"ready":   "played back: after step",
		"forgets": "played back from a snapshot: taken after step",
		"shares":  "played back from a snapshot: taken after step",
		"deaf":    "no event was delivered",
	} {
		t.Run(flaw, func(t *testing.T) {
			c := load.NewCatalogue(mips.Plugin, console.Plugin)
			c.Devices = append(c.Devices, load.DeviceType{Name: "tally", Attach: load.Always,
				New: func(*core.Machine, core.DeviceSpec) (core.Device, error) { return &tally{flaw, new(uint32)}, nil }})
			err := verify(Subject{
				Boot: func() *core.Machine { return consoletest.Boot(t, c, "again: lw $t0, 0xffff4000\nj again", 1) },
				Event: func(random *rand.Rand, _ *core.Machine) core.Event {
					return core.NewEvent("tally", "add", 1+random.IntN(9))
				},
				Steps: 10,
			})
			if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
				t.Errorf("got %v, want %q", err, want)
			}
		})
	}
}
