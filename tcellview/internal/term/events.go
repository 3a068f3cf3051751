package term

import (
	"time"

	"github.com/gdamore/tcell/v2"
)

const (
	// ctrlCTimeout is how long Ctrl+C waits for the input before it, which is then dropped.
	ctrlCTimeout = 400 * time.Millisecond
	// lineFeedGap tells the second half of a CRLF from Ctrl+J, where a paste is not announced.
	lineFeedGap = 20 * time.Millisecond
)

// Events delivers the input of a screen until done is closed.
// It keeps polling after done is closed, since Fini deadlocks on a full queue.
func Events(screen tcell.Screen, done <-chan struct{}) <-chan tcell.Event {
	arriving, events := make(chan tcell.Event), make(chan tcell.Event, 4096)
	go queueEvents(arriving, events, done)
	go func() {
		var decoder Decoder
		for polled := screen.PollEvent(); polled != nil; polled = screen.PollEvent() {
			for _, event := range decoder.Decode(polled) {
				select {
				case arriving <- event:
				case <-done:
				}
			}
		}
	}()
	return events
}

// A Decoder corrects the events that tcell makes of a TTY's input. The zero value is ready to use.
type Decoder struct {
	lines   lineEnds
	buttons buttonTracker
}

// Decode returns the events, if any, that one of tcell's stands for.
func (d *Decoder) Decode(event tcell.Event) []tcell.Event {
	return d.buttons.translate(d.lines.translate(decodeChange(event)))
}

// queueEvents buffers any amount of input, so that a Ctrl+C behind a long paste is still seen.
func queueEvents(arriving <-chan tcell.Event, events chan tcell.Event, done <-chan struct{}) {
	var backlog []tcell.Event
	var overdue <-chan time.Time
	for {
		var out chan<- tcell.Event
		var next tcell.Event
		if len(backlog) > 0 {
			out, next = events, backlog[0]
		}
		select {
		case event := <-arriving:
			backlog = append(backlog, event)
			if IsCtrlC(event) && overdue == nil {
				overdue = time.After(ctrlCTimeout)
			}
		case out <- next:
			backlog = backlog[1:]
		case <-overdue:
			drain(events)
			backlog = []tcell.Event{tcell.NewEventKey(tcell.KeyCtrlC, 0, tcell.ModCtrl)}
		case <-done:
			return
		}
	}
}

// IsCtrlC reports whether an event is that key.
func IsCtrlC(event tcell.Event) bool {
	key, ok := event.(*tcell.EventKey)
	return ok && key.Key() == tcell.KeyCtrlC
}

func drain(queue <-chan tcell.Event) {
	for {
		select {
		case <-queue:
		default:
			return
		}
	}
}

// lineEnds makes one Enter of a CRLF.
type lineEnds struct {
	pasting bool
	entered time.Time // zero unless the last key was Enter
}

// translate returns nil for the line feed of a CRLF, and any other event as it is.
func (l *lineEnds) translate(event tcell.Event) tcell.Event {
	entered := l.entered
	switch event := event.(type) {
	case *tcell.EventPaste:
		*l = lineEnds{pasting: event.Start()}
	case *tcell.EventKey:
		l.entered = time.Time{}
		if event.Key() == tcell.KeyEnter {
			l.entered = event.When()
		}
		if event.Key() == tcell.KeyCtrlJ && !entered.IsZero() && (l.pasting || event.When().Sub(entered) < lineFeedGap) {
			return nil
		}
	}
	return event
}
