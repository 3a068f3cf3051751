package led

import (
	"math/rand/v2"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, Plugin)

// prelude lets a program put a word or a byte at an offset, and get a word.
const prelude = `
.macro put(%offset, %value)
li $t0, %value
sw $t0, %offset($s0)
.end_macro
.macro putb(%offset, %value)
li $t0, %value
sb $t0, %offset($s0)
.end_macro
.macro get(%to, %offset)
lw %to, %offset($s0)
.end_macro
lui $s0, 0xffff
`

func boot(t testing.TB, program, written string) (*core.Machine, *device) {
	m := consoletest.Boot(t, catalogue, prelude+program, 1, written)
	consoletest.Settle(t, m)
	return m, consoletest.Device[*device](t, m, name)
}

func TestWhatIsShown(t *testing.T) {
	const (
		both   = "put(0, 0x103)\n put(0xc04, 0xa1)\n put(0xc08, 0xa2)\n put(0xc0c, 0xa3)\n put(0xc44, 0xb1)\n"
		show   = "\n put(4, 0)"
		layers = both + "putb(0x1000, 1)\n putb(0x6040, 2)\n putb(0x5000, 1)\n"
		sprite = "putb(0xa000, 3)\n put(0x5800, 0x01000000)\n"
	)
	for about, c := range map[string]struct {
		program, device string
		x, y            int
		want            uint32
	}{
		"2-bit, by a load first":  {"lbu $t1, 8($s0)\n putb(8, 3)", name, 3, 0, 0x00ff00},
		"2-bit, by a large byte":  {"putb(24, 0x80)", name, 0, 1, 0xffc800},
		"2-bit, off the edge":     {"lbu $t1, 8($s0)\n putb(8, 0x40)\n putb(0x408, 1)", name, 0, 0, 0xff0000},
		"2017":                    {"lbu $t1, 8($s0)\n putb(8, 5)\n putb(0x408, 1)", name, 0, 0, 0x3366ff},
		"2017, after a poll":      {"get($t1, 0)\n put(0, 0)\n putb(0x1007, 3)", name, 63, 63, 0xffff00},
		"2017, above 7":           {"putb(8, 1)\n putb(9, 9)", name, 1, 0, 0xff0000},
		"classic":                 {"putb(0x1007, 0x1b)\n put(0, 1)", name, 63, 63, 0xc08e5b},
		"classic, not yet":        {"get($t1, 4)\n putb(8, 1)", name, 0, 0, 0},
		"classic, kept":           {"putb(8, 1)\n put(0, 0)\n put(0, 0)", name, 0, 0, 0xff0000},
		"classic, cleared":        {"putb(8, 1)\n put(0, 1)\n put(0, 0)", name, 0, 0, 0},
		"forced":                  {"putb(8, 1)", "led:generation=2-bit", 3, 0, 0xff0000},
		"forced enhanced":         {"putb(0x4fff, 0x1b)" + show, "led:generation=enhanced", 127, 127, 0x3f7fff},
		"not shown yet":           {both + show + "\n putb(0x1000, 1)", name, 0, 0, 0},
		"cleared":                 {both + "putb(0x1000, 1)\n put(0x10, 0)" + show, name, 0, 0, 0},
		"reset":                   {both + "put(8, 0)\n putb(0x1000, 1)" + show, name, 0, 0, 0x00003f},
		"moved and recoloured":    {both + "putb(0x1000, 1)\n put(0x18, 2)\n put(0x1c, -1)\n put(0x20, 130)" + show, name, 127, 2, 0xa3},
		"tile over framebuffer":   {layers + show, name, 0, 0, 0xa2},
		"tilemap off":             {layers + "put(0, 0x101)" + show, name, 0, 0, 0xa1},
		"framebuffer in front":    {layers + sprite + "put(0x14, 1)" + show, name, 0, 0, 0xa1},
		"sprite over tile":        {layers + sprite + show, name, 0, 0, 0xa3},
		"tile over sprite":        {layers + sprite + "putb(0x5001, 1)" + show, name, 0, 0, 0xa2},
		"tile flipped, scrolled":  {layers + "putb(0x5001, 6)\n put(0x30, -2)\n put(0x34, 3)" + show, name, 9, 4, 0xa2},
		"first sprite in front":   {both + sprite + "putb(0xa040, 2)\n put(0x5804, 0x01010000)" + show, name, 0, 0, 0xa3},
		"large, flipped, shifted": {both + "putb(0xa040, 1)\n put(0x5800, 0x1d0005fe)" + show, name, 5, 5, 0xb1},
	} {
		_, d := boot(t, c.program, c.device)
		if got := d.Pixel(c.x, c.y); got != c.want {
			t.Errorf("%s: got %06x, want %06x", about, got, c.want)
		}
	}
}

