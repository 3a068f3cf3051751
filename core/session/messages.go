package session

import "slices"

// messages are what a session has to tell the player.
type messages struct {
	notices     []string
	information string
	warned      []string
}

// Notify leaves a message for the player.
func (s *Session) Notify(message string) { s.notices = append(s.notices, message) }

// Inform sets a line that is shown for as long as there is nothing else to say.
func (s *Session) Inform(line string) { s.information = line }

// Information returns that line.
func (s *Session) Information() string { return s.information }

func (s *Session) warnOnce(message string) {
	if !slices.Contains(s.warned, message) {
		s.warned = append(s.warned, message)
		s.Notify(message)
	}
}

// TakeNotices returns, once, the messages for the player.
func (s *Session) TakeNotices() []string {
	notices := s.notices
	s.notices = nil
	return notices
}
