// Package launch puts what has been loaded in front of a person: a program to play,
// or a recording to watch, resume or export. Commands, the menu and the browser all
// start their games here.
package launch

import (
	"errors"
	"fmt"

	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
)

// A Launcher starts one run on the catalogue's front end.
type Launcher struct {
	Catalogue *load.Catalogue
	Recorder  *library.Recorder
	Mute      bool
	// FlatOut runs the program as fast as the host can.
	FlatOut bool
	// Companions may be nil.
	Companions load.AttachCompanions
	// Debug opens the debugger before the first instruction, and Breaks are its breakpoints.
	Debug  bool
	Breaks []string
}

// CheckFrontend says why nothing can be shown.
func CheckFrontend(c *load.Catalogue) error {
	if c.Frontend == nil {
		return errors.New("this console was built without a front end")
	}
	return c.Frontend.Check()
}

// Show shows a session until the person leaves it.
func (l *Launcher) Show(s *session.Session) error {
	return l.Catalogue.Frontend.Show(s, load.Preferences{Mute: l.Mute, NoRecord: l.Recorder.Off})
}

func (l *Launcher) startDebugger(s *session.Session) error {
	for _, place := range l.Breaks {
		if err := s.BreakAt(place); err != nil {
			return fmt.Errorf("--break %s: %w", place, err)
		}
	}
	if l.Debug {
		return s.Break()
	}
	return nil
}

func (l *Launcher) attachCompanions(s *session.Session, running func() *load.Loaded) (leave func()) {
	if l.Companions == nil {
		return func() {}
	}
	return l.Companions(s, running)
}

// keepScore has the program's referee, if it names one, keep high scores. No
// failure of that is a reason not to play.
func (l *Launcher) keepScore(s *session.Session, loaded *load.Loaded) (leave func()) {
	ask, dismiss, err := l.openReferee(s.Timeline(), loaded)
	if err != nil {
		s.Notify("No score is kept: " + err.Error())
	}
	if ask == nil {
		return func() {}
	}
	finish := s.KeepScore(ask)
	return func() { finish(); dismiss() }
}

// openReferee has the program's referee look on at a run. Without one, ask is nil.
func (l *Launcher) openReferee(timeline *replay.Timeline, loaded *load.Loaded) (ask func() (games.Standing, error), dismiss func(), err error) {
	file, named, err := loaded.Referee()
	if !named || err != nil || l.Catalogue.OpenReferee == nil {
		return nil, func() {}, err
	}
	return l.Catalogue.OpenReferee(timeline, file)
}
