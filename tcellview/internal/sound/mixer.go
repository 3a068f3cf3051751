// Package sound turns notes into samples, and plays them without ever making
// its caller wait. Samples are mono, signed, 16 bits and little-endian.
package sound

import (
	"encoding/binary"
	"math"
	"slices"
	"time"

	"minebus/core"
)

const (
	// Rate is the number of samples in a second.
	Rate = 44100
	// SampleSize is the number of bytes in a sample.
	SampleSize = 2

	// mostHeld notes sound at once; another one ends the oldest.
	mostHeld = 24
	// mostVoices bounds the work, with the notes that fade or have yet to start.
	mostVoices = 96
	// ceiling is the highest sample, as a share of full scale.
	ceiling = 0.9
	// recovery brings the gain back after a peak, in about a fifth of a second.
	recovery = 5.0 / Rate
)

// Samples converts a duration to samples.
func Samples(d time.Duration) int64 { return int64(math.Round(d.Seconds() * Rate)) }

// A Mixer is the synthesiser. Its times are in samples. The zero value is silent, at time 0.
type Mixer struct {
	now     int64
	voices  []*voice
	damping float64 // how far the limiter has turned the gain down
}

// Now returns the number of samples that have been rendered.
func (m *Mixer) Now() int64 { return m.now }

// Silent reports whether no note is sounding or has yet to start.
func (m *Mixer) Silent() bool { return len(m.voices) == 0 }

// Add has a note start at a time, or now if that has passed.
func (m *Mixer) Add(note core.Note, at int64) {
	if note.Volume <= 0 || len(m.voices) >= mostVoices {
		return
	}
	added, held := newVoice(note, max(at, m.now)), 1
	for _, v := range slices.Backward(m.voices) {
		switch {
		case v.end <= added.start || v.start > added.start:
		case held >= mostHeld, v.pitch == added.pitch && v.timbre == added.timbre:
			v.end = added.start
		default:
			held++
		}
	}
	m.voices = append(m.voices, added)
}

// Hush fades out what is sounding, and drops what has yet to start.
func (m *Mixer) Hush() {
	m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.start >= m.now })
	for _, v := range m.voices {
		v.end = min(v.end, m.now)
	}
}

// Render fills a buffer with the next samples.
func (m *Mixer) Render(out []byte) {
	var room [512]float64
	for part := range slices.Chunk(out, len(room)*SampleSize) {
		block := room[:len(part)/SampleSize]
		clear(block)
		for _, v := range m.voices {
			v.addTo(block, m.now)
		}
		for i, sample := range block {
			binary.LittleEndian.PutUint16(part[i*SampleSize:], uint16(int16(m.limit(sample)*math.MaxInt16)))
		}
		m.now += int64(len(block))
		m.voices = slices.DeleteFunc(m.voices, func(v *voice) bool { return v.end+release <= m.now })
	}
}

// limit turns a loud mix down, where clipping would make it buzz.
func (m *Mixer) limit(sample float64) float64 {
	m.damping = max(m.damping*(1-recovery), 1-ceiling/max(math.Abs(sample), ceiling))
	return sample * (1 - m.damping)
}
