package export

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"time"

	"minebus/core"
	"minebus/core/load"
	"minebus/tcellview/internal/sound"
)

const (
	// longestSilence is what a longer one is cut to, and how long the last notes may ring.
	longestSilence = 10 * sound.Rate
	wavHeaderSize  = 44
	mostWAVSamples = (math.MaxUint32 - wavHeaderSize) / sound.SampleSize
)

// A tape takes the samples of notes as they are played. Its times are in samples.
type tape struct {
	*spool
	mixer   sound.Mixer
	cut     int64 // all the silence that was left out
	silence int64 // since the last note ended
	notes   int
	block   [512 * sound.SampleSize]byte
}

func writeWAV(r load.Rendering, w io.Writer) error {
	samples, err := newSpool()
	if err != nil {
		return err
	}
	defer samples.discard()
	t := &tape{spool: samples}
	t.windTo(sound.Samples(listen(r, t.add)))
	for end := t.mixer.Now() + longestSilence; !t.mixer.Silent(); t.render(math.MaxInt64) {
		if t.mixer.Now() >= end {
			t.mixer.Hush()
		}
	}
	switch {
	case t.notes == 0:
		return errors.New("--export wav: no notes are played in this recording")
	case t.mixer.Now() > mostWAVSamples:
		return errors.New("--export wav: the sound is longer than the 13 hours that a WAV file can hold; choose a part with --game")
	}
	return t.copyTo(w, bytes.NewReader(wavHeader(uint32(t.mixer.Now())*sound.SampleSize)))
}

// listen plays a recording, and tells when each note comes for someone who watches it. It returns how long that takes.
func listen(r load.Rendering, hear func(core.Note, time.Duration)) (elapsed time.Duration) {
	timeline, m := r.Session.Timeline(), r.Session.Machine()
	var from uint64
	var lastEvent time.Duration
	timeOf := func(clock uint64) time.Duration { return elapsed + m.Duration(max(clock, from)-from) }
	defer m.OnNote(func(note core.Note) { hear(note, timeOf(m.Clock())) })()
	for !timeline.Ended() {
		place := timeline.Position().Entry
		from = m.Clock()
		r.Session.Viewer().Play(core.Unlimited())
		if timeline.Position().Entry == place {
			elapsed = timeOf(m.Clock())
			continue
		}
		entry := &timeline.Recording().Entries[timeline.Position().Entry-1]
		elapsed = timeOf(entry.Clock) // a rewind has moved the clock since
		if entry.IsEvent() {
			elapsed = max(elapsed, lastEvent+timeline.Recording().Pace(elapsed-lastEvent))
			lastEvent = elapsed
		}
	}
	return elapsed
}

func (t *tape) add(note core.Note, at time.Duration) {
	t.windTo(sound.Samples(at))
	t.mixer.Add(note, t.mixer.Now())
	t.notes, t.silence = t.notes+1, 0
}

// windTo renders up to a time of the recording.
func (t *tape) windTo(at int64) {
	for t.mixer.Now()+t.cut < at {
		if t.silence >= longestSilence || t.mixer.Now() > mostWAVSamples {
			t.cut = at - t.mixer.Now()
			return
		}
		t.render(at - t.cut - t.mixer.Now())
	}
}

// render writes one block, of so many samples at most.
func (t *tape) render(most int64) {
	count := min(most, int64(len(t.block)/sound.SampleSize))
	if t.mixer.Silent() {
		t.silence += count
	}
	block := t.block[:count*sound.SampleSize]
	t.mixer.Render(block)
	_, _ = t.Write(block) // copyTo reports it
}

func wavHeader(size uint32) []byte {
	const formatSize, pcm, mono = 16, 1, 1
	u16, u32 := binary.LittleEndian.AppendUint16, binary.LittleEndian.AppendUint32
	header := u32([]byte("RIFF"), wavHeaderSize-8+size)
	header = u32(append(header, "WAVEfmt "...), formatSize)
	header = u16(u16(header, pcm), mono)
	header = u32(u32(header, sound.Rate), sound.Rate*sound.SampleSize)
	header = u16(u16(header, sound.SampleSize), 8*sound.SampleSize)
	return u32(append(header, "data"...), size)
}
