package videofile

import (
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
)

// EVF's event codes, beyond mouseKinds.
const (
	evfEnd          = 0
	evfPreFlag      = 8
	evfBothDown     = 9
	evfToggleLeft   = 10 // then right and middle
	evfToggleMiddle = 12
	evfEndUnsigned  = 255 // up to version 3
	evfWait         = 255 // in version 4
)

// The bits of EVF's summary.
const evfWon, evfNoFlags, evfConverted = 128, 16, 8

// readEVF reads a file of Metasweeper and others. Question marks are off,
// whatever the settings say: programs disagree on that bit, and none plays them.
func readEVF(d *decoder) {
	version := d.u8()
	if version > 4 {
		d.unknownVersion("EVF", version)
	}
	summary := d.u8()
	if version >= 3 {
		d.skip(1) // the settings
	}
	d.setSize(minesweeper.Size{Rows: d.u8(), Cols: d.u8(), Mines: d.u16()})
	d.setCellPixels(d.u8())
	d.setMode(video.Mode(d.u16()))
	d.skip(2) // the 3BV
	if version == 4 {
		readEVF4(d, summary&evfConverted != 0)
		return
	}
	d.skip(3)      // the time
	d.skipTexts(1) // the program
	d.video.Player = decodeName(d.until(0))
	d.skipTexts(5) // the contest, an identifier, the start, the end, the country
	if version >= 2 {
		d.skipTexts(1) // the device
	}
	readEVFMines(d)
	d.part = "events"
	for code := d.u8(); code != evfEnd && code != evfEndUnsigned; code = d.u8() {
		if code > evfToggleMiddle {
			d.unknownEvent(code)
		}
		addEVFMouse(d, code, int64(d.u24()), d.u16(), d.u16())
	}
}

func readEVF4(d *decoder, converted bool) {
	d.skip(4 + 2 + 8 + 8) // the time, the country, the start, the end
	d.skipTexts(1)        // the program
	if converted {
		d.skipTexts(2) // the converter, the source's encoding
	}
	d.video.Player = decodeName(d.until(0))
	d.skipTexts(2)  // the contest, an identifier
	d.skip(d.u16()) // the device
	readEVFMines(d)
	d.part = "names of statistics"
	d.skipTexts(d.u16())
	d.part = "events"
	readEVF4Events(d)
}

// readEVF4Events adds up times and places, which are stored as differences.
func readEVF4Events(d *decoder) {
	var ms int64
	x, y, over := 0, 0, false
	for code := d.u8(); code != evfEnd; code = d.u8() {
		if code == evfWait {
			ms += int64(d.u16())
			continue
		}
		ms += int64(d.u8())
		switch {
		case code <= evfToggleMiddle:
			x, y = x+d.i16(), y+d.i16()
			if !over {
				addEVFMouse(d, code, ms, x, y)
			}
		case code >= 81 && code <= 83, code == 99: // restarted, declared won or lost, failed
			over = true
		case code >= 100 && code <= 121: // a cell redrawn
			d.skip(2)
		case code == 200: // a statistic that is a number
			d.skip(2 + 8)
		case code == 201: // one that is a text
			d.skip(2)
			d.skipTexts(1)
		default:
			d.unknownEvent(code)
		}
	}
}

func readEVFMines(d *decoder) {
	d.part = "mines"
	size := d.video.Size
	bits := d.take((size.Cells() + 7) / 8)
	for cell := range min(size.Cells(), len(bits)*8) {
		if bits[cell/8]&(0x80>>(cell%8)) != 0 {
			d.addMine(cell/size.Cols, cell%size.Cols)
		}
	}
}

func addEVFMouse(d *decoder, code int, ms int64, x, y int) {
	switch {
	case code < len(mouseKinds):
		d.addMouse(mouseKinds[code], ms, x, y)
	case code == evfPreFlag:
		d.addPreFlag(d.cellAt(y), d.cellAt(x))
	case code == evfBothDown: // left first, so that the right press sets no flag
		d.setButton('l', true, ms, x, y)
		d.setButton('r', true, ms, x, y)
	case code <= evfToggleMiddle:
		button := "lrm"[code-evfToggleLeft]
		d.setButton(button, !d.held[button], ms, x, y)
	}
}
