// Package progress shows how far a long command has come, on a terminal only.
package progress

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"
)

const (
	width       = 30
	redrawEvery = 50 * time.Millisecond
	eraseLine   = "\x1b[2K\r" // the whole of it, an echoed ^C included
)

// A Bar counts work that is done. Its methods may be called from any goroutine.
// Write errors are ignored.
type Bar struct {
	to    io.Writer
	total int64
	units string
	shown bool

	lock  sync.Mutex
	done  int64
	drawn time.Time
	said  []string
}

// IsTerminal reports whether w is a terminal that knows escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(interface{ Fd() uintptr })
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// New returns a bar for a number of units, such as "games". It is drawn only if
// w is a terminal and there is more than one.
func New(w io.Writer, total int64, units string) *Bar {
	b := &Bar{to: w, total: total, units: units, shown: total > 1 && IsTerminal(w)}
	b.draw()
	return b
}

// Add counts n more units.
func (b *Bar) Add(n int) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.done += int64(n)
	if b.shown && (b.done >= b.total || time.Since(b.drawn) >= redrawEvery) {
		b.draw()
	}
}

// Above takes the bar away while write prints whole lines. write must not use the bar.
func (b *Bar) Above(write func()) {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.erase()
	write()
	b.draw()
}

// Warn prints those of the lines that it has not printed before, above the bar.
func (b *Bar) Warn(lines []string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	for _, line := range lines {
		if !slices.Contains(b.said, line) {
			b.said = append(b.said, line)
			b.erase()
			fmt.Fprintln(b.to, line)
			b.draw()
		}
	}
}

// Clear takes the bar off the screen for good.
func (b *Bar) Clear() {
	b.lock.Lock()
	defer b.lock.Unlock()
	b.erase()
	b.shown = false
}

func (b *Bar) erase() {
	if b.shown {
		fmt.Fprint(b.to, eraseLine)
	}
}

func (b *Bar) draw() {
	if !b.shown {
		return
	}
	b.drawn = time.Now()
	if b.done >= b.total {
		b.erase()
		return
	}
	filled := int(width * max(float64(b.done)/float64(b.total), 0))
	fmt.Fprintf(b.to, "%s%s [%-*s] %d/%d", eraseLine, b.units, width, strings.Repeat("=", filled), b.done, b.total)
}
