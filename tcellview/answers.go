package tcellview

import (
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"minebus/core/text"
	"minebus/tcellview/internal/pixels"
)

// Questions to the terminal are sent and not waited for. The answers come among
// the keys, where a reportingTty picks them out.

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

func (a *answers) latest() pixels.Terminal {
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

// open returns how many rounds may yet be answered, and has the loop woken if they are more than some.
func (a *answers) open(wakeAbove int) int {
	a.lock.Lock()
	defer a.lock.Unlock()
	longest := 300 * time.Millisecond
	if a.replies {
		longest = 3 * time.Second
	}
	if time.Since(a.asked) > longest {
		a.awaited = 0
	}
	a.waitedOn = a.waitedOn || a.awaited > wakeAbove
	return a.awaited
}

// ask sends some output as a round, which the terminal ends when it has dealt with all of it.
// If that has questions, the loop is woken then.
func (t *reportingTty) ask(output []byte, hasQuestions bool) {
	a := &t.answers
	a.lock.Lock()
	if a.replies || hasQuestions {
		a.awaited, a.asked, a.waitedOn = a.awaited+1, time.Now(), a.waitedOn || hasQuestions
		output = append(output, pixels.AskAttributes...)
	}
	a.lock.Unlock()
	_, _ = t.Write(output) // the reader reports a terminal that is gone
}

// await keeps answers that are on their way from being typed into the shell.
func (a *answers) await() {
	for a.open(0) > 0 {
		time.Sleep(5 * time.Millisecond)
	}
}
