package term

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
)

// A TTY is a terminal that announces the code of each mouse report,
// picks out the answers to questions, and respells keys (sequences.go).
type TTY struct {
	tcell.Tty
	sequence []byte // the input from the last escape on, if it may yet be a report
	unread   []byte
	lastRead time.Time
	answers  answers
	// interrupted is set once a Ctrl+C has been read.
	interrupted atomic.Bool
}

// TTYOf returns the TTY under a screen, or nil if there is none, as on Windows and in tests.
func TTYOf(screen tcell.Screen) *TTY {
	device, _ := screen.Tty()
	tty, _ := device.(*TTY)
	return tty
}

// Interrupted reports whether a Ctrl+C has been read, even one that is not yet an event.
func (t *TTY) Interrupted() bool { return t.interrupted.Load() }

// Read gives tcell the terminal's input, rewritten into sequences that it decodes correctly.
func (t *TTY) Read(p []byte) (int, error) {
	if len(t.unread) == 0 {
		n, err := t.Tty.Read(p)
		if err != nil {
			return n, err
		}
		if len(t.sequence) == 1 && time.Since(t.lastRead) > escapeGap {
			t.sequence = nil
		}
		t.lastRead = time.Now()
		input := spellLoneAlt(p[:n])
		if n < len(p) && t.answers.flowing() { // a full read may end within an answer
			input = spellEscapes(input)
		}
		for _, b := range input {
			t.take(b)
		}
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// take holds no escape back, since a lone escape is a key. A report is thus known
// only at its last byte: it is spoiled there, and repeated after its code.
func (t *TTY) take(b byte) {
	const longest = 128
	if (b == escape || b == '\a') && stringAnswer().Match(t.sequence) {
		t.answers.hear(string(t.sequence))
	}
	if b == escape || len(t.sequence) > longest {
		t.sequence = t.sequence[:0]
	}
	t.sequence = append(t.sequence, b)
	if controlAnswer().Match(t.sequence) {
		t.answers.hear(string(t.sequence))
		t.unread = append(t.unread, noKey...)
		return
	}
	parts := mouseReport().FindSubmatch(t.sequence)
	if parts == nil {
		spelled := respell(t.sequence)
		if b == 0x03 || strings.HasSuffix(spelled, "\x1b[99;5u") {
			t.interrupted.Store(true)
		}
		t.unread = append(t.unread, spelled...)
		return
	}
	code, _ := strconv.Atoi(string(parts[1])) // it is digits
	code %= releaseBit
	if b == 'm' {
		code |= releaseBit
	}
	t.unread = fmt.Appendf(t.unread, "z\x1b[%du%s", firstCodeKey+code, t.sequence)
}

// Write amends the modes that tcell sets. The keypad stays numeric, since in the other mode
// PuTTY's operators are F2 to F4, and kitty is to name the US key in the place of each.
func (t *TTY) Write(p []byte) (int, error) {
	output := bytes.Replace(p, []byte("\x1b[>1u"), []byte("\x1b[>5u"), 1)
	if bytes.HasSuffix(output, []byte("\x1b=")) {
		output[len(output)-1] = '>'
	}
	return t.Tty.Write(output)
}
