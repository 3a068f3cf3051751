package term

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"minebus/core/text"
	"minebus/tcellview/internal/pixels"
)

// Questions to the terminal are sent and not waited for. The answers come among
// the keys, where a TTY picks them out.

var (
	// controlAnswer is a whole answer that tcell might take for a key.
	controlAnswer = text.Pattern(`^\x1b\[(\?[\d;]*[cS]|6;\d+;\d+t)$`)
	// stringAnswer is one without its terminator. tcell drops these itself.
	stringAnswer = text.Pattern(`^\x1b(_G|\]11;)[^\a]*$`)
)

// answers are what the terminal has said of itself. Its reader and the loop share them.
type answers struct {
	wake  func()               // tells the loop that a round of questions is over
	light atomic.Pointer[bool] // whether the background is, from when it is heard until it is applied

	lock     sync.Mutex
	said     pixels.Terminal
	asked    time.Time // when the last round was sent
	awaited  int       // how many rounds are still open
	replies  bool      // one has been answered
	waitedOn bool      // the loop is to be woken
}

func (a *answers) hear(answer string) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.said.Hear(answer)
	a.hearBackground(answer)
	if strings.HasPrefix(answer, "\x1b[?") && strings.HasSuffix(answer, "c") {
		a.awaited, a.replies = max(a.awaited-1, 0), true
		if a.waitedOn {
			a.waitedOn = a.awaited > 0
			a.wake()
		}
	}
}

// Graphics returns what the terminal has said so far about showing pictures.
func (t *TTY) Graphics() pixels.Terminal {
	a := &t.answers
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.said
}

// flowing reports whether answers are coming among the keys, as they do while a picture moves.
func (a *answers) flowing() bool {
	a.lock.Lock()
	defer a.lock.Unlock()
	return a.replies && (a.awaited > 0 || time.Since(a.asked) < time.Second)
}

// spellEscapes writes each Esc key as a whole sequence. A bare one, with an answer
// close behind it, would be taken by tcell for Alt.
func spellEscapes(input []byte) (spelled []byte) {
	for i, b := range input {
		spelled = append(spelled, b)
		if b == escape && (i+1 == len(input) || input[i+1] == escape) {
			spelled = append(spelled, "[27u"...)
		}
	}
	return spelled
}

// Behind reports whether more than limit rounds await their answers. If so, an event is posted as each one ends.
func (t *TTY) Behind(limit int) bool {
	a := &t.answers
	a.lock.Lock()
	defer a.lock.Unlock()
	longest := 300 * time.Millisecond
	if a.replies {
		longest = 3 * time.Second
	}
	if time.Since(a.asked) > longest {
		a.awaited = 0
	}
	a.waitedOn = a.waitedOn || a.awaited > limit
	return a.awaited > limit
}

// Query sends queries without waiting. An event is posted when they have been answered.
func (t *TTY) Query(queries []byte) { t.ask(queries, true) }

// Send writes output that needs no answer. Until the terminal has processed it, it counts towards Behind.
func (t *TTY) Send(output []byte) { t.ask(output, false) }

// ask sends some output as a round, which the terminal ends when it has dealt with all of it.
// If that has questions, the loop is woken then.
func (t *TTY) ask(output []byte, hasQuestions bool) {
	a := &t.answers
	a.lock.Lock()
	if a.replies || hasQuestions {
		a.awaited, a.asked, a.waitedOn = a.awaited+1, time.Now(), a.waitedOn || hasQuestions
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
