package tcellview

import (
	"flag"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/devices/bitmap"
	"minebus/devices/keyboard"
)

var monkeys = flag.Uint64("monkeys", 1, "how many seeds the monkey test plays on each program")

// mishap reads a file, sleeps, takes interrupts from the keyboard, and faults on an f.
const mishap = `.data
name: .asciiz "absent.txt"
.text
	li $t0, 2
	sw $t0, 0xffff0000
more: li $a0, 30
	li $v0, 32
	syscall
	beqz $s0, more
	la $a0, name
	li $v0, 13
	syscall
	move $a0, $s0
	li $v0, 11
	syscall
	li $s0, 0
	bne $a0, 'f', more
	lw $t0, 1($gp)
.ktext 0x80000180
	lui $k0, 0xffff
	mfc0 $k1, $13
	andi $k1, $k1, 0x7c
	beqz $k1, key
	jr $zero
key: lw $s0, 4($k0)
	eret`

// faulty prints a line at each click, and faults at the third.
const faulty = `ready: li $t9, 0
wait: beqz $t9, wait
	addiu $a0, $a0, 1
	sb $a0, 0xffff8000($a0)
	li $v0, 1
	syscall
	blt $a0, 3, ready
	lw $t0, ($zero)`

var monkeyKeys = []any{
	"s", "s", "b", "b", "b", "n", "o", "c", "c", "C", "r", "i", "w", "x", "d", "u", "f", "p", "a", "+", "-", ".", "?", "3", "9",
	" ", " ", "e7\r", "gmain\r", "B20\r", "hh", "j", "k", "ll", "J",
	tcell.KeyEnter, tcell.KeyTab, tcell.KeyBacktab, tcell.KeyEscape, tcell.KeyLeft, tcell.KeyRight, tcell.KeyDown,
	tcell.KeyHome, tcell.KeyEnd, tcell.KeyPgUp, tcell.KeyPgDn, tcell.KeyF2, tcell.KeyF5, tcell.KeyF6,
}

// monkey presses, clicks and resizes at random, and lets a made-up time pass.
func (p *player) monkey(random *rand.Rand, moves int, mayTakeOver bool) (seen states) {
	p.t.Helper()
	seen = states{}
	now := time.Now()
	p.now = func() time.Time { return now }
	p.draw()
	var done []string
	for range moves {
		width, height := p.screen.Size()
		switch roll := random.IntN(100); {
		case roll < 2 || height < 20 && roll < 20:
			size := []image.Point{{80, 24}, {80, 24}, {132, 40}, {1 + random.IntN(90), 1 + random.IntN(20)}}[random.IntN(4)]
			p.screen.SetSize(size.X, size.Y)
			p.burst(tcell.NewEventResize(size.X, size.Y))
		case roll == 20 && p.timeline.Live() && p.session.Debugging() == nil:
			_ = p.timeline.Apply(core.RebootEvent(random.Int64N(9), 0)) // as a script would; it cannot fail
		case roll < 30:
			x, y := random.IntN(width), random.IntN(height)
			button := []tcell.ButtonMask{tcell.Button1, tcell.Button1, tcell.Button2, tcell.Button3, tcell.WheelUp, tcell.WheelDown}[random.IntN(6)]
			p.burst(tcell.NewEventMouse(x, y, button, 0), tcell.NewEventMouse(x, y, 0, 0))
			done = append(done, "click")
		default:
			key := monkeyKeys[random.IntN(len(monkeyKeys))]
			if text, _ := key.(string); mayTakeOver || key != tcell.KeyEnter && !strings.HasSuffix(text, "\r") {
				p.burst(key)
				done = append(done, fmt.Sprint(key))
			}
		}
		if random.IntN(4) > 0 {
			now = now.Add(time.Duration(random.IntN(1<<random.IntN(19))) * time.Microsecond)
			p.step(now)
		}
		seen[p.timeline.Position()] = p.timeline.Machine().Digest()
		if d := p.timeline.Divergence(); d != nil {
			p.t.Fatalf("%v\nafter %q\n%s", d, done[max(len(done)-30, 0):], p.text())
		}
	}
	return seen
}

// states are the digests of a machine at some positions.
type states map[replay.Position]core.Digest

// verifies plays the player's recording afresh, and checks what was on show against it.
func (p *player) verifies(seen states) {
	p.t.Helper()
	recording := p.timeline.Recording()
	fresh := replay.Play(consoletest.Start(p.t, p.catalogue, recording.Config), recording)
	if d := fresh.Verify(); d != nil {
		p.t.Fatal(d)
	}
	for position, digest := range seen {
		fresh.Seek(position, core.Never)
		if parts := fresh.Machine().Digest().Differences(digest); parts != nil {
			p.t.Fatalf("at %v, %v were not as the recording has them", position, parts)
		}
	}
}

// A restarter is a player's --watch, which verifies each run as it ends.
type restarter struct{ *player }

func (restarter) Saved() <-chan struct{} { return nil }

func (r restarter) Reload() (*replay.Timeline, error) {
	r.timeline.Close()
	r.verifies(nil)
	r.timeline = replay.Record(consoletest.Start(r.t, r.catalogue, r.timeline.Recording().Config), replay.Person, true)
	r.timeline.WriteAll(io.Discard)
	return r.timeline, nil
}

func TestMonkeysThatRestartLeaveRecordingsThatVerify(t *testing.T) {
	for seed := range *monkeys {
		for _, p := range []*player{playing(t, "minesweeper_game"), running(t, faulty)} {
			p.timeline.WriteAll(io.Discard)
			p.session.Watch(restarter{p}, nil)
			p.monkey(rand.New(rand.NewPCG(seed, 1)), 300, true)
		}
	}
}

func TestMonkeysLeaveRecordingsThatVerify(t *testing.T) {
	programs := map[string]string{"mishap.asm": mishap, "faulty.asm": faulty, "minesweeper": "", "minesweeper_game": "", "snake": ""}
	for name, source := range programs {
		path := name
		if source != "" {
			path = filepath.Join(t.TempDir(), name)
			if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		for seed := range *monkeys {
			t.Run(fmt.Sprint(name, "/", seed), func(t *testing.T) {
				random := rand.New(rand.NewPCG(seed, 0))
				p := boot(t, []string{path}, keyboard.Plugin, bitmap.Plugin)
				watch := p.record()
				seen := p.monkey(random, 200, true)
				p = watch()
				p.verifies(seen)

				p.verifies(p.monkey(random, 80, false))
				if p.monkey(random, 40, true); p.timeline.Live() {
					p.record()().verifies(nil)
				}
			})
		}
	}
}
