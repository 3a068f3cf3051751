package launch

import (
	"errors"
	"fmt"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

// Play runs a program until the person leaves it, and returns the machine as they left it.
func (l *Launcher) Play(loaded *load.Loaded) (*core.Machine, error) {
	choices := l.personalize(loaded)
	s, err := l.start(loaded, loaded.Options.Seed != nil)
	if err != nil {
		return nil, err
	}
	if err := l.startDebugger(s); err != nil {
		return nil, err
	}
	if err := l.Recorder.Record(s); err != nil {
		return nil, err
	}
	if choices != nil {
		defer l.remember(choices, s)
	}
	return l.run(s, func() *load.Loaded { return loaded }, true)
}

// start makes a session at power-on that is not yet recorded.
func (l *Launcher) start(loaded *load.Loaded, seeded bool) (*session.Session, error) {
	postponeFirstCollection()
	machine, err := l.Catalogue.NewMachine(loaded.Config)
	if err != nil {
		return nil, err
	}
	if err := CheckFrontend(l.Catalogue); err != nil {
		return nil, err
	}
	s := l.Recorder.NewSession(replay.Record(machine, replay.Person, seeded), l.FlatOut)
	if seeded && loaded.Options.Code != "" && loaded.Config.IsLuaGame() { // a board's device knows of its own code
		s.Timeline().Recording().Challenge = replay.FromCode
	}
	s.Inform(strings.Join(loaded.DeviceNotes, "; "))
	if loaded.MainNote != "" {
		s.Tell(loaded.MainNote)
	}
	if loaded.DialectNote != "" {
		s.Notify(loaded.DialectNote) // Information would be hidden once the program had ended.
	}
	return s, nil
}

// Resume goes on from the end of a recording, like Play.
func (l *Launcher) Resume(recording *load.Recording, check bool) (*core.Machine, error) {
	timeline, err := recording.Play()
	if err != nil {
		return nil, err
	}
	if err := CheckFrontend(l.Catalogue); err != nil {
		return nil, err
	}
	if divergence := timeline.Verify(); divergence != nil {
		return nil, fmt.Errorf("%s: %w\nminebus replay can take over from before that", recording.Path, divergence)
	}
	timeline.GoLive()
	s := l.Recorder.NewSession(timeline, l.FlatOut)
	if check {
		s.KeepChecking()
	}
	if err := l.startDebugger(s); err != nil {
		return nil, err
	}
	if err := l.Recorder.Resume(s, recording.Path); err != nil {
		return nil, err
	}
	return l.run(s, func() *load.Loaded { return recording.Loaded }, true)
}

// run shows a person's session, and then closes it.
func (l *Launcher) run(s *session.Session, running func() *load.Loaded, scored bool) (_ *core.Machine, err error) {
	defer func() {
		err = l.Recorder.Conclude(err)
		_ = s.Machine().Close() // it only has files that are written already
	}()
	defer l.attachCompanions(s, running)()
	if scored {
		defer l.keepScore(s, running())()
	}
	err = l.Show(s)
	return s.Machine(), err
}

// View shows a recording in the viewer: from the start of a game, counted from 1, or all of it for 0.
func (l *Launcher) View(recording *load.Recording, game int) (err error) {
	timeline, err := recording.Play()
	if err != nil {
		return err
	}
	defer timeline.Machine().Close()
	if err := goToGame(timeline, recording.Path, game); err != nil {
		return err
	}
	if CheckFrontend(l.Catalogue) != nil {
		return errors.New("watching a recording needs a terminal; without one, use --verify, --json or --export")
	}
	defer func() { err = l.Recorder.Conclude(err) }()
	s := session.New(timeline, session.Options{History: l.Recorder.History(), Viewed: recording.Path, TookOver: func() error { return l.Recorder.Start(timeline) }})
	if err := l.startDebugger(s); err != nil {
		return err
	}
	defer l.attachCompanions(s, func() *load.Loaded { return recording.Loaded })()
	err = l.Show(s)
	if divergence := timeline.Divergence(); err == nil && divergence != nil {
		return divergence
	}
	return err
}

// personalize fits a built-in program to the person, if it can be.
func (l *Launcher) personalize(loaded *load.Loaded) (choices func(*core.Machine) map[string]string) {
	if personalize := l.Catalogue.Personalizers[loaded.Main.Path]; personalize != nil && loaded.Main.BuiltIn() {
		return personalize(&loaded.Config, l.Catalogue.Settings(), loaded.Options.Seed != nil)
	}
	return nil
}

// remember keeps what the person played last. Failing to is no reason for the run to fail.
func (l *Launcher) remember(choices func(*core.Machine) map[string]string, s *session.Session) {
	if err := l.Catalogue.Settings().Remember(choices(s.Machine())); err != nil {
		fmt.Fprintln(l.Recorder.Messages, text.Safe("minebus: "+err.Error()))
	}
}
