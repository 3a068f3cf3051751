package launch

import (
	"cmp"
	"fmt"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/race"
	"minebus/core/replay"
	"minebus/core/session"
)

// Race plays a game of a recording against its ghost, and returns the result for
// people, or "" if there is none. The game 0 is the last that was finished.
func (l *Launcher) Race(recording *load.Recording, number int) (report string, err error) {
	timeline, err := recording.Play()
	if err != nil {
		return "", err
	}
	defer timeline.Machine().Close()
	ghost, err := l.traceGhost(recording, timeline, number)
	if err != nil {
		return "", err
	}
	if err := CheckFrontend(l.Catalogue); err != nil {
		return "", err
	}
	var s *session.Session
	loaded := l.loadAfresh(recording, ghost)
	if loaded != nil {
		s, err = l.start(loaded, loaded.Options.Seed != nil)
	} else {
		loaded, s = recording.Loaded, l.takeOver(timeline, ghost.Start)
	}
	if err != nil {
		return "", err
	}
	s.Timeline().Recording().Challenge = replay.Race
	referee, dismiss, err := l.openReferee(s.Timeline(), loaded)
	if err != nil {
		return "", err
	}
	defer dismiss()
	if err := l.Recorder.Record(s); err != nil {
		return "", err
	}
	contest := race.Start(s, ghost, referee)
	if name := recording.Recorded.PlayerName(); name != "" {
		s.Inform("Racing " + name)
	}
	_, err = l.run(s, func() *load.Loaded { return loaded }, true)
	return contest.Report(), err
}

// traceGhost checks a game of a recording, and finds how it progressed.
func (l *Launcher) traceGhost(recording *load.Recording, timeline *replay.Timeline, number int) (*race.Ghost, error) {
	referee, dismiss, err := l.openReferee(timeline, recording.Loaded)
	if err != nil {
		return nil, err
	}
	defer dismiss()
	divergence := timeline.Verify()
	game, err := gameToRace(timeline, recording.Path, number, referee != nil)
	if err != nil {
		return nil, err
	}
	// The digest of the next entry is the first to show what the last move did.
	if divergence != nil && divergence.Place <= game.End.Entry+1 {
		return nil, fmt.Errorf("%s: %w", recording.Path, divergence)
	}
	if game.Refereed && referee == nil && !recording.Config.IsLuaGame() {
		return nil, fmt.Errorf("%s: its game is scored by a referee, which was not found: put the cartridge where it was played", recording.Path)
	}
	ghost, err := race.Trace(timeline, game, referee)
	if err != nil {
		return nil, fmt.Errorf("%s, game %d: %w", recording.Path, game.Number, err)
	}
	return ghost, nil
}

// gameToRace returns a game by its number, or for 0 the last that was finished, or
// else the last. Where a referee has marked no game, the whole run is one.
func gameToRace(timeline *replay.Timeline, path string, number int, refereed bool) (replay.Game, error) {
	games := timeline.Games()
	if len(games) == 0 && refereed && number <= 1 {
		return replay.Game{Number: 1, End: timeline.Recording().End()}, nil
	}
	finished := 0
	for _, game := range games {
		if game.Result != core.Playing {
			finished = game.Number
		}
	}
	return findGame(timeline, path, cmp.Or(number, finished, len(games), 1))
}

// loadAfresh returns a built-in program that begins with the ghost's game, or nil
// if only the recording can give that game.
func (l *Launcher) loadAfresh(recording *load.Recording, ghost *race.Ghost) *load.Loaded {
	options, recorded := load.Options{Code: ghost.Code, ForPerson: true}, recording.Recorded
	if ghost.Code == "" {
		// A bot plays an arcade game without its title screen and a person's keys.
		file, found := l.Catalogue.BuiltIn(load.ProgramKind, recorded.Program.Name)
		if !found || !recorded.Program.BuiltIn || recorded.Player != replay.Script || ghost.Start.Count > 0 {
			return nil
		}
		options.Programs, options.Seed = []string{file.Path}, &ghost.Seed
	}
	loaded, err := l.Catalogue.Load(options)
	if err != nil || !loaded.Main.BuiltIn() { // as for a code with other rules, which the recording has
		return nil
	}
	return loaded
}

// takeOver gives a person a recording's machine at a position, and forgets what came later.
func (l *Launcher) takeOver(timeline *replay.Timeline, at replay.Position) *session.Session {
	timeline.Seek(at, core.Never)
	s := l.Recorder.NewSession(timeline, l.FlatOut)
	s.Viewer().TakeOver()
	return s
}
