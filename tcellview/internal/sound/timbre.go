package sound

import "time"

// A partial is a sine wave at a multiple of the note's frequency.
type partial struct{ ratio, level float64 }

// A timbre is how an instrument sounds. The levels of its partials and its noise add up to 1 at most.
type timbre struct {
	partials []partial
	noise    float64
	attack   time.Duration // beyond the shortest, which every note has
	halfLife time.Duration // of its loudness; 0 if it is held
	// drop is by how many times its frequency a drum starts too high.
	drop float64
	// struck sounds die away in their own time, however short the note is.
	struck bool
}

const ms = time.Millisecond

var (
	piano  = timbre{partials: []partial{{1, .55}, {2, .25}, {3, .12}, {4, .08}}, halfLife: 450 * ms}
	bell   = timbre{partials: []partial{{1, .65}, {2.76, .22}, {5.4, .13}}, halfLife: 300 * ms}
	organ  = timbre{partials: []partial{{1, .42}, {2, .26}, {3, .14}, {4, .1}, {8, .06}}}
	pluck  = timbre{partials: []partial{{1, .45}, {2, .25}, {3, .16}, {4, .08}, {5, .06}}, halfLife: 250 * ms}
	bass   = timbre{partials: []partial{{1, .65}, {2, .25}, {3, .1}}, halfLife: 600 * ms}
	saw    = timbre{partials: []partial{{1, .4}, {2, .2}, {3, .13}, {4, .1}, {5, .08}, {6, .07}}}
	bowed  = timbre{partials: saw.partials, attack: 40 * ms}
	square = timbre{partials: []partial{{1, .55}, {3, .18}, {5, .11}, {7, .08}, {9, .06}}}
	flute  = timbre{partials: []partial{{1, .75}, {2, .1}, {3, .05}}, noise: .02, attack: 15 * ms}

	block  = timbre{partials: []partial{{2, .6}, {5.1, .25}}, noise: .15, halfLife: 12 * ms, struck: true}
	drum   = timbre{partials: []partial{{.5, .85}}, noise: .15, drop: 1.5, halfLife: 50 * ms, struck: true}
	shot   = timbre{partials: []partial{{.25, .25}}, noise: .75, drop: 3, halfLife: 70 * ms, struck: true}
	cymbal = timbre{noise: .8, attack: 200 * ms}
	hiss   = timbre{noise: .7, attack: 20 * ms}
)

// families has a timbre for each eight instruments of General MIDI.
var families = [16]*timbre{
	&piano, &bell, &organ, &pluck, &bass, &bowed, &bowed, &saw,
	&square, &flute, &square, &bowed, &bell, &pluck, &bell, &hiss,
}

// exceptions are the instruments that are unlike their families.
var exceptions = map[int]*timbre{
	81: &saw, 115: &block, 116: &drum, 117: &drum, 118: &drum, 119: &cymbal,
	120: &block, 123: &flute, 124: &square, 127: &shot,
}

func timbreOf(instrument int) *timbre {
	if t, found := exceptions[instrument]; found {
		return t
	}
	return families[instrument/8]
}
