package mines

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

type snapshot struct {
	host   host.Saved
	clicks int
}

func (g *round) Snapshot() any { return snapshot{g.host.Save(), g.clicks} }

func (g *round) Restore(saved any) {
	s := saved.(snapshot)
	g.host.Restore(s.host)
	g.clicks = s.clicks
}

// try is board:try.
func (g *round) try(l *lua.LState) int {
	results, err := g.host.TryForBot(l, func(probe func()) {
		before := *g
		g.stage = nil // marks are not shown
		g.host.Try(probe)
		*g = before
	})
	if !errors.Is(err, game.ErrOver) { // which ends only the probe
		g.host.Check(l, err)
	}
	return lua51.Push(l, results...)
}
