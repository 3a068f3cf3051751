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
	err := w.boot(seed)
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
	explained := func() []byte {
		if !asked {
			return nil
		}
		return w.explained(w.bots[bot], options, seed)
	}
	if w.recordLost != "" && !r.Won {
		if err := w.keepLost(fmt.Sprintf("%s-seed-%d", w.bots[bot].stem, seed), explained()); err != nil {
			r.Unrecorded = err.Error()
		}
	}
	err = w.finishRecording(explained)
	return cmp.Or(err, w.bots[bot].store.Adopt(r.Learned)) // not sooner, since an explained game needs the same store
}

// boot readies the machine for the game with a seed.
func (w *worker) boot(seed int64) (err error) {
	requested := w.launcher.Recorder.Requested()
	recorded := w.recordLost != "" || requested
	if w.timeline != nil && !recorded {
		return w.timeline.Apply(core.RebootEvent(seed, w.config.WithSeed(seed).Start))
	}
	if w.timeline, err = w.newMachine(seed, recorded); err != nil || !requested {
		return err
	}
	return w.launcher.Recorder.Start(w.timeline)
}

// finishRecording ends the file of --record, if there is one.
func (w *worker) finishRecording(explained func() []byte) error {
	path := w.timeline.Path()
	if err := w.launcher.Recorder.Conclude(nil); err != nil || path == "" {
		return err
	}
	return replaceRecording(path, explained())
}

// keepLost saves a recording for --record-lost, or for nil that of the game just played.
// Writing takes a digest at each move, so it waits until the game is known to be lost.
func (w *worker) keepLost(name string, recording []byte) error {
	if recording == nil {
		var file bytes.Buffer
		w.timeline.WriteAll(&file)
		w.timeline.Close()
		recording = file.Bytes()
	}
	_, err := library.SaveRecording(w.recordLost, name, recording)
	return err
}
