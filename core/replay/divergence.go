package replay

import (
	"fmt"
)

// A Divergence is the first place where playback differed from the recording.
// The causes are a digest that differs or is missing; a wrong entry number, count,
// clock or summary; an impossible rewind or slot; a request for an outside answer
// at another point; and a device's failure that the recording does not have.
type Divergence struct {
	// Place is that of the entry, counted from 1.
	Place int
	// Entry says what the entry is, and Why what was wrong.
	Entry, Why string
	// Parts are the devices or parts whose digests differ, if that was it.
	Parts []string
}

func (d *Divergence) Error() string {
	return fmt.Sprintf("playback diverges at event %d, %s: %s", d.Place, d.Entry, d.Why)
}

// Divergence returns where playback has first gone astray, or nil.
func (t *Timeline) Divergence() *Divergence { return t.divergence }

func (t *Timeline) diverge(place int, why string, parts ...string) {
	if t.divergence == nil || place < t.divergence.Place {
		t.divergence = &Divergence{place, "after the last", why, parts}
		if place <= len(t.recording.Entries) {
			t.divergence.Entry = t.recording.entry(place).String()
		}
	}
}
