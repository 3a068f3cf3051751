package videofile

import (
	"bytes"

	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
)

// classicSizes are beginner, intermediate and expert.
var classicSizes = []minesweeper.Size{{Rows: 8, Cols: 8, Mines: 10}, {Rows: 16, Cols: 16, Mines: 40}, {Rows: 16, Cols: 30, Mines: 99}}

var avfKinds = map[int]video.Kind{
	1: "mv", 3: "lc", 5: "lr", 9: "rc", 17: "rr", 33: "mc", 65: "mr",
	11: "sc", 21: "lr", 145: "rr", 193: "mr",
}

// readAVF reads a file of Minesweeper Arbiter, whose versions are all alike.
func readAVF(d *decoder) {
	const beginner, custom = 3, 6
	d.skip(5)
	switch level := d.u8(); {
	case level == custom:
		d.setSize(minesweeper.Size{Cols: d.u8() + 1, Rows: d.u8() + 1, Mines: d.u16()})
	case level >= beginner && level < custom:
		d.setSize(classicSizes[level-beginner])
	default:
		d.damaged("unknown level %d", level)
	}
	d.part = "mines"
	for range d.video.Size.Mines {
		d.addMine(d.u8()-1, d.u8()-1)
	}
	readAVFDescription(d)
	readAVFEvents(d)
	// The last line names the program, and the one before it the player.
	if end := bytes.LastIndexByte(d.rest, '\r'); end >= 0 {
		d.video.Player = decodeName(d.rest[bytes.LastIndexByte(d.rest[:end], '\r')+1 : end])
	}
}

// readAVFDescription finds a text such as "[0|...]" among bytes of no fixed length.
func readAVFDescription(d *decoder) {
	const marksOn, marksOff = 17, 127
	d.part = "description"
	skipTo(d, 5, func(b []byte) bool { return b[2] == '[' && b[3] >= '0' && b[3] <= '3' && b[4] == '|' })
	marks := d.u8()
	if marks != marksOn && marks != marksOff {
		d.damaged("unknown setting %d for question marks", marks)
	}
	d.video.QuestionMarks = marks == marksOn
	d.skip(2)
	d.until(']')
}

func readAVFEvents(d *decoder) {
	d.part = "events"
	// The first event is in the first second, and near the board.
	skipTo(d, 3, func(b []byte) bool { return b[1] <= 1 && b[2] == 1 })
	for e := d.take(8); e != nil; e = d.take(8) {
		join := func(high, low int) int { return int(e[high])<<8 | int(e[low]) }
		seconds := join(6, 2) - 1
		if seconds < 0 {
			return
		}
		if kind, known := avfKinds[int(e[0])]; known {
			d.addMouse(kind, int64(seconds*1000+int(e[4])*10), join(1, 3), join(5, 7))
		} else {
			d.unknownEvent(int(e[0]))
		}
	}
}

// skipTo skips to the first run of length bytes that matches.
func skipTo(d *decoder, length int, matches func([]byte) bool) {
	for ; len(d.rest) >= length; d.rest = d.rest[1:] {
		if matches(d.rest) {
			return
		}
	}
	d.endsEarly()
}
