package keyboard

import (
	"fmt"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/devices/bitmap"
	"minebus/mips"
)

func TestTheDisplayObeysItsCodes(t *testing.T) {
	for _, c := range []struct {
		words         []uint32
		shown, output string
	}{
		{[]uint32{'a', 12, 'b', '\n', 'c'}, "b\nc\n", "ab\nc"},
		{[]uint32{12, 'a', 2<<20 | 1<<8 | 7, 'b', 'c', 2<<20 | 1<<8 | 7, 'd'}, "\n  dc\n", "abcd"},
		{[]uint32{1<<20 | 7, 'a', 12, 'b'}, "b\n", "ab"},
	} {
		program := ""
		for _, word := range c.words {
			program += fmt.Sprintf("li $t0, %d\nsw $t0, 0xffff000c\n", word)
		}
		m, canvas := consoletest.Boot(t, catalogue, program, 1), &core.Canvas{Width: 80, Height: 24}
		consoletest.Settle(t, m)
		consoletest.Device[*device](t, m, name).Draw(canvas)
		onConsole, _ := m.Console().(interface{ Shown() ([]byte, uint64) }).Shown()
		if canvas.String() != c.shown || consoletest.Output(m) != c.output || len(onConsole) > 0 {
			t.Errorf("%v shows %q and %q, with the output %q", c.words, canvas, onConsole, consoletest.Output(m))
		}
	}
}

func TestAGameHasItsKeysBeforeItPolls(t *testing.T) {
	withPicture := load.NewCatalogue(mips.Plugin, Plugin, bitmap.Plugin)
	for program, want := range map[string]bool{"lw $t0, 0xffff0000": true, "lui $t0, 0xFFFF": true, "nop # 0xffff0000": false} {
		m := consoletest.Boot(t, withPicture, program, 1, "bitmap")
		if got := consoletest.Device[*device](t, m, name).InUse(); got != want {
			t.Errorf("%s: in use is %v", program, got)
		}
	}
}

func TestArrowsTypeTheChosenLetters(t *testing.T) {
	m, canvas := consoletest.Boot(t, load.NewCatalogue(mips.Plugin, Plugin), "li $t0, 1\n", 1, "keyboard:arrows=wasd"), &core.Canvas{}
	consoletest.Device[*device](t, m, name).Draw(canvas)
	if got := canvas.Typing("left").Event; !got.Equal(core.NewEvent(name, "press", "a")) {
		t.Errorf("left gives %v", got)
	}
}
