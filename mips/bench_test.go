package mips_test

import (
	"fmt"
	"os"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/bitmap"
	"minebus/devices/keyboard"
	"minebus/mips"
	"minebus/scripts"
)

// BenchmarkPrograms runs one round of each program for each iteration.
func BenchmarkPrograms(b *testing.B) { runPrograms(b, load.NewCatalogue(plugins...), false) }

func BenchmarkChecked(b *testing.B) { runPrograms(b, load.NewCatalogue(plugins...), true) }

// BenchmarkWithAllDevices has the bitmap over the programs' own data.
func BenchmarkWithAllDevices(b *testing.B) {
	all := append([]load.Plugin{mips.Plugin, keyboard.Plugin, bitmap.Plugin, scripts.Plugin}, plugins[1:]...)
	runPrograms(b, load.NewCatalogue(all...), false, "minesweeper", "bitmap", "simon", "digits")
}

func runPrograms(b *testing.B, c *load.Catalogue, checked bool, devices ...string) {
	for _, name := range []string{"fib", "sieve", "sort", "matmul"} {
		b.Run(name, func(b *testing.B) {
			source, err := os.ReadFile("testdata/bench/" + name + ".asm")
			if err != nil {
				b.Fatal(err)
			}
			m := consoletest.Boot(b, c, string(source), 1, devices...)
			m.Check(checked)
			consoletest.Settle(b, m)
			if err := m.Send(consoletest.Type(fmt.Sprintln(b.N))); err != nil {
				b.Fatal(err)
			}
			b.ResetTimer()
			m.Run(core.Unlimited())
			b.ReportMetric(float64(m.Count())/b.Elapsed().Seconds()/1e6, "Minstr/s")
		})
	}
}
