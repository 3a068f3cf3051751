package luadevice

import (
	"slices"
	"strings"
	"testing"
	"time"

	"minebus/core"
)

func TestPlayNote(t *testing.T) {
	const source = `return { base = 0xffff4000, size = 4,
		write = function() machine:play_note(69, 0.5) machine:play_note(60, 1, 80, 7) machine:play_note(128, 1) end }`
	for edition, problem := range map[int]string{1: "play_note", 2: "a note's pitch is from 0 to 127, not 128"} {
		config := configWith(t, "sw $zero, 0xffff4000", source)
		config.Devices[len(config.Devices)-1].Edition = edition
		m, err := catalogue.NewMachine(config)
		if err != nil {
			t.Fatal(err)
		}
		var heard, want []core.Note
		m.OnNote(func(note core.Note) { heard = append(heard, note) })
		m.Run(core.Unlimited())
		if edition > 1 {
			want = []core.Note{{Pitch: 69, Volume: 100, Length: time.Second / 2}, {Pitch: 60, Instrument: 80, Volume: 7, Length: time.Second}}
		}
		if err := m.Halted().Err; !slices.Equal(heard, want) || err == nil || !strings.Contains(err.Error(), problem) {
			t.Errorf("edition %d has played %v, and ended with %v", edition, heard, err)
		}
	}
}
