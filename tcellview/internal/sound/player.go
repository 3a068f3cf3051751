package sound

import (
	"io"
	"sync"
	"time"

	"minebus/core"
)

const (
	// latency is how much sound the system is asked to hold.
	latency = 40 * time.Millisecond
	// lead puts off the first note of a tune, so that the next may come a little late.
	lead = Rate * 25 / 1000
	// longestLead is how far ahead of the output a note may be.
	longestLead = Rate * 400 / 1000
	// longestRest parts two tunes.
	longestRest = time.Second
	// linger is how much silence is played before the output is closed.
	linger = Rate
	// retryGap is how long an output that has failed is left alone.
	retryGap = 5 * time.Second
)

// A Player sends notes to the system's output, which is open only while there
// is something to hear. No method waits for it, and its failures are silence.
type Player struct {
	// output plays a stream until it ends, and fails only if it has not.
	output func(io.Reader) error

	mutex   sync.Mutex
	mixer   Mixer
	open    bool
	retryAt time.Time
	heardAt int64         // the last time at which the mixer was not silent
	last    time.Duration // when the last note was played, by the caller's clock
	offset  int64         // from that clock to the mixer's
}

// NewPlayer returns a player, without opening anything.
func NewPlayer() *Player { return &Player{output: playStream} }

// Play starts a note soon. Notes keep the spacing of their times, which may be
// by any clock that runs about as fast as the real one.
func (p *Player) Play(note core.Note, at time.Duration) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if note.Volume <= 0 || time.Now().Before(p.retryAt) {
		return
	}
	now := p.mixer.Now()
	ahead := Samples(at) + p.offset - now
	if !p.open || ahead < 0 || ahead > longestLead || at-p.last > longestRest {
		p.offset = now + lead - Samples(at)
	}
	p.last = at
	p.mixer.Add(note, Samples(at)+p.offset)
	if !p.open {
		p.open = true
		go p.run()
	}
}

// Hush ends all notes.
func (p *Player) Hush() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.mixer.Hush()
}

func (p *Player) run() {
	if err := p.output(&stream{player: p}); err != nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.mixer, p.heardAt, p.open, p.retryAt = Mixer{}, 0, false, time.Now().Add(retryGap)
	}
}

// A stream is a player's samples, until there has been silence for a while.
type stream struct {
	player *Player
	ended  bool
}

func (s *stream) Read(out []byte) (int, error) {
	p := s.player
	p.mutex.Lock()
	defer p.mutex.Unlock()
	switch {
	case s.ended:
		return 0, io.EOF
	case !p.mixer.Silent():
		p.heardAt = p.mixer.Now()
	case p.mixer.Now()-p.heardAt > linger:
		s.ended, p.open = true, false
		return 0, io.EOF
	}
	out = out[:len(out)-len(out)%SampleSize]
	p.mixer.Render(out)
	return len(out), nil
}
