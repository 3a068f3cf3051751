// Package gym plays many games in step, on every core, for the Python package in scripts/python.
//
// The server begins with a line of JSON, its description. Each request is a line of JSON,
// and is answered with a line, the header, and as many bytes as that announces. After a
// reset, a step or a restore those are every game's status, then every game's mask with a
// byte for each action, and then every game's cells or pixels.
package gym

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/wire"
)

// MostEnvs is how many games a server may play at once.
const MostEnvs = 4096

// Options say what is played.
type Options struct {
	Count      int
	Pixels     bool   // observe the display, and not what the game shows to bots
	Recordings string // the folder for a recording of each game, or ""
	Refereed   bool   // the game is not Minesweeper
	Config     core.Config
	NewMachine func(seed int64, recorded bool) (*replay.Timeline, error)
	NewRules   func() game.Rules // each serves one goroutine at a time
	Player     func(*replay.Timeline) host.Options
}

// A request has one of these fields. Its lists have an item for each game.
type request struct {
	Reset    []json.RawMessage `json:"reset"` // a seed, null for the next one, or false to play on
	Step     []int             `json:"step"`
	Snapshot *int              `json:"snapshot"` // the client chooses the number
	Restore  *int              `json:"restore"`
	Render   *int              `json:"render"` // which game
	// Forget lists snapshots to drop, and may go with any request.
	Forget []int `json:"forget"`
}

type header struct {
	Bytes        int    `json:"bytes"`
	Observations []any  `json:"observations,omitzero"` // a referee's
	Shape        []int  `json:"shape,omitzero"`        // of a rendered picture
	Error        string `json:"error,omitzero"`
}

type server struct {
	envs         []*env
	batch        []byte // the environments write their parts of it
	observations []any
	snapshots    map[int][]snapshot
}

// Serve answers requests until an empty line, or the end of its input.
func Serve(in io.Reader, out io.Writer, options Options) (err error) {
	var d description
	if err := host.Watched(func() (err error) { d, err = describe(options); return err }); err != nil {
		return err
	}
	s := newServer(options, d)
	defer func() { err = errors.Join(err, s.each(func(_ int, e *env) error { return e.finish() })) }()
	lines := bufio.NewScanner(in)
	lines.Buffer(nil, 1<<20)
	encoder := text.NewJSONEncoder(out)
	if err := encoder.Encode(d); err != nil {
		return err
	}
	for lines.Scan() && len(lines.Bytes()) > 0 {
		var h header
		var data []byte
		if err := host.Watched(func() (err error) { data, err = s.answer(lines.Bytes(), &h); return err }); err != nil {
			h, data = header{Error: text.Legible(err.Error())}, nil
		}
		h.Bytes = len(data)
		if err := encoder.Encode(h); err != nil {
			return err
		}
		if _, err := out.Write(data); err != nil {
			return err
		}
	}
	return lines.Err()
}

func newServer(options Options, d description) *server {
	s := &server{snapshots: map[int][]snapshot{}}
	s.batch = make([]byte, options.Count*(statusSize+len(d.Actions)+d.observationSize()))
	if d.Shape == nil {
		s.observations = make([]any, options.Count)
	}
	rest := s.batch
	take := func(size int) (part []byte) {
		part, rest = rest[:size], rest[size:]
		return part
	}
	for i := range options.Count {
		seeds := wire.Seeds{First: options.Config.Seed + int64(i)}
		s.envs = append(s.envs, &env{
			options: &options, description: &d, rules: options.NewRules(),
			state: state{seeds: seeds}, allowed: make([]bool, len(d.Actions)), status: take(statusSize),
		})
	}
	for _, e := range s.envs {
		e.mask = take(len(d.Actions))
	}
	for _, e := range s.envs {
		e.observation = take(d.observationSize())
	}
	return s
}

func (s *server) answer(line []byte, h *header) ([]byte, error) {
	var r request
	if err := json.Unmarshal(line, &r); err != nil {
		return nil, fmt.Errorf("the request cannot be read: %w", err)
	}
	for _, number := range r.Forget {
		delete(s.snapshots, number)
	}
	switch count := len(s.envs); {
	case len(r.Reset) == count:
		return s.advance(h, func(i int, e *env) error { return e.resetTo(r.Reset[i]) })
	case len(r.Step) == count:
		return s.step(h, r.Step)
	case r.Snapshot != nil:
		return nil, s.snapshot(*r.Snapshot)
	case r.Restore != nil && s.snapshots[*r.Restore] != nil:
		return s.advance(h, func(i int, e *env) error { return e.restore(s.snapshots[*r.Restore][i]) })
	case r.Render != nil && *r.Render >= 0 && *r.Render < count:
		return s.envs[*r.Render].render(h)
	}
	return nil, fmt.Errorf("the request is not a reset or a step for %d games, a snapshot, the restore of one, or a game to render", len(s.envs))
}

// step checks every action first, so that a mistake changes no game.
func (s *server) step(h *header, actions []int) ([]byte, error) {
	for i, action := range actions {
		if count := len(s.envs[i].mask); action < 0 || action >= count {
			return nil, fmt.Errorf("there is no action %d: the actions are 0 to %d", action, count-1)
		}
	}
	return s.advance(h, func(i int, e *env) error { return e.step(actions[i]) })
}

func (s *server) snapshot(number int) error {
	saved := make([]snapshot, len(s.envs))
	err := s.each(func(i int, e *env) (err error) { saved[i], err = e.snapshot(); return err })
	if err == nil {
		s.snapshots[number] = saved
	}
	return err
}

// advance changes every game, and returns how they stand.
func (s *server) advance(h *header, change func(i int, e *env) error) ([]byte, error) {
	h.Observations = s.observations
	return s.batch, s.each(func(i int, e *env) (err error) {
		e.reward = 0
		if err = change(i, e); err == nil {
			err = e.report()
		}
		if err == nil && s.observations != nil {
			s.observations[i], err = e.game.Observe()
		}
		return err
	})
}

// each calls a function for every game, on every core, and returns the first game's error.
func (s *server) each(do func(i int, e *env) error) error {
	failures := make([]error, len(s.envs))
	var taken atomic.Int64
	work := func() {
		for i := int(taken.Add(1)) - 1; i < len(s.envs); i = int(taken.Add(1)) - 1 {
			failures[i] = do(i, s.envs[i])
		}
	}
	var others sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(s.envs)) - 1 {
		others.Go(work)
	}
	work()
	others.Wait()
	return cmp.Or(failures...)
}
