package videofile

import (
	"bytes"
	"slices"
	"strings"

	"minebus/devices/minesweeper/internal/video"
)

// The files that these writers make all hold one game on 8x8. The mines fill
// column 5 and the top of column 7, so that rows and columns cannot be confused.
var mines = []struct{ Row, Col int }{{0, 5}, {1, 5}, {2, 5}, {3, 5}, {4, 5}, {5, 5}, {6, 5}, {7, 5}, {0, 7}, {1, 7}}

type event struct {
	ms       int
	kind     video.Kind
	row, col int
}

func (e event) x() int { return e.col*16 + 3 }
func (e event) y() int { return e.row*16 + 12 }

// game is won in 2.5 s, with a flag and a chord.
var game = []event{
	{0, "lc", 3, 0}, {0, "lr", 3, 0}, {100, "lc", 0, 6}, {200, "lr", 0, 6}, {300, "lc", 1, 6}, {400, "lr", 1, 6},
	{500, "lc", 7, 6}, {600, "lr", 7, 6}, {700, "rc", 7, 5}, {800, "rr", 7, 5}, {900, "rc", 6, 5}, {1000, "rr", 6, 5},
	{1100, "mc", 7, 6}, {2500, "mr", 7, 6},
}

func layout() string {
	cells := bytes.Repeat([]byte("0"), 64)
	for _, mine := range mines {
		cells[mine.Row*8+mine.Col] = '*'
	}
	return string(cells)
}

func (w *writer) raw(text string) { *w = append(*w, text...) }
func (w *writer) pad(n int)       { w.raw(strings.Repeat("\xee", n)) }

func (w *writer) board(origin int) {
	w.u8(8, 8)
	w.u16(len(mines))
	for _, mine := range mines {
		w.u8(mine.Col+origin, mine.Row+origin)
	}
}

func code(kind video.Kind) int { return slices.Index(mouseKinds[:], kind) }

func avf(custom bool, marks int, codes map[video.Kind]int) []byte {
	w := writer{52, 0, 0, 0, 0, 3}
	if custom {
		w = append(w[:5], 6, 7, 7, 0, 10)
	}
	for _, mine := range mines {
		w.u8(mine.Row+1, mine.Col+1)
	}
	w.raw("\x05[9|")
	w.u8(marks, 1)
	w.raw("[0|1.1.2020|B5T3,50]\x09\x09")
	for _, e := range game {
		w.u8(codes[e.kind], 0, e.ms/1000+1, e.x(), e.ms%1000/10, 0, 0, e.y())
	}
	w.raw("\x00\x00\x00\x00\x00\x00\x00\x00cs=1\rSkin: 1\rAda\rArbiter")
	return w
}

