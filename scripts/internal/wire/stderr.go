package wire

import (
	"bytes"
	"strings"
	"sync"
)

// mostErrorOutput is what a process may write to standard error in one turn.
const mostErrorOutput = 1 << 20

// An errorOutput holds a process's standard error until the game takes it.
type errorOutput struct {
	lock    sync.Mutex
	unread  []byte
	tail    []byte
	flooded bool
}

func (e *errorOutput) Write(p []byte) (int, error) {
	const kept = 2 << 10
	e.lock.Lock()
	defer e.lock.Unlock()
	e.flooded = e.flooded || len(e.unread)+len(p) > mostErrorOutput
	if !e.flooded {
		e.unread = append(e.unread, p...)
		e.tail = append(e.tail, p...)
		e.tail = e.tail[max(len(e.tail)-kept, 0):]
	}
	return len(p), nil
}

func (e *errorOutput) isFlooded() bool {
	e.lock.Lock()
	defer e.lock.Unlock()
	return e.flooded
}

// endLine ends a line that has no newline, such as a row of progress dots, which
// would never be shown and would add up to a flood.
func (e *errorOutput) endLine() {
	e.lock.Lock()
	defer e.lock.Unlock()
	if len(e.unread) > 0 && !bytes.HasSuffix(e.unread, []byte("\n")) {
		e.unread = append(e.unread, '\n')
	}
}

// printLines passes on the whole lines that have come since the last call.
func (e *errorOutput) printLines(show func(line string)) {
	e.lock.Lock()
	end := bytes.LastIndexByte(e.unread, '\n') + 1
	lines := string(e.unread[:end])
	e.unread = e.unread[end:]
	e.lock.Unlock()
	for line := range strings.Lines(lines) {
		show(strings.TrimRight(line, "\r\n"))
	}
}

// lastLines returns the end of the output, indented, to go under an error.
func (e *errorOutput) lastLines() string {
	const mostLines = 10
	e.lock.Lock()
	defer e.lock.Unlock()
	tail := strings.TrimRight(strings.ToValidUTF8(string(e.tail), "?"), " \t\r\n")
	if tail == "" {
		return ""
	}
	lines := strings.Split(strings.ReplaceAll(tail, "\r\n", "\n"), "\n")
	return "\nits standard error ends:\n  " + strings.Join(lines[max(len(lines)-mostLines, 0):], "\n  ")
}
