package term

import (
	"image"
	"testing"

	"github.com/gdamore/tcell/v2"

	"minebus/tcellview/internal/pixels"
)

func TestAnswersAreHeardAndAreNoKeys(t *testing.T) {
	for input, want := range map[string]pixels.Terminal{
		"\x1b_Gi=31;OK\x1b\\\x1b[6;20;9tq\x1b[?62;4c":            {Protocol: pixels.Kitty, Cell: image.Pt(9, 20)},
		"\x1b[?1;0;16S\x1b[?63;1;4;22cq":                         {Protocol: pixels.Sixel, Colors: 16},
		"\x1b_Gi=31;ENOTSUPPORTED\x1b\\q\x1b[?1;3;0S\x1b[?4;14c": {},
	} {
		tty, events := &TTY{}, make(chan tcell.Event, 100)
		for _, b := range []byte(input) {
			tty.translateByte(b)
		}
		tcell.NewInputProcessor(events).ScanUTF8(tty.unread)
		if graphics := tty.Graphics(); graphics != want || len(events) != 1 {
			t.Errorf("%q gave %+v and %d events", input, graphics, len(events))
		}
	}
}

func TestAnEscapeBeforeAnAnswerIsAKey(t *testing.T) {
	tty, events := &TTY{}, make(chan tcell.Event, 100)
	for _, b := range encodeEscapes([]byte("\x1b\x1b[?62;4c\x1b")) {
		tty.translateByte(b)
	}
	tcell.NewInputProcessor(events).ScanUTF8(tty.unread)
	if len(events) != 2 {
		t.Fatalf("%d events", len(events))
	}
	for range 2 {
		if key := (<-events).(*tcell.EventKey); key.Key() != tcell.KeyEscape || key.Modifiers() != 0 {
			t.Errorf("got %s", key.Name())
		}
	}
}
