package referee

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

type snapshot struct {
	host host.Saved
	lua  *lua51.Snapshot
	progress
}

func (m *match) Snapshot() any {
	return snapshot{m.referee.host.Save(), m.referee.saveLua(), m.progress}
}

func (m *match) Restore(saved any) {
	s := saved.(snapshot)
	m.referee.host.Restore(s.host)
	m.referee.host.Lua.Restore(s.lua)
	m.progress = s.progress
}

func (r *Referee) saveLua() *lua51.Snapshot {
	return r.host.Lua.Snapshot(append(r.Functions(), r.host.Hooks()...)...)
}

// try is game:try. A failure of the referee or the program is not undone, so that it is reported.
func (s *seat) try(l *lua.LState) int {
	results, err := s.bot.TryForBot(l, func(probe func()) {
		before, progress, heap := *s, s.progress, s.referee.saveLua()
		s.referee.host.Try(probe)
		s.referee.host.Lua.Restore(heap)
		failure := s.failure
		*s, s.progress = before, progress
		if failure != nil {
			s.check(l, s.fail(failure))
		}
	})
	if !errors.Is(err, game.ErrOver) { // which ends only the probe
		s.bot.Check(l, err)
	}
	return lua51.Push(l, results...)
}