var avfCodes = map[video.Kind]int{"lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}

func rmv(version, mode int, preFlags string) []byte {
	var board, events writer
	board.pad(4)
	board.board(0)
	for _, e := range game[1:] {
		events.u8(code(e.kind))
		events.u24(e.ms)
		events.pad(1)
		if version == 1 {
			events.u16(e.x()+12, e.y()+56)
			events.u8(0, 1, 2, 3, 4)
		} else {
			events.u16(e.x()*2, e.y()*2)
			events.u8(28, 1, 0xf1)
		}
		events.u8(18, 0, 0)
	}
	events.u8(16, 0, 0, 0)
	w, properties := writer("*rmv"), string([]byte{0, 0, byte(mode), 0})
	w.u16(version)
	sections := []string{"program", "\x00\x02\x03Ada\x01A", string(board), preFlags}
	if version == 1 {
		sections = append(append([]string{"SCORE"}, sections...), properties)
	} else {
		w.pad(2)
		sections = append(sections, properties+"\x05\x00\x20", "extensions")
	}
	w.pad(4)
	for _, section := range sections {
		w.u16(len(section))
	}
	w.u16(0, len(events), 0)
	w.raw(strings.Join(sections, "") + string(events))
	return w
}

// states yields each event with the buttons that are then down.
func states(left, right, middle int) func(func(event, int) bool) {
	return func(yield func(event, int) bool) {
		buttons := 0
		for _, e := range game {
			buttons ^= map[byte]int{'l': left, 'r': right, 'm': middle}[e.kind[0]]
			yield(e, buttons)
		}
	}
}

// mvf writes 0.97 or later, without a banner if release is 0.
func mvf(release byte, mode int) []byte {
	const key = 4321
	w, scoreSize, recordSize := make(writer, 7), 13, 5
	if release != 0 {
		w = append(writer{0x11, 0x4d}, make([]byte, 72)...)
		w[27] = release
	}
	if release > '5' {
		w, scoreSize, recordSize = w[:71], 3, 6
	}
	w.pad(8)
	w.u8(mode)
	w.pad(scoreSize)
	w.u8(0)
	w.board(1)
	w.raw("\x03Ada")
	w.u16(key)
	w.u24(len(game))
	for e, buttons := range states(4, 1, 2) {
		plain := buttons | e.y()<<3 | e.x()<<12 | e.ms%1000/10<<21 | e.ms/1000<<28
		if recordSize == 6 {
			plain = buttons | (e.y()+32)<<3 | (e.x()+32)<<14 | e.ms<<25
		}
		record := make([]byte, recordSize)
		for n, at := range bitOrder(key, recordSize) {
			record[at/8] |= byte(plain>>n&1) << (at % 8)
		}
		w.raw(string(record))
	}
	return w
}

func earlyMVF(trailer string) []byte {
	var w writer
	w.board(0)
	w.u8(0, 0)
	for e, buttons := range states(1, 4, 2) {
		if e == game[len(game)-1] {
			buttons = 2 // the last release is left to the reader
		}
		w.u8(e.ms/1000, e.ms%1000/10, buttons)
		w.u16(e.x(), e.y())
		w.pad(1)
	}
	w.pad(11) // a record that is too late, and part of one
	w.u8(0, 2, 50)
	w.raw(trailer)
	return w
}

func evfHeader(version, mode int) writer {
	w := writer{byte(version), evfWon | evfConverted}
	if version >= 3 {
		w.u8(128)
	}
	w.u8(8, 8, 0, 10, 16)
	w.u16(mode, 5)
	if version == 4 {
		w.pad(22)
		w.texts("program", "converter", "utf-8", "Ada", "", "")
		w.raw("\x00\x02id")
	} else {
		w.pad(3)
		w.texts("program", "Ada", "", "", "0", "0", "XX")
	}
	if version == 2 || version == 3 {
		w.texts("device")
	}
	w.mineBits(layout())
	if version == 4 {
		w.u16(1)
		w.texts("statistic")
	}
	return w
}

// evfEvents writes version 3 with an event for each code, all on one cell.
func evfEvents(row, col int, codes ...int) []byte {
	w := evfHeader(3, 0)
	for _, code := range codes {
		w.u8(code, 0, 0, 0, 0, col*16, 0, row*16)
	}
	return append(w, evfEndUnsigned)
}

func evf(version, mode int) []byte {
	w, ms, x, y := evfHeader(version, mode), 0, 0, 0
	for _, e := range game {
		if version < 4 {
			w.u8(code(e.kind))
			w.u24(e.ms)
			w.u16(e.x(), e.y())
			continue
		}
		passed := 0
		if e.ms > ms {
			w.raw("\x64\x01xy" + "\xc8\x01\x00\x0012345678" + "\xc9\x01\x00\x00text\x00" + "\xff")
			w.u16(e.ms - ms - 10)
			passed = 7
		}
		w.u8(code(e.kind), passed)
		w.u16(e.x()-x, e.y()-y)
		ms, x, y = e.ms, e.x(), e.y()
	}
	if version == 4 {
		w.u8(82, 0, 2, 0, 0, 0, 0, 0) // a press after the end
	}
	return append(w, evfEnd)
}
