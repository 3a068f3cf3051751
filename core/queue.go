package core

import (
	"errors"
	"fmt"
	"slices"
)

// maxQueued bounds the events that a program can leave untaken.
const maxQueued = 1 << 16

// ErrHalted refuses an event for a program that has ended.
var ErrHalted = errors.New("the program has ended")

type queued struct {
	Event
	request  Event // as it was sent
	receiver *receiver
	fromBoot bool
}

// A Journal is told all that enters a machine, so that it can be played again.
type Journal interface {
	// Delivered is called just after an event has taken effect. The count and
	// the clock are those from just before it.
	Delivered(event Event, count, clock uint64)
	// Outside returns what the host answers: by calling ask, or from the record.
	Outside(ask func() []byte) []byte
}

// SetJournal gives the machine its journal.
func (m *Machine) SetJournal(journal Journal) { m.journal = journal }

// Outside is how a device gets anything from the host, such as the contents of
// a file. In playback the recorded answer is returned and ask is not called.
func (m *Machine) Outside(ask func() []byte) []byte {
	if m.journal == nil {
		return ask()
	}
	return m.journal.Outside(ask)
}

// Send queues an event. Run delivers it when its device is ready, after all
// earlier events for that device.
func (m *Machine) Send(request Event) error {
	event, _ := m.resolve(request)
	r, err := m.receiverOf(event)
	switch {
	case err != nil:
		return err
	case m.halt != nil && event.Device != Controls:
		return ErrHalted
	case len(m.queue) >= maxQueued:
		return LimitError(fmt.Sprintf("the program has left %d events untaken, which is the limit", maxQueued))
	}
	if err := r.screen(event); err != nil {
		return err
	}
	m.queue = append(m.queue, queued{Event: event, request: request, receiver: r})
	m.watchOneTurn()
	return nil
}

// Apply delivers an event now, whether its device is ready or not. It is for
// playback and for the events of Controls.
func (m *Machine) Apply(event Event) error {
	r, err := m.receiverOf(event)
	if err != nil {
		return err
	}
	// A device that queued an event at power-on must not get it twice.
	if i := slices.IndexFunc(m.queue, func(q queued) bool { return q.fromBoot && q.Equal(event) }); i >= 0 {
		m.queue = slices.Delete(m.queue, i, i+1)
	}
	return m.deliver(r, event)
}

// Ready reports whether a device would take an event now.
func (m *Machine) Ready(device string) bool {
	return slices.ContainsFunc(m.receivers, func(r receiver) bool {
		return r.name == device && (m.halt == nil || device == Controls) && r.Ready()
	})
}

// Queued returns the events that wait for a device, oldest first.
func (m *Machine) Queued(device string) []Event {
	var events []Event
	for _, q := range m.queue {
		if q.Device == device {
			events = append(events, q.Event)
		}
	}
	return events
}

// HasQueued reports whether any event waits for a device.
func (m *Machine) HasQueued(device string) bool {
	return slices.ContainsFunc(m.queue, func(q queued) bool { return q.Device == device })
}

// Refuse is how a device tells the person why it has turned the program down.
func (m *Machine) Refuse(reason error) { m.refused = append(m.refused, reason) }

// TakeRefusals returns, once, why queued events have been dropped, and what Refuse was told.
func (m *Machine) TakeRefusals() []error {
	refused := m.refused
	m.refused = nil
	return refused
}

func (m *Machine) deliver(r *receiver, event Event) error {
	count, clock := m.count, m.clock
	if err := r.Deliver(event); err != nil {
		return err
	}
	m.disturb()
	m.blocked = false // the read is tried again, since playback may not have tried it yet
	if m.journal != nil {
		m.journal.Delivered(event, count, clock)
	}
	return nil
}

// deliverNext delivers the oldest event whose device is ready, if there is one.
func (m *Machine) deliverNext() bool {
	first := len(m.queue)
	for i := range m.receivers {
		r := &m.receivers[i]
		if m.halt != nil && r.name != Controls {
			continue
		}
		if at := slices.IndexFunc(m.queue[:first], func(q queued) bool { return q.receiver == r }); at >= 0 && r.Ready() {
			first = at
		}
	}
	if first == len(m.queue) {
		return false
	}
	next := m.queue[first]
	m.queue = slices.Delete(m.queue, first, first+1)
	if _, wanted := m.resolve(next.request); wanted {
		m.refuse(m.deliver(next.receiver, next.Event))
	}
	return true
}

// Block stops the processor until the console gets an event. The instruction
// that was reading must have changed nothing, for it is executed again.
func (m *Machine) Block() {
	m.blocked = true
	for i := 0; i < len(m.queue); i++ {
		if err := m.queue[i].receiver.screen(m.queue[i].Event); err != nil {
			m.refuse(err)
			m.queue = slices.Delete(m.queue, i, i+1)
			i--
		}
	}
}

// Blocked reports whether the program is waiting in a console read.
func (m *Machine) Blocked() bool { return m.blocked }

func (m *Machine) refuse(err error) {
	if err != nil && len(m.refused) < maxQueued {
		m.refused = append(m.refused, err)
	}
}
