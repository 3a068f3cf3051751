package tournament

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"time"

	"minebus/core"
	"minebus/core/guard"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

// A job is a range of turns. With n bots, turn k is game k/n of bot k%n.
type job struct {
	Seed     int64 // of game 0; a worker would draw another
	From, To int64
}

// A result is how a turn went.
type result struct {
	Turn int64
	game.Result
	Took     time.Duration      `json:",omitzero"`
	Board    string             `json:",omitzero"`
	Error    string             `json:",omitzero"`
	Printed  []byte             `json:",omitzero"`
	Warnings []string           `json:",omitzero"`
	Stats    map[string]float64 `json:",omitzero"`
	Read     []string           `json:",omitzero"` // the options that the bot has read
	Learned  *store.Change      `json:",omitzero"`
	Sources  []string           `json:",omitzero"` // for --watch
	// Unrecorded is why a lost game could not be kept. The tournament goes on.
	Unrecorded string `json:",omitzero"`
	// Fatal is no bot's fault, and ends the command.
	Fatal string `json:",omitzero"`
}

// A worker keeps one machine, since a reboot is as fresh and much cheaper.
type worker struct {
	*tournament
	timeline *replay.Timeline
}

// A game leaves little alive, so collecting at the usual pace would never stop.
const gcPercent = 1000

func (t *tournament) serve() error {
	debug.SetGCPercent(gcPercent)
	w := &worker{tournament: t}
	defer t.closePlayers()
	return guard.Serve(t.limits.Guard(), func(j job, reply func(result)) {
		for turn := j.From; turn < j.To; turn++ {
			r := result{Turn: turn}
			if err := w.take(j.Seed, &r); err != nil {
				r.Fatal = err.Error()
			}
			reply(r)
		}
	})
}

func (w *worker) take(firstSeed int64, r *result) error {
	const mostPrinted = 16 << 10
	began, bots := time.Now(), int64(len(w.bots))
	seed, bot := firstSeed+r.Turn/bots, r.Turn%bots
	recording, err := w.boot(seed)
	if err != nil {
		return err
	}
	clear(w.bots[bot].read) // of what it read when it was watched
	var printed strings.Builder
	options := w.hostOptions(w.timeline, w.bots[bot])
	storeCopy, asked := w.addGlobals(w.bots[bot], &options), false
	options.Watched = func() bool { asked = true; return false }
	options.Print = func(line string) {
		w.timeline.Print(line)
		if room := mostPrinted - printed.Len(); room > 0 {
			printed.WriteString(line[:min(len(line), room)] + "\n")
			if len(line)+1 >= room {
				printed.WriteString("minebus: this game has printed the limit of 16 KiB; no more is shown\n")
			}
		}
	}
	r.Result, err = game.Play(w.rules, w.bots[bot].player, options)
	r.Took, r.Printed, r.Board = time.Since(began), []byte(printed.String()), w.board(w.timeline.Machine())
	r.Warnings = w.timeline.Machine().Warnings()
	r.Stats, r.Read = w.bots[bot].stats(), slices.Collect(maps.Keys(w.bots[bot].read))
	var storeErr error
	r.Learned, storeErr = w.learned(storeCopy)
	if w.learn && storeCopy.Replaced() {
		r.Warnings = append(r.Warnings, w.bots[bot].name+" replaced the variable store, and what replaced it is not kept: set store's fields instead")
	}
	if w.onSave {
		r.Sources = host.Sources()
	}
	if err != nil {
		w.timeline.Print(err.Error())
	}
	if err = cmp.Or(err, storeErr); err != nil {
		r.Error = err.Error()
		r.Error = r.Error[:min(len(r.Error), mostPrinted)]
	}
	if err != nil && w.bots[bot].script != nil {
		runtime.GC() // what it may have hoarded must not count against the next game
	}
	err = recording(r.Won, fmt.Sprintf("%s-seed-%d", w.bots[bot].stem, seed), func() []byte {
		if !asked {
			return nil
		}
		return w.explained(w.bots[bot], options, seed)
	})
	if err != nil && w.recordLost != "" {
		r.Unrecorded, err = err.Error(), nil
	}
	return cmp.Or(err, w.bots[bot].store.Adopt(r.Learned)) // not sooner, since an explained game needs the same store
}

// boot readies the machine, and returns what ends the game's recording.
func (w *worker) boot(seed int64) (finish func(won bool, name string, explained func() []byte) error, err error) {
	finish = func(_ bool, _ string, explained func() []byte) error {
		path := w.timeline.Path()
		if err := w.launcher.Recorder.Conclude(nil); err != nil || path == "" {
			return err
		}
		return replaceRecording(path, explained())
	}
	recorded := w.recordLost != "" || w.launcher.Recorder.Requested()
	if w.timeline != nil && !recorded {
		return finish, w.timeline.Apply(core.RebootEvent(seed, w.config.WithSeed(seed).Start))
	}
	w.timeline, err = w.newMachine(seed, recorded)
	if err != nil || !recorded {
		return finish, err
	}
	if w.launcher.Recorder.Requested() {
		return finish, w.launcher.Recorder.Start(w.timeline)
	}
	// Writing takes a digest at each move, so it waits until the game is known to be lost.
	return func(won bool, name string, explained func() []byte) error {
		if won {
			return nil
		}
		recording := explained()
		if recording == nil {
			var file bytes.Buffer
			w.timeline.WriteAll(&file)
			w.timeline.Close()
			recording = file.Bytes()
		}
		_, err := library.SaveRecording(w.recordLost, name, recording)
		return err
	}, nil
}
