package marking

import (
	"slices"
	"strings"

	"minebus/core"
	"minebus/scripts/internal/expect"
)

// withoutWaivers hides the comments that waive a line's checks, since whoever is
// being marked wrote them. It returns what puts them back.
func withoutWaivers(program *core.Program) (restore func()) {
	original := program.Sources
	program.Sources = slices.Clone(original)
	for i, source := range original {
		program.Sources[i].Text = strings.ReplaceAll(source.Text, "check: ignore", "check, ignore")
	}
	return func() { program.Sources = original }
}

// withBreaches adds what broke the calling convention to the end of a test.
func (c *candidate) withBreaches(run *testRun, f *failure) *failure {
	var lines []string
	for _, v := range run.host.Breaches() {
		line := v.Report(c.program)
		if !c.driver.has(c.program.Sources[v.Source].Name) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	if lines == nil {
		return f
	}
	report := "the calling convention is broken:\n" + strings.Join(lines, "\n")
	if f == nil {
		return c.failureOf(run, expect.Unmet(report))
	}
	f.Reason = clip(joinLines(f.Reason, report), longestReason)
	return f
}
