package mips_test

import (
	"fmt"
	"os"
	"testing"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/consoletest"
)

// BenchmarkPrograms runs one round of each program for each iteration.
func BenchmarkPrograms(b *testing.B) {
	for _, name := range []string{"fib", "sieve", "sort", "matmul"} {
		b.Run(name, func(b *testing.B) {
			source, err := os.ReadFile("testdata/bench/" + name + ".asm")
			if err != nil {
				b.Fatal(err)
			}
			m := consoletest.Boot(b, cli.NewCatalogue(plugins...), string(source), 1)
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
