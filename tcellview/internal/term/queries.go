package term

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"minebus/core/text"
	"minebus/tcellview/internal/pixels"
)

// Queries are sent without waiting. Their answers arrive among the keys, where a TTY
// picks them out. Output is sent in rounds, each ending with a query for the device
// attributes: its answer shows that the terminal has processed the whole round.

var (
	// controlAnswer is a whole answer that tcell might take for a key.
	controlAnswer = text.Pattern(`^\x1b\[(\?[\d;]*[cS]|6;\d+;\d+t)$`)
	// stringAnswer is an APC or OSC answer without its terminator. tcell drops these itself.
	stringAnswer = text.Pattern(`^\x1b(_G|\]11;)[^\a]*$`)
)

// answers holds what the terminal has answered. The reading goroutine and the event loop share it.
type answers struct {
	wake  func()               // tells the loop that a round has been answered
	light atomic.Pointer[bool] // whether the background is light; nil unless an answer waits to be taken

	lock       sync.Mutex
	graphics   pixels.Terminal
	lastSent   time.Time // when the last round was sent
	pending    int       // how many rounds are still open
	responsive bool      // the terminal has answered at least one round
	wakeWanted bool      // the loop is to be woken
}

func (a *answers) record(answer string) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.graphics.Hear(answer)
	a.recordBackground(answer)
	if strings.HasPrefix(answer, "\x1b[?") && strings.HasSuffix(answer, "c") {
		a.pending, a.responsive = max(a.pending-1, 0), true
		if a.wakeWanted {
			a.wakeWanted = a.pending > 0
			a.wake()
		}
	}
}

// Graphics returns what the terminal has said so far about showing pictures.
func (t *TTY) Graphics() pixels.Terminal {
	a := &t.answers
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.graphics
}

// expected reports whether answers may be arriving among the keys, as they do while a picture moves.
func (a *answers) expected() bool {
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.responsive && (a.pending > 0 || time.Since(a.lastSent) < time.Second)
}

// encodeEscapes writes each Esc key as a whole sequence. A bare one, with an answer
// close behind it, would be taken by tcell for Alt.
func encodeEscapes(input []byte) (encoded []byte) {
	for i, b := range input {
		encoded = append(encoded, b)
		if b == escape && (i+1 == len(input) || input[i+1] == escape) {
			encoded = append(encoded, "[27u"...)
		}
	}
	return encoded
}

// Behind reports whether more than limit rounds await their answers. If so, an event is posted as each one ends.
func (t *TTY) Behind(limit int) bool {
	a := &t.answers
	a.lock.Lock()
	defer a.lock.Unlock()
	longest := 300 * time.Millisecond
	if a.responsive {
		longest = 3 * time.Second
	}
	if time.Since(a.lastSent) > longest {
		a.pending = 0
	}
	a.wakeWanted = a.wakeWanted || a.pending > limit
	return a.pending > limit
}

// Query sends queries without waiting. An event is posted when they have been answered.
func (t *TTY) Query(queries []byte) { t.sendRound(queries, true) }

// Send writes output that needs no answer. Until the terminal has processed it, it counts towards Behind.
func (t *TTY) Send(output []byte) { t.sendRound(output, false) }

// sendRound writes output as one round. If it has queries, the loop is woken when the round ends.
func (t *TTY) sendRound(output []byte, hasQueries bool) {
	a := &t.answers
	a.lock.Lock()
	if a.responsive || hasQueries {
		a.pending, a.lastSent, a.wakeWanted = a.pending+1, time.Now(), a.wakeWanted || hasQueries
		output = append(output, pixels.AskAttributes...)
	}
	a.lock.Unlock()
	_, _ = t.Write(output) // the reader reports a terminal that is gone
}

// AwaitAnswers keeps answers that are on their way from being typed into the shell.
func (t *TTY) AwaitAnswers() {
	for t.Behind(0) {
		time.Sleep(5 * time.Millisecond)
	}
}
