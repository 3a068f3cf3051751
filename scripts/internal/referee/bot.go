package referee

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/plain"
)

// reserved is what a bot's game has besides the referee's moves.
var reserved = []string{"observe", "over", "watched"}

// mostIdleCalls ends a bot's loop that calls the game and gets nowhere, long before its Lua steps would.
const mostIdleCalls = 1000

// A seat is a match as a Lua bot has it.
type seat struct {
	*match
	looks, lateMoves int // since the last move
}

func (m *match) ForLua() (*host.Host, lua.LValue) {
	m.bot = host.NewBare(m.player)
	m.bot.SkipStart() // no module of the bot's may run the machine
	s := &seat{match: m}
	methods := map[string]lua.LGFunction{"observe": s.look, "over": s.over, "try": s.try}
	for name, move := range m.referee.moves {
		methods[name] = func(l *lua.LState) int { s.play(l, name, move); return 0 }
	}
	class := host.NewClass(m.bot.Lua.L, "game", methods)
	class.Field("watched", m.bot.Watched)
	return m.bot, class.New(m.bot.Lua.L, nil)
}

func (s *seat) over(l *lua.LState) int {
	return lua51.Push(l, lua.LBool(s.result.Over), lua.LBool(s.result.Won), lua.LNumber(s.result.Score))
}

func (s *seat) look(l *lua.LState) int {
	s.looks++
	if s.looks > mostIdleCalls && s.result.Over {
		s.check(l, game.ErrOver)
	} else if s.looks > mostIdleCalls {
		s.check(l, core.LimitError(fmt.Sprintf("the bot has observed %d times without a move, which is the limit; only a move lets the game go on", mostIdleCalls)))
	}
	seen, err := s.observe()
	s.check(l, err)
	return lua51.Push(l, seen)
}

func (s *seat) play(l *lua.LState, name string, move *lua.LFunction) {
	if s.result.Over {
		s.lateMoves++
		if s.lateMoves > mostIdleCalls {
			s.check(l, game.ErrOver)
		}
		return
	}
	args := make([]lua.LValue, l.GetTop()-1)
	for i := range args {
		copied, err := plain.Copy(l, l.Get(i+2))
		if err != nil {
			l.RaiseError("argument %d of %s %v", i+1, name, err)
		}
		args[i] = copied
	}
	s.looks = 0
	s.bot.Lua.Renew()
	s.check(l, s.move(move, args))
}

// check raises an error in the bot. Of a failure that is not its own, whose
// message might give away a secret, it learns only that the game is over.
func (s *seat) check(l *lua.LState, err error) {
	if s.failure != nil {
		err = game.ErrOver
	}
	s.bot.Check(l, err)
}
