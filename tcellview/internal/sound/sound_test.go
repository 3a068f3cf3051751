package sound

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"
	"testing"
	"time"

	"minebus/core"
)

var concertA = core.Note{Pitch: 69, Instrument: 73, Volume: 127, Length: 300 * ms}

func decode(raw []byte) (samples []float64) {
	for ; len(raw) >= SampleSize; raw = raw[SampleSize:] {
		samples = append(samples, float64(int16(binary.LittleEndian.Uint16(raw)))/math.MaxInt16)
	}
	return samples
}

func render(m *Mixer, d time.Duration) []float64 {
	raw := make([]byte, Samples(d)*SampleSize)
	m.Render(raw)
	return decode(raw)
}

// strongestPitch measures each pitch over short windows, which a gap in the sound does not upset.
func strongestPitch(samples []float64) (best int) {
	var most float64
	for pitch := 40; pitch < 100; pitch++ {
		factor, power := 2*math.Cos(2*math.Pi*440*math.Exp2(float64(pitch-69)/12)/Rate), 0.0
		for window := range slices.Chunk(samples, 4096) {
			var a, b float64
			for _, sample := range window {
				a, b = sample+factor*a-b, a
			}
			power += a*a + b*b - factor*a*b
		}
		if power > most {
			best, most = pitch, power
		}
	}
	return best
}

func TestEveryInstrumentSoundsInTuneAndWithoutClicks(t *testing.T) {
	for instrument := range core.MaxMIDI + 1 {
		var m Mixer
		pitch := 57 + instrument%24
		m.Add(core.Note{Pitch: pitch, Instrument: instrument, Volume: 127, Length: 100 * ms}, 0)
		samples := render(&m, 750*ms)
		if peak := slices.Max(samples); peak < 0.03 || !m.Silent() {
			t.Fatalf("instrument %d peaks at %g; ended: %v", instrument, peak, m.Silent())
		}
		for samples[len(samples)-1] == 0 {
			samples = samples[:len(samples)-1]
		}
		if edges := slices.Concat(samples[:4], samples[len(samples)-4:]); slices.Max(edges) > 0.01 || slices.Min(edges) < -0.01 {
			t.Errorf("instrument %d clicks: %v", instrument, edges)
		}
		if instrument < 115 && strongestPitch(samples) != pitch {
			t.Errorf("instrument %d plays %d for %d", instrument, strongestPitch(samples), pitch)
		}
	}
}

func TestAFloodOfNotesIsBoundedAndDoesNotClip(t *testing.T) {
	var m Mixer
	for i := range 10_000 {
		m.Add(core.Note{Pitch: i % 200, Instrument: i%300 - 9, Volume: 999, Length: time.Hour}, 0)
	}
	samples := render(&m, 200*ms)
	if peak := max(slices.Max(samples), -slices.Min(samples)); peak > ceiling || peak < ceiling/2 || len(m.voices) > mostHeld {
		t.Errorf("%d voices peak at %g", len(m.voices), peak)
	}
	m.Hush()
	if render(&m, 30*ms); !m.Silent() {
		t.Error("it sounds on after Hush")
	}
}

func TestNotesKeepTheirSpacingAndTheStreamEnds(t *testing.T) {
	opened := make(chan io.Reader)
	p := &Player{output: func(r io.Reader) error { opened <- r; return nil }}
	for range 2 {
		note := concertA
		note.Length = 10 * ms
		p.Play(note, time.Hour)
		p.Play(note, time.Hour+90*ms)
		raw, _ := io.ReadAll(<-opened)
		samples := decode(raw)
		sounds := func(sample float64) bool { return math.Abs(sample) > 0.01 }
		first, between := slices.IndexFunc(samples, sounds), lead+int(Samples(60*ms))
		second := between + slices.IndexFunc(samples[between:], sounds)
		if gap := int64(second - first); gap < Samples(89*ms) || gap > Samples(91*ms) || len(samples) > 2*Rate {
			t.Errorf("the notes are %d samples apart, in %d", gap, len(samples))
		}
	}
}

func TestAnOutputThatFailsIsLeftAlone(t *testing.T) {
	p := &Player{output: func(io.Reader) error { return errors.New("no server") }, open: true}
	p.Play(concertA, 0)
	p.run()
	p.Play(concertA, 0)
	if p.open || !p.mixer.Silent() {
		t.Error("it has kept the note, or tried again at once")
	}
}
