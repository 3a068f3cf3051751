package companion

import (
	"fmt"
	"time"

	"minebus/core"
)

const (
	mostEchoes = 1000
	// One is forgiven in each echoLife, so that answering a timer is harmless.
	echoLife = 5 * time.Millisecond
)

// echoes finds a companion whose events only set off its own handlers again. Each
// call is short, but together they would fill the disk with the recording.
type echoes struct {
	unheard int           // its events that it has not yet been told of
	calls   int           // in a row that have sent one
	counted bool          // the current call is among those, or is not to be
	period  time.Duration // of its last event, in units of echoLife
}

func (e *echoes) send(m *core.Machine) error {
	period := m.Duration(m.Clock()) / echoLife
	e.calls = max(e.calls-int(period-e.period), 0)
	if m.Pausing() { // a real-time game paces its companions by its frames
		e.calls = 0
	}
	if !e.counted {
		e.calls++
	}
	if e.calls > mostEchoes {
		return core.LimitError(fmt.Sprintf("it sent or wrote %d times in a row; does it answer its own events?", mostEchoes))
	}
	e.unheard, e.counted, e.period = e.unheard+1, true, period
	return nil
}

func (e *echoes) hear() {
	if e.unheard == 0 {
		e.calls = 0 // it is someone else's
	} else {
		e.unheard--
	}
}
