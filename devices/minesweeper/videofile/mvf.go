package videofile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
)

// readMVF reads a file of Minesweeper Clone.
func readMVF(d *decoder) {
	const releaseAt = 27 // in the banner
	switch {
	case bytes.HasPrefix(d.rest, []byte{0, 0}): // 0.97 without its banner
		d.skip(7)
		readShuffledMVF(d, false)
	case bytes.HasPrefix(d.rest, []byte{0x11, 0x4d}):
		d.skip(releaseAt)
		switch release := d.u8(); release {
		case '5':
			d.skip(74 - releaseAt - 1)
			readShuffledMVF(d, false)
		case '6', '7':
			d.skip(71 - releaseAt - 1)
			readShuffledMVF(d, true)
		case '8':
			d.fail(video.Unsupported(`the mode "Funny Mode"`))
		default:
			d.unknownVersion("MVF", fmt.Sprintf("%q", rune(release)))
		}
	default:
		readEarlyMVF(d)
	}
}

// A mouseState is what MVF records instead of events.
type mouseState struct {
	ms, x, y            int
	left, right, middle bool
}

// addState adds the presses that lead to a state, and then the releases.
func (d *decoder) addState(s mouseState) {
	for _, pressing := range [...]bool{true, false} {
		for i, down := range [...]bool{s.left, s.right, s.middle} {
			if down == pressing {
				d.setButton("lrm"[i], down, int64(s.ms), s.x, s.y)
			}
		}
	}
}

// mvfModes go by the file's numbers. All higher ones are cheat modes too.
var mvfModes = [...]video.Mode{1: video.Standard, video.Density, video.KnownBoard, video.Cheat}

// readShuffledMVF reads 0.97, or with wide the longer records of 2006 and 2007.
func readShuffledMVF(d *decoder, wide bool) {
	scoreSize, recordSize, unpack := 13, 5, unpack097
	if wide {
		scoreSize, recordSize, unpack = 3, 6, unpack2006
	}
	d.skip(8) // the date and the level
	if mode := d.u8(); mode == 0 {
		d.fail(video.Unsupported("the unknown mode 0"))
	} else {
		d.setMode(mvfModes[min(mode, len(mvfModes)-1)])
	}
	d.skip(scoreSize)
	d.video.QuestionMarks = d.u8() != 0
	d.setSize(d.readSize())
	d.readMines(1)
	d.part = "player's name"
	d.video.Player = decodeName(d.counted())
	d.part = "events"
	order := bitOrder(d.u16(), recordSize)
	for left := d.u24(); left > 0; left-- {
		record := d.take(recordSize)
		if record == nil {
			return
		}
		var plain bitFields
		for n, at := range order {
			plain |= bitFields(record[at/8]>>(at%8)&1) << n
		}
		state := unpack(plain)
		state.right, state.middle, state.left = plain&1 != 0, plain&2 != 0, plain&4 != 0
		d.addState(state)
	}
}

type bitFields uint64

func (b bitFields) field(first, last int) int { return int(b >> first & (1<<(last-first+1) - 1)) }

func unpack097(b bitFields) mouseState {
	return mouseState{y: b.field(3, 11), x: b.field(12, 20), ms: b.field(21, 27)*10 + b.field(28, 37)*1000}
}

func unpack2006(b bitFields) mouseState {
	const margin = 32
	return mouseState{y: b.field(3, 13) - margin, x: b.field(14, 24) - margin, ms: b.field(25, 46)}
}

// bitOrder returns where a key puts each bit of a record. The key gives a
// digit to every place, and the places are sorted by those.
func bitOrder(key, recordSize int) []int {
	a, b := math.Sqrt(float64(key)), math.Sqrt(float64(key)+1000)
	c, d := math.Sqrt(a+1000), math.Sqrt(b+1000)
	values := []float64{math.Cos(c + 1000), math.Sin(math.Sqrt(b)), math.Cos(c), math.Sin(math.Sqrt(a) + 1000), math.Cos(d), math.Sin(d)}
	digits := ""
	for _, value := range values[:recordSize] {
		digits += fmt.Sprintf("%08d", int(math.Round(math.Abs(value)*1e8)))[:8]
	}
	order := make([]int, len(digits))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(digits[i], digits[j]) })
	return order
}

// readEarlyMVF reads 0.96 and before, which have no signature and no count of records.
func readEarlyMVF(d *decoder) {
	const recordSize, nameSize = 8, 100
	size := d.readSize()
	if !slices.ContainsFunc(classicSizes, func(s minesweeper.Size) bool { return s.Rows == size.Rows && s.Cols == size.Cols }) {
		d.fail(errors.New("this is not an MVF file: it begins with neither a banner nor a standard board"))
	}
	d.setSize(size)
	d.readMines(0)
	d.video.QuestionMarks = d.u8() != 0
	d.skip(1)
	d.part = "events"
	records := reader{rest: d.take(len(d.rest) - earlyTrailerSize(d.rest))}
	end := d.u16()*1000 + d.u8()*10
	if len(d.rest) > nameSize {
		d.video.Player = decodeName(d.take(nameSize))
	}
	var last mouseState
	for len(records.rest) >= recordSize && d.ok() {
		ms, buttons := records.u8()*1000+records.u8()*10, records.u8()
		if ms < last.ms || ms > end {
			break
		}
		last = mouseState{ms: ms, x: records.u16(), y: records.u16(), left: buttons&1 != 0, middle: buttons&2 != 0, right: buttons&4 != 0}
		records.skip(1)
		d.addState(last)
	}
	d.addState(mouseState{ms: last.ms, x: last.x, y: last.y})
}

// earlyTrailerSize tells the releases apart by their checksums, which were digits at first.
func earlyTrailerSize(file []byte) int {
	digitAt := func(fromEnd int) bool {
		at := len(file) - fromEnd
		return at >= 0 && file[at] >= '0' && file[at] <= '9'
	}
	switch {
	case !digitAt(1) && !digitAt(22):
		return 125
	case bytes.HasSuffix(file[:max(len(file)-10, 0)], []byte("   ")):
		return 113
	}
	return 13
}
