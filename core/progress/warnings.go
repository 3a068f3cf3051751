package progress

import (
	"fmt"
	"io"
	"slices"
)

// Warnings prints what many workers have to say, each thing once.
type Warnings struct {
	To   io.Writer
	Bar  *Bar
	said []string
}

// Say prints those of the lines that are new, above the bar.
func (w *Warnings) Say(lines []string) {
	for _, line := range lines {
		if !slices.Contains(w.said, line) {
			w.said = append(w.said, line)
			w.Bar.Above(func() { fmt.Fprintln(w.To, line) })
		}
	}
}
