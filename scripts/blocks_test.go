package scripts_test

import (
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts"
)

// BenchmarkBlocks plays whole games, in which pieces fall unsteered until they reach the top.
func BenchmarkBlocks(b *testing.B) {
	catalogue := load.NewCatalogue(scripts.Plugin, console.Plugin, screen.Plugin, pad.Plugin)
	loaded, err := catalogue.Load(load.Options{Programs: []string{"blocks"}, Seed: new(int64(1))})
	if err != nil {
		b.Fatal(err)
	}
	var frames uint64
	for b.Loop() {
		m := consoletest.Start(b, catalogue, loaded.Config)
		consoletest.Settle(b, m, core.NewEvent(pad.Name, pad.PressVerb, "start"))
		for over := false; !over; {
			if m.Run(core.ToCount(m.Count()+1)) == core.Halted {
				b.Fatal(m.Halted().Err)
			}
			summary, _ := m.Summary(false)
			over = summary.Result == core.Lost
		}
		frames += m.Count()
	}
	b.ReportMetric(float64(frames)/b.Elapsed().Seconds(), "frames/s")
}
