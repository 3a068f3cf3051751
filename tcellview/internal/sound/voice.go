package sound

import (
	"math"
	"time"

	"minebus/core"
)

const (
	// A note fades in and out over these many samples, or it would click.
	shortestAttack = Rate * 4 / 1000
	release        = Rate * 25 / 1000
	// longestNote keeps a stray length from droning for days.
	longestNote = time.Minute
	// loudest leaves room for a chord of three at the usual volume.
	loudest = 0.6
	// halvings is after how many half-lives a sound cannot be heard.
	halvings = 10
	// dropDecay brings a drum down to its pitch in some 30 ms.
	dropDecay = 1 - 60.0/Rate
)

// A voice is one note on its way through the mixer. Times are in samples.
type voice struct {
	*timbre
	pitch        int
	start, end   int64 // the release begins at the end
	step, phase  float64
	level, decay float64
	sharp        float64 // what is left of the drop
	hissing      float64 // the noise, filtered
	random       uint32
}

func newVoice(note core.Note, start int64) *voice {
	t := timbreOf(midi(note.Instrument))
	volume := float64(midi(note.Volume)) / core.MaxMIDI
	v := &voice{timbre: t, pitch: midi(note.Pitch), start: start, level: loudest * volume * volume, decay: 1, sharp: t.drop, random: uint32(start)}
	v.step = 440 * math.Exp2(float64(v.pitch-69)/12) / Rate
	length := min(max(note.Length, 0), longestNote)
	if t.halfLife > 0 {
		v.decay = math.Exp2(-1 / float64(Samples(t.halfLife)))
		if t.struck || length > halvings*t.halfLife {
			length = halvings * t.halfLife
		}
	}
	v.end = start + Samples(length)
	return v
}

func midi(value int) int { return min(max(value, 0), core.MaxMIDI) }

// addTo adds the voice to a block of samples that begins at a time.
func (v *voice) addTo(block []float64, at int64) {
	attack := float64(shortestAttack + Samples(v.attack))
	for now := max(at, v.start); now < min(at+int64(len(block)), v.end+release); now++ {
		envelope := min(float64(now-v.start)/attack, 1) * min(float64(v.end+release-now)/release, 1)
		block[now-at] += v.level * envelope * v.next()
		v.level *= v.decay
	}
}

// next returns the next sample of the wave.
func (v *voice) next() (sample float64) {
	step := v.step * (1 + v.sharp)
	v.phase, v.sharp = v.phase+step, v.sharp*dropDecay
	for _, p := range v.partials {
		if p.ratio*step < 0.5 { // a higher one would fold back as a false note
			sample += p.level * sine(p.ratio*v.phase)
		}
	}
	if v.noise > 0 {
		v.random = v.random*1664525 + 1013904223
		white := float64(int32(v.random)) / math.MaxInt32
		v.hissing += (white - v.hissing) * min(48*v.step, 1) // a higher note is brighter
		sample += v.noise * v.hissing
	}
	return sample
}

// sine is within 0.1% of the sine of so many turns, and much quicker than math.Sin.
func sine(turns float64) float64 {
	x := 1 - 2*(turns-math.Floor(turns))
	parabola := 4 * x * (1 - math.Abs(x))
	return parabola * (0.775 + 0.225*math.Abs(parabola))
}
