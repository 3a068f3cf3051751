package tcellview

import (
	"slices"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"

	"minebus/core"
)

type ear struct {
	notes  []core.Note
	hushes int
}

func (e *ear) Play(note core.Note, _ time.Duration) { e.notes = append(e.notes, note) }
func (e *ear) Hush()                                { e.hushes++ }

// piano plays the pitch of each key that is typed, with a length, an instrument and a volume out of range.
const piano = `key: li $v0, 12
	syscall
	move $a0, $v0
	li $a1, -1
	li $a2, 128
	li $a3, -1
	li $v0, 31
	syscall
	b key`

func TestWhenNotesAreHeard(t *testing.T) {
	t.Setenv(soundVariable, "")
	p, e := running(t, piano), &ear{}
	watch := p.record()
	p.host.speaker = e
	press := func(keys ...any) {
		for _, key := range keys {
			p.listen()
			p.enter(key)
		}
	}
	press("A", tcell.KeyCtrlT)
	p.sees("Sound is off")
	press("B", tcell.KeyCtrlT, tcell.KeyF8, "C", tcell.KeyF8, "D")
	want := []core.Note{{Pitch: 'A', Volume: 100, Length: time.Second}, {Pitch: 'C', Volume: 100, Length: time.Second / 2}}
	if !slices.Equal(e.notes, want) || e.hushes != 2 {
		t.Errorf("it has played %v and hushed %d times", e.notes, e.hushes)
	}

	p, e = watch(), &ear{}
	p.host.speaker = e
	press(tcell.KeyEnd)
	p.until("event 4/4")
	if len(e.notes) > 0 {
		t.Errorf("a seek has played %v", e.notes)
	}
}
