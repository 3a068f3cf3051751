package tcellview

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"minebus/core"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/core/text"
)

const (
	soundOn, soundOff = "on", "off"
	// soundVariable overrides the setting.
	soundVariable = "MINEBUS_SOUND"
	// Notes are heard between these speeds.
	slowestHeard, fastestHeard = 0.5, 2
)

var soundOption = settings.Option{Name: "sound", Check: func(value string) error {
	if value != soundOn && value != soundOff {
		return fmt.Errorf("%q is not a choice for sound%s", value, text.Hint(value, []string{soundOn, soundOff}))
	}
	return nil
}}

// A speaker is where notes go; see sound.Player.
type speaker interface {
	Play(note core.Note, at time.Duration)
	Hush()
}

// listening is a view's hook on the notes of a machine.
type listening struct {
	machine *core.Machine
	remove  func()
	clock   uint64 // at the last look
	audible bool
}

func (v *view) muted() bool {
	return strings.EqualFold(cmp.Or(v.host.sound, v.settings.Value(soundOption.Name)), soundOff)
}

// runsAudibly reports whether the machine is going forwards at about the pace of real time.
func (v *view) runsAudibly() bool {
	s := v.session
	_, searching := s.Search()
	return !searching && !s.Paused() && s.Driver() != session.ByFeed && s.SpeedFactor() >= slowestHeard && s.SpeedFactor() <= fastestHeard
}

// listen follows the session's machine, and ends the notes that no longer belong to what is on show.
func (v *view) listen() {
	if v.host.speaker == nil {
		return
	}
	m, l := v.session.Machine(), &v.listening
	if m != l.machine {
		v.stopListening()
		l.machine, l.remove = m, m.OnNote(v.hear)
	}
	audible := v.runsAudibly() && !v.muted()
	if l.audible && !audible || m.Clock() < l.clock {
		v.host.speaker.Hush()
	}
	l.audible, l.clock = audible, m.Clock()
}

func (v *view) stopListening() {
	if v.listening.remove != nil {
		v.listening.remove()
		v.host.speaker.Hush()
	}
	v.listening = listening{}
}

func (v *view) hear(note core.Note) {
	if !v.listening.audible || !v.runsAudibly() {
		return
	}
	m, speed := v.listening.machine, v.session.SpeedFactor()
	if m.Clock() < v.listening.clock {
		v.listen() // or the next look would end this note with those from before the jump
	}
	note.Length = time.Duration(float64(note.Length) / speed)
	v.host.speaker.Play(note, time.Duration(float64(m.Duration(m.Clock()))/speed))
}

func (v *view) toggleSound() {
	choice := soundOff
	if v.muted() {
		choice = soundOn
	}
	v.news = "Sound is " + choice
	v.host.sound = choice
	if err := v.settings.Remember(map[string]string{soundOption.Name: choice}); err != nil {
		v.notice = err.Error()
	}
}
