package videofile

import (
	"errors"

	"minebus/devices/minesweeper/internal/video"
)

// An rmvSection is a part of the file, whose length is in the header.
type rmvSection struct {
	name       string
	onlyIn     int // a version, or 0 for both
	lengthSize int
	read       func(d *decoder, version int) // nil to skip it
}

var rmvSections = []rmvSection{
	{"result", 1, 2, nil},
	{"program's name", 0, 2, nil},
	{"player's details", 0, 2, readRMVPlayer},
	{"board", 0, 2, readRMVBoard},
	{"flags", 0, 2, readRMVPreFlags},
	{"properties", 0, 2, readRMVProperties},
	{"extensions", 2, 2, nil},
	{"events", 0, 4, readRMVEvents},
}

// readRMV reads a file of Viennasweeper.
func readRMV(d *decoder) {
	if string(d.take(4)) != "*rmv" {
		d.fail(errors.New(`this is not an RMV file: it does not begin with "*rmv"`))
	}
	version := d.u16()
	switch version {
	case 1:
	case 2:
		d.skip(2) // the program and its release
	default:
		d.unknownVersion("RMV", version)
	}
	d.skip(4) // the file's size, which version 2 gets wrong
	var sections []rmvSection
	var lengths []int
	for _, section := range rmvSections {
		if section.onlyIn == 0 || section.onlyIn == version {
			sections, lengths = append(sections, section), append(lengths, d.unsigned(section.lengthSize))
		}
	}
	d.skip(2) // the checksum's length
	for i, section := range sections {
		d.part = section.name
		content := d.take(lengths[i])
		if after := d.rest; section.read != nil {
			d.rest = content
			section.read(d, version)
			d.rest = after
		}
	}
}

// readRMVPlayer takes the name, or else the nickname.
func readRMVPlayer(d *decoder, _ int) {
	details := reader{rest: d.rest} // apart, since a bad name is no damage
	for range min(details.u16(), 2) {
		if d.video.Player == "" {
			d.video.Player = decodeName(details.counted())
		}
	}
}

func readRMVBoard(d *decoder, _ int) {
	d.skip(4) // the date
	d.setSize(d.readSize())
	d.readMines(0)
}

func readRMVPreFlags(d *decoder, _ int) {
	if len(d.rest) == 0 {
		return
	}
	for left := d.u16(); left > 0 && d.ok(); left-- {
		col, row := d.u8(), d.u8()
		d.addPreFlag(row, col)
	}
}

func readRMVProperties(d *decoder, version int) {
	d.video.QuestionMarks = d.u8() == 1
	d.skip(1) // whether flags were used
	d.setMode(video.Mode(d.u8()))
	if version == 2 {
		d.skip(3) // the level and the 3BV
		d.setCellPixels(d.u8())
	}
}

func readRMVEvents(d *decoder, version int) {
	left, top := 0, 0
	if version == 1 {
		left, top = 12, 56 // it counts from the window's corner
	}
	for d.ok() {
		switch code := d.u8(); {
		case code >= 1 && code < len(mouseKinds):
			kind, ms := mouseKinds[code], int64(d.u24())
			d.skip(1)
			x, y := d.i16()-left, d.i16()-top
			if kind == "lr" && len(d.video.Actions) == 0 {
				d.addMouse("lc", ms, x, y) // recording starts with this release
			}
			d.addMouse(kind, ms, x, y)
		case code >= 15 && code <= 17: // lost, won, abandoned
			return
		case code >= 9 && code <= 27, code == 28 && version == 2: // a cell redrawn; a short movement
			d.skip(2)
		case code == 0 && version == 1:
			d.skip(4)
		default:
			d.unknownEvent(code)
		}
	}
}
