package console

import "slices"

const scrollbackLimit = 1 << 20

// A scrollback keeps the end of a stream. Bytes are never changed once added,
// so a copy of the struct is a snapshot.
type scrollback struct {
	text    []byte
	dropped uint64
}

func (s *scrollback) add(text []byte) {
	s.text = append(s.text, text...)
	if excess := len(s.text) - scrollbackLimit; excess > 0 {
		s.text, s.dropped = s.text[excess:], s.dropped+uint64(excess)
	}
}

// detach makes the next add copy the text, which a later snapshot may share.
func (s *scrollback) detach() { s.text = slices.Clip(s.text) }

func (s *scrollback) latest() ([]byte, uint64) { return s.text, s.dropped }
