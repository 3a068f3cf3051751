// Package progress shows how far a long command has come, on a terminal only.
package progress

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// A Bar counts work that is done. A nil Bar shows nothing.
type Bar struct{ bar *progressbar.ProgressBar }

// IsTerminal reports whether w is a terminal that knows escape sequences.
func IsTerminal(w io.Writer) bool {
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

// New shows a bar for a number of units, such as "games". It returns nil unless
// w is a terminal and there is more than one.
func New(w io.Writer, total int64, units string) *Bar {
	if total < 2 || !IsTerminal(w) {
		return nil
	}
	return &Bar{progressbar.NewOptions64(total,
		progressbar.OptionSetWriter(w),
		progressbar.OptionSetDescription(units),
		progressbar.OptionSetTheme(progressbar.ThemeASCII),
		progressbar.OptionSetWidth(30),
		progressbar.OptionShowCount(),
		progressbar.OptionThrottle(50*time.Millisecond),
		progressbar.OptionSetRenderBlankState(true),
		progressbar.OptionClearOnFinish(),
		progressbar.OptionUseANSICodes(true), // This erases the whole line, an echoed ^C included.
	)}
}

// Add counts n more units. Like all drawing of the bar, it ignores write errors.
func (b *Bar) Add(n int) {
	if b != nil {
		_ = b.bar.Add(n)
	}
}

// Above takes the bar away while write prints whole lines.
func (b *Bar) Above(write func()) {
	b.Clear()
	write()
	if b != nil && !b.bar.IsFinished() {
		_ = b.bar.RenderBlank()
	}
}

// Clear takes the bar off the screen.
func (b *Bar) Clear() {
	if b != nil {
		_ = b.bar.Clear()
	}
}
