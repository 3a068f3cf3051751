package gym

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"

	"minebus/core"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/wire"
)

// statusSize is the size of a game's status: the seed as an int64, the reward and the score as
// float64s, all little-endian, and a byte each for terminated, truncated and won, with padding.
const statusSize = 32

var errNoGame = errors.New("no game has been started: reset first")

// An env plays one game after another.
type env struct {
	options     *Options
	description *description
	rules       game.Rules
	state
	allowed                   []bool
	reward                    float64
	status, mask, observation []byte // its parts of the batch
}

// A state is what a snapshot keeps besides the game's own.
type state struct {
	seeds    wire.Seeds
	seed     int64
	timeline *replay.Timeline
	game     game.Game // nil until the first reset
	result   game.Result
	limited  bool // a limit on a move has ended the game
	// inSnapshot keeps the game open and its machine from being reused, since a restore may return to them.
	inSnapshot bool
}

type snapshot struct {
	state state
	game  any
}

func (e *env) resetTo(seed json.RawMessage) error {
	if string(seed) == "false" {
		return nil
	}
	if err := e.seeds.UnmarshalJSON(seed); err != nil {
		return err
	}
	return e.reset()
}

// reset starts the next game, on the same machine if it can, since a reboot is much cheaper.
func (e *env) reset() (err error) {
	if err := e.finish(); err != nil {
		return err
	}
	e.seed, e.limited = e.seeds.Next(), false
	recorded := e.options.Recordings != ""
	if e.timeline == nil || recorded || e.inSnapshot {
		e.inSnapshot = false
		e.timeline, err = e.options.NewMachine(e.seed, recorded)
	} else {
		err = e.timeline.Apply(core.RebootEvent(e.seed, e.options.Config.WithSeed(e.seed).Start))
	}
	if err != nil {
		return err
	}
	if e.game, err = e.rules.Start(e.options.Player(e.timeline)); err != nil {
		return err
	}
	e.result = e.game.Result()
	return nil
}

// finish closes the game, if there is one, and saves its recording.
func (e *env) finish() error {
	if e.game != nil && !e.inSnapshot {
		e.game.Close()
	}
	played := e.game != nil
	e.game = nil
	if !played || e.options.Recordings == "" {
		return nil
	}
	var recording bytes.Buffer
	e.timeline.WriteAll(&recording)
	e.timeline.Close()
	if _, err := library.SaveRecording(e.options.Recordings, fmt.Sprintf("seed-%d", e.seed), recording.Bytes()); err != nil {
		return fmt.Errorf("the recording cannot be saved: %w", err)
	}
	return nil
}

// step takes an action, unless the mask rules it out. After the end of a game it starts the next.
func (e *env) step(action int) error {
	if e.game == nil {
		return errNoGame
	}
	if e.result.Over || e.limited {
		return e.reset()
	}
	if !e.allowed[action] {
		return nil
	}
	move := e.description.moves[action]
	err := e.game.Move(move.Name, move.Args)
	before := e.result.Score
	e.result = e.game.Result()
	e.reward = e.result.Score - before
	switch {
	case core.IsLimit(err):
		e.limited = true
		return nil
	case err != nil && e.options.Refereed && e.result.Over:
		return e.game.Finish() // which tells a failure from the refusal of a last move
	case e.options.Refereed:
		return nil // a move that the referee refuses does nothing
	}
	return err
}

func (e *env) snapshot() (snapshot, error) {
	switch {
	case e.game == nil:
		return snapshot{}, errNoGame
	case e.options.Recordings != "":
		return snapshot{}, errors.New("a game that is being recorded cannot have snapshots")
	}
	e.inSnapshot = true
	return snapshot{e.state, e.game.Snapshot()}, nil
}

func (e *env) restore(saved snapshot) error {
	err := e.finish()
	e.state = saved.state
	e.game.Restore(saved.game)
	return err
}

// report writes the environment's parts of the batch.
func (e *env) report() error {
	if e.game == nil {
		return errNoGame
	}
	result := e.result
	truncated := e.limited || result.CutOff > 0
	status := binary.LittleEndian.AppendUint64(e.status[:0], uint64(e.seed))
	status = binary.LittleEndian.AppendUint64(status, math.Float64bits(e.reward))
	status = binary.LittleEndian.AppendUint64(status, math.Float64bits(result.Score))
	copy(e.status[len(status):], []byte{bit(result.Over && !truncated), bit(truncated), bit(result.Won)})
	if err := e.game.ActionMask(e.allowed); err != nil {
		return err
	}
	for i, allowed := range e.allowed {
		e.mask[i] = bit(allowed)
	}
	switch {
	case e.options.Pixels:
		return e.writePixels()
	case e.options.Refereed:
		return nil // its observation goes in the header
	}
	board, err := minesweeper.Of(e.timeline.Machine())
	if err == nil {
		copy(e.observation, board.Cells())
	}
	return err
}

func bit(set bool) byte {
	if set {
		return 1
	}
	return 0
}
