package console

import "slices"

// These are the bytes that are kept for the screen, and of the output for scripts.
const scrollbackLimit, outputLimit = 1 << 20, 16 << 20

// A scrollback keeps the end of a stream. Its snapshots share what they have in
// common, so saving or restoring one costs only as much as the text that differs.
type scrollback struct {
	limit   int
	text    []byte // up to a quarter more than the limit, so that it is seldom moved
	dropped uint64 // the bytes before text
	saved   *piece // the start of text, as it was last saved or restored
}

// A piece is the text that was added between two snapshots. It never changes.
type piece struct {
	previous *piece
	text     string
	end      int // in the scrollback's text
}

// length includes the previous pieces.
func (p *piece) length() int {
	if p == nil {
		return 0
	}
	return p.end
}

type savedScrollback struct {
	last    *piece
	dropped uint64
}

func (s *scrollback) add(text []byte) {
	s.text = append(s.text, text...)
	if excess := len(s.text) - s.limit; excess > s.limit/4 {
		s.text, s.dropped, s.saved = slices.Delete(s.text, 0, excess), s.dropped+uint64(excess), nil
	}
}

func (s *scrollback) latest() ([]byte, uint64) {
	excess := max(len(s.text)-s.limit, 0)
	return s.text[excess:], s.dropped + uint64(excess)
}

func (s *scrollback) save() savedScrollback {
	if added := s.text[s.saved.length():]; len(added) > 0 {
		s.saved = &piece{s.saved, string(added), len(s.text)}
	}
	return savedScrollback{s.saved, s.dropped}
}

func (s *scrollback) restore(to savedScrollback) {
	length := to.last.length()
	s.text = slices.Grow(s.text, max(length-len(s.text), 0))[:length]
	// Both chains are followed back to the piece that they share.
	for have, want := s.saved, to.last; have != want; {
		if have.length() > want.length() {
			have = have.previous
		} else {
			copy(s.text[want.previous.length():], want.text)
			want = want.previous
		}
	}
	s.saved, s.dropped = to.last, to.dropped
}
