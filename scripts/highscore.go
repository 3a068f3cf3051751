package scripts

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/referee"
)

// openReferee has a referee look on at a run. It shares the player's process,
// so it runs under a companion's limits.
func openReferee(timeline *replay.Timeline, file source.File) (ask func() (games.Standing, error), leave func(), err error) {
	script, err := host.Load(file)
	if err != nil {
		return nil, nil, errors.New(text.FirstLine(err))
	}
	h := host.New(host.Options{Timeline: timeline, Bindings: bindings.All, Script: script, Print: func(string) {}, Role: "referee"})
	watcher := &spectator{host: h}
	h.LookOn(watcher)
	h.Lua.TakeTurns(watcher.roots)
	if watcher.referee, err = referee.Load(h); err != nil {
		h.Close()
		return nil, nil, errors.New(text.FirstLine(err))
	}
	return watcher.standing, watcher.close, nil
}

// A spectator is a referee that may change nothing.
type spectator struct {
	host    *host.Host // nil once it is closed
	referee *referee.Referee
	failure error // of a hook
}

func (*spectator) Queue(core.Event) error {
	return errors.New("a referee only looks on while a person plays")
}

func (s *spectator) Hook(function *lua.LFunction, args ...lua.LValue) {
	if s.failure == nil {
		_, s.failure = s.host.Lua.Call(function, args...)
	}
}

func (s *spectator) roots() []lua.LValue {
	if s.referee == nil {
		return s.host.Hooks()
	}
	return append(s.host.Hooks(), s.referee.Functions()...)
}

func (s *spectator) standing() (standing games.Standing, err error) {
	if err = s.failure; err == nil {
		s.host.Lua.NewTurn()
		standing, err = s.referee.Result()
	}
	if err != nil {
		s.close()
		return standing, errors.New(text.FirstLine(err))
	}
	return standing, nil
}

func (s *spectator) close() {
	if s.host != nil {
		s.host.Close()
		s.host, s.referee = nil, nil
	}
}
