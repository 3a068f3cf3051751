package term

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/gdamore/tcell/v2"
)

// A TTY is the terminal as tcell sees it. It rewrites mouse reports (mouse.go) and
// keys (sequences.go, releases.go), and picks out the answers to queries (queries.go).
type TTY struct {
	tcell.Tty
	sequence []byte // the input from the last escape on, if it may yet be a report
	unread   []byte
	lastRead time.Time
	answers  answers

	flagsPushed   atomic.Bool // tcell has turned on kitty's protocol, which the terminal may not have
	releasesAsked atomic.Bool // since then
	releasesOn    bool        // the terminal has confirmed it, at this point of the input
}

// TTYOf returns the TTY under a screen, or nil if there is none, as in tests.
func TTYOf(screen tcell.Screen) *TTY {
	device, _ := screen.Tty()
	tty, _ := device.(*TTY)
	return tty
}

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
		input := encodeLoneAlt(p[:n])
		if n < len(p) && t.answers.expected() { // a full read may end within an answer
			input = encodeEscapes(input)
		}
		for _, b := range input {
			t.translateByte(b)
		}
	}
	n := copy(p, t.unread)
	t.unread = t.unread[n:]
	return n, nil
}

// translateByte passes on one byte of input. It cannot hold an escape back, since a lone
// escape is a key, so a sequence is recognized only at its last byte. For a mouse report,
// that byte is replaced to make tcell drop it; then the code and the report are sent again.
func (t *TTY) translateByte(b byte) {
	const longest = 128
	if (b == escape || b == '\a') && stringAnswer().Match(t.sequence) {
		t.answers.record(string(t.sequence))
	}
	if b == escape || len(t.sequence) > longest {
		t.sequence = t.sequence[:0]
	}
	t.sequence = append(t.sequence, b)
	if controlAnswer().Match(t.sequence) {
		t.answers.record(string(t.sequence))
		t.unread = append(t.unread, noKey...)
		return
	}
	parts := mouseReport().FindSubmatch(t.sequence)
	if parts == nil {
		t.unread = append(t.unread, t.rewriteKey(t.sequence)...)
		return
	}
	code, _ := strconv.Atoi(string(parts[1])) // it is digits
	code %= releaseBit
	if b == 'm' {
		code |= releaseBit
	}
	t.unread = fmt.Appendf(t.unread, "z\x1b[%du%s", firstCodeKey+code, t.sequence)
}

// Write changes two of the modes that tcell sets. The keypad stays numeric, because in
// application mode PuTTY sends its operators as F2 to F4. And kitty's protocol is asked
// to report which key a US keyboard has in the place of each key.
func (t *TTY) Write(p []byte) (int, error) {
	push := []byte("\x1b[>1u")
	output := slices.Clone(p)
	if bytes.Contains(p, push) {
		output = bytes.Replace(p, push, fmt.Appendf(nil, "\x1b[>%du", usualFlags), 1)
		t.flagsPushed.Store(true)
		t.releasesAsked.Store(false)
	}
	if bytes.HasSuffix(output, []byte("\x1b=")) {
		output[len(output)-1] = '>'
	}
	return t.Tty.Write(output)
}