const (
	latchGame   = "again: get($t1, 0)\n beqz $t1, again\n get($s1, 4)\n sb $s1, 8($s0)\n j again"
	classicGame = "again: get($s1, 4)\n sb $s1, 8($s0)\n put(0, 1)\n li $a0, 1\n li $v0, 32\n syscall\n j again"
	spriteGame  = `put(0, 0x140101)
again:  put(0x40, 37)
        get($s1, 0x40)
        put(0x44, 37)
        get($s2, 0x44)
        put(0x48, 37)
        get($s3, 0x48)
        get($s4, 0x4c)
        get($s5, 0x58)
        get($s6, 0x64)
        get($s7, 0x0c)
        sb  $s7, 0x1000($s0)
        put(4, 0)
        get($zero, 4)
        j again`
)

func expect(t *testing.T, m *core.Machine, event core.Event, want map[string]int32) {
	t.Helper()
	consoletest.Settle(t, m, event)
	for register, value := range want {
		if got := int32(consoletest.Register(t, m, register)); got != value {
			t.Errorf("after %s, %s is %d, want %d", event, register, got, value)
		}
	}
}

func TestKeypads(t *testing.T) {
	m, _ := boot(t, latchGame, name)
	expect(t, m, core.NewEvent(name, holdVerb, "a"), map[string]int32{"s1": 0xe2})
	expect(t, m, core.NewEvent(name, holdVerb, "b"), map[string]int32{"s1": 0x42})
	m, _ = boot(t, classicGame, name)
	expect(t, m, core.NewEvent(name, holdVerb, "left"), map[string]int32{"s1": 4})
	expect(t, m, core.NewEvent(name, holdVerb, "c"), map[string]int32{"s1": 132})
	expect(t, m, core.NewEvent(name, releaseVerb, "left"), map[string]int32{"s1": 128})
}

func TestEachEventTakesOneFrame(t *testing.T) {
	m, d := boot(t, spriteGame, name)
	expect(t, m, core.NewEvent(name, holdVerb, "left"), map[string]int32{"s1": 1, "s2": 1, "s3": 0, "s4": -1, "s7": 1})
	before, snapshot := m.Clock(), m.Snapshot()
	expect(t, m, core.NewEvent(name, mouseVerb, 9, 3, 2), map[string]int32{"s1": 1, "s2": 0, "s4": 9, "s5": 2, "s7": 2})
	if took := m.Duration(m.Clock() - before); took != 20*time.Millisecond {
		t.Errorf("a frame took %v", took)
	}
	expect(t, m, core.NewEvent(name, wheelVerb, 0, -1), map[string]int32{"s4": 9, "s5": 0, "s6": -1})
	expect(t, m, core.NewEvent(name, releaseVerb, "left"), map[string]int32{"s1": 0, "s3": 1, "s6": 0})
	if m.Restore(snapshot); d.Pixel(0, 0) != firstColor(1) {
		t.Errorf("a snapshot shows %06x", d.Pixel(0, 0))
	}
}

func TestAPressInMidFrameIsSeenOnce(t *testing.T) {
	var e edges
	e.ask('Z')
	e.add('Z')
	for _, want := range []uint32{1, 0} {
		e.nextFrame()
		if got := e.ask('Z'); got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
}

func TestRulesOfADevice(t *testing.T) {
	for _, program := range []string{latchGame, classicGame, spriteGame} {
		devicetest.Check(t, devicetest.Subject{
			Boot: func() *core.Machine { return consoletest.Boot(t, catalogue, prelude+program, 1, name) },
			Event: func(random *rand.Rand, _ *core.Machine) core.Event {
				return []core.Event{
					core.NewEvent(name, holdVerb, "left"), core.NewEvent(name, releaseVerb, "left"),
					core.NewEvent(name, mouseVerb, random.IntN(128), 0, random.IntN(8)), core.NewEvent(name, wheelVerb, 0, 1),
				}[random.IntN(4)]
			},
			Steps: 20, Gap: 100_000,
		})
	}
}

// BenchmarkFrame shows and renders a frame with both layers and 256 large sprites.
func BenchmarkFrame(b *testing.B) {
	m, d := boot(b, "put(0, 0x103)", name)
	for offset := uint32(framebuffer); offset < size; offset++ {
		m.Bus().Store(base+offset, 1, offset*7%112|visible|large)
	}
	for b.Loop() {
		d.showFrame()
		d.Image()
	}
}
