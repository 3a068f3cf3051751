package core

// An Attention helps a device that real-time programs poll to be a Waiter. Such
// a program never stops for input, so it counts as wanting some between frames.
// The zero value has seen no poll; a copy is a snapshot.
type Attention struct{ first, last uint64 }

// longestTurn is the instructions after which a program that never pauses has had its turn.
const longestTurn = 1 << 18

// Note is called when the instruction being executed polls the device.
func (a *Attention) Note(m *Machine) {
	if a.last = m.count + 1; a.first == 0 {
		a.first = a.last
	}
}

// WantsInput reports whether the program has polled and now sleeps or looks at
// the time, or does nothing but poll. For one that paces itself by counting, any
// poll does after a while.
func (a *Attention) WantsInput(m *Machine) bool {
	polled := a.first > 0
	onlyPolls := m.loop.Instructions > 0 && m.idle() && a.last > m.provenAt
	pollingTooLong := a.last == m.count && a.last-a.first >= longestTurn
	return polled && (m.Pausing() || onlyPolls || pollingTooLong)
}

// Finished reports whether the program has ended the frame in which it first
// polled, or is idle and so will do nothing new.
func (a *Attention) Finished(m *Machine) bool {
	return m.idle() || a.first > 0 && (m.frameEndedAt >= a.first || m.count >= a.first+longestTurn)
}
