package console

import "slices"

// These are the bytes that are kept for the screen, and of the output for scripts.
const scrollbackLimit, outputLimit = 1 << 20, 16 << 20

// A scrollback keeps the end of a stream. Bytes are never changed once added,
// so a copy of the struct is a snapshot.
type scrollback struct {
	text    []byte
	dropped uint64
}

func (s *scrollback) add(text []byte, limit int) {
	s.text = append(s.text, text...)
	if excess := len(s.text) - limit; excess > 0 {
		s.text, s.dropped = s.text[excess:], s.dropped+uint64(excess)
	}
}

// detach makes the next add copy the text, which a later snapshot may share.
func (s *scrollback) detach() { s.text = slices.Clip(s.text) }

func (s *scrollback) latest() ([]byte, uint64) { return s.text, s.dropped }
