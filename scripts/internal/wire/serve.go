package wire

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// A server plays the games that its client asks for.
type server struct {
	start func(seed int64) (game.Game, error)
	seeds Seeds
	seed  int64     // of the present game
	game  game.Game // nil until the first reset
	over  bool
}

// Serve answers each line of its input with one turn or one error, until the
// input ends. A reset without a seed takes the next of the Seeds, which begin at firstSeed.
func Serve(in io.Reader, out io.Writer, firstSeed int64, start func(seed int64) (game.Game, error)) error {
	s := &server{start: start, seeds: Seeds{First: firstSeed}}
	defer s.closeGame()
	for lines := newLineReader(eagerly(in)); ; {
		line, err := lines.next()
		var answer []byte
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err == nil:
			err = host.Watched(func() (err error) { answer, err = s.answer(line); return err })
		case !errors.Is(err, errLongLine):
			return err
		}
		if err != nil {
			answer, _ = encodeLine(map[string]string{"error": text.Legible(err.Error())}) // a string cannot fail
		}
		if _, err := out.Write(answer); err != nil {
			return err
		}
	}
}

func (s *server) answer(line []byte) ([]byte, error) {
	r, err := parseRequest(line)
	switch {
	case err != nil:
		return nil, fmt.Errorf(`%w; to start a game, send {"reset":SEED}`, err)
	case r.Reset != nil:
		err = s.reset(r.Reset)
	case s.game == nil:
		err = errors.New(`no game has been started: send {"reset":SEED}`)
	case s.over:
		err = errors.New(`the game is over: send {"reset":SEED}`)
	default:
		err = makeMoves(s.game, r.Moves)
	}
	// A limit ends the game, since no further move could be made.
	limit := err
	if err != nil && (r.Reset != nil || !core.IsLimit(err)) {
		return nil, err
	}
	t, err := turnOf(s.game)
	if err != nil {
		return nil, err
	}
	if limit != nil {
		t.Over, t.CutOff = true, limit.Error()
	}
	if r.Reset != nil {
		t.Seed = &s.seed
	}
	s.over = t.Over
	return encodeLine(t)
}

func (s *server) reset(written json.RawMessage) error {
	if err := s.seeds.UnmarshalJSON(written); err != nil {
		return err
	}
	s.seed = s.seeds.Next()
	s.closeGame()
	g, err := s.start(s.seed)
	if err == nil {
		s.game = g
	}
	return err
}

func (s *server) closeGame() {
	if s.game != nil {
		s.game.Close()
		s.game = nil
	}
}
