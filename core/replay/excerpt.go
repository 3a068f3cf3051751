package replay

import (
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"time"

	"minebus/core"
)

// A Stager is a device that can have a program start with the game on show, so
// that an excerpt needs none of the games before it.
type Stager interface {
	core.Device
	// Stage returns the configuration that starts with the game on show, if there is one.
	Stage() (config core.Config, possible bool)
	// IsMove tells the device's events within a game from those that set one up.
	IsMove(core.Event) bool
}

// A Builder makes a machine.
type Builder func(core.Config) (*core.Machine, error)

// WriteExcerpt writes a recording of one game, with no local path in it. That
// starts from the game's own board if a Stager can set it up, and else from the
// last power-on. Moves that were taken back are left out. It moves the timeline.
func (t *Timeline) WriteExcerpt(game Game, build Builder, w io.Writer) error {
	t.Seek(game.End, core.Never)
	excerpt := t.SincePowerOn(game)
	if staged := t.stage(excerpt, build); staged != nil {
		excerpt = staged
	}
	excerpt.Excerpt, excerpt.Config = true, withoutLocalPaths(excerpt.Config)
	m, err := build(excerpt.Config)
	if err != nil {
		return err
	}
	defer m.Close()
	played := Play(m, excerpt)
	if divergence := played.Verify(); divergence != nil {
		return fmt.Errorf("game %d does not play the same by itself: %w", game.Number, divergence)
	}
	played.WriteAll(w)
	return played.WriteError()
}

// SincePowerOn returns a new recording of the way from the last power-on to where
// the machine is. Its only game is the one given, which ends there; it has none
// if that has the number 0 or began before the power-on.
func (t *Timeline) SincePowerOn(game Game) *Recording {
	r := &Recording{Header: t.recording.Header, marked: true}
	r.Inherited, r.Assets = 0, slices.Clone(r.Assets)
	boot, start := 0, 0
	for _, place := range t.recording.lineage(t.at) {
		switch e := *t.recording.entry(place); {
		case e.IsReboot():
			r.Seed, r.Start, r.Args = e.Event.Int(0), e.Event.Int(1), nil
			for i := 2; i < len(e.Event.Args); i++ {
				r.Args = append(r.Args, e.Event.Text(i))
			}
			r.Entries, boot = nil, place
		case e.Kind == Delivery || e.Kind == Answer:
			e.Number = len(r.Entries) + 1
			r.Entries = append(r.Entries, e)
		}
		if place <= game.Start.Entry {
			start = len(r.Entries)
		}
	}
	here := Position{len(r.Entries), momentOf(t.machine)}
	r.Entries = append(r.Entries, Entry{Kind: Stop, Number: here.Entry + 1, Moment: here.Moment, Digest: t.machine.Digest()})
	if game.Number > 0 && game.Start.Entry >= boot {
		game.Number, game.Start.Entry, game.End = 1, start, here
		r.games = []Game{game}
	}
	return r
}

// Before returns the position at which so much time is left of a recording that
// has no rewind and no reboot, or its start.
func (r *Recording) Before(ticks uint64) Position {
	at := r.End()
	at.Clock -= min(ticks, at.Clock)
	for at.Entry > 0 && r.entry(at.Entry).Clock >= at.Clock {
		at.Entry--
	}
	return at
}

// stage plays the one game of a run again on a machine that starts with its
// board. It returns nil if no device can set that up, or the game goes otherwise there.
func (t *Timeline) stage(run *Recording, build Builder) *Recording {
	for _, device := range t.machine.Devices() {
		stager, ok := device.(Stager)
		if !ok || len(run.games) == 0 || run.games[0].Refereed {
			continue
		}
		config, possible := stager.Stage()
		if !possible {
			continue
		}
		m, err := build(config)
		if err != nil {
			continue // the run itself will do
		}
		staged, err := repeatGame(run, lastMoves(run, stager), m)
		if err := errors.Join(err, m.Close()); err == nil {
			return staged
		}
	}
	return nil
}

// lastMoves returns a device's moves since it last set a game up.
func lastMoves(run *Recording, stager Stager) (moves []Entry) {
	for _, e := range run.Entries {
		if e.Kind != Delivery || e.Event.Device != stager.Name() {
			continue
		}
		if moves = append(moves, e); !stager.IsMove(e.Event) {
			moves = nil
		}
	}
	return moves
}

// repeatGame records the moves of a run's game on a new machine, the same number of ticks apart.
func repeatGame(run *Recording, moves []Entry, m *core.Machine) (*Recording, error) {
	const patience, leadIn = 100_000_000, 600 * time.Millisecond
	if len(moves) == 0 {
		return nil, errors.New("the game has no moves")
	}
	game, t := run.games[0], Record(m, run.Player, run.Seeded)
	t.WriteAll(io.Discard) // for the digests
	m.Run(core.UntilInput(patience))
	first := m.Clock() + m.Ticks(leadIn)
	runTo := func(recorded uint64) { m.Run(core.ToClock(first + recorded - moves[0].Clock)) }
	for _, move := range moves {
		runTo(move.Clock)
		if err := t.Apply(move.Event); err != nil {
			return nil, err
		}
		t.recording.entry(t.at).remark = move.remark
	}
	runTo(game.End.Clock)
	if game.Result != core.Playing {
		m.Run(core.UntilInput(patience))
	}
	t.followGame()
	if len(t.log.games) != 1 || differInSummary(game.Summary, m) != "" {
		return nil, errors.New("the game went otherwise")
	}
	game.Start, game.Game = t.log.games[0].Start, t.log.games[0].Game
	staged := t.SincePowerOn(game)
	staged.Created, staged.Name = run.Created, run.Name
	return staged, nil
}

// withoutLocalPaths names a program's files from the folder of its main file.
func withoutLocalPaths(config core.Config) core.Config {
	program := *config.Program
	program.Name, program.Sources = filepath.Base(program.Name), slices.Clone(program.Sources)
	for i, source := range program.Sources {
		relative, err := filepath.Rel(filepath.Dir(config.Program.Sources[0].Name), source.Name)
		if err != nil {
			relative = filepath.Base(source.Name)
		}
		program.Sources[i].Name = filepath.ToSlash(relative)
	}
	config.Program, config.Cartridge = &program, ""
	config.Devices, config.Assets = slices.Clone(config.Devices), slices.Clone(config.Assets)
	for i, spec := range config.Devices {
		config.Devices[i].Name = filepath.Base(spec.Name)
	}
	for i, asset := range config.Assets {
		if asset.Problem != "" { // the system's message has the path
			config.Assets[i].Problem = "it could not be read"
		}
	}
	return config
}

// UndoneAt returns the place of the first rewind that goes back from after a
// game's end to before it, or 0. What is played on from there is not its result.
func (r *Recording) UndoneAt(game Game) int {
	for place := game.End.Entry + 1; place <= len(r.Entries); place++ {
		if e := r.entry(place); e.Kind == Rewind && e.To.precedes(game.End) {
			return place
		}
	}
	return 0
}

func (p Position) precedes(other Position) bool {
	return p.Entry < other.Entry || p.Entry == other.Entry && p.Clock < other.Clock
}
