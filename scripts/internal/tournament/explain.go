package tournament

import (
	"bytes"
	"maps"
	"os"
	"slices"

	"minebus/core/atomicfile"
	"minebus/core/replay"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
)

// A game that counts is always played unwatched, since a bot may do anything when
// it is watched. If it is kept, and the bot has asked, it is played again to hear why.

// explained returns a recording of the game just played with the bot watched, or
// nil if the bot then plays differently.
func (w *worker) explained(bot *competitor, options host.Options, seed int64) []byte {
	timeline, err := w.newMachine(seed, true)
	if err != nil {
		return nil
	}
	var file bytes.Buffer
	timeline.WriteAll(&file)
	options.Timeline, options.Print, options.Watched = timeline, timeline.Print, func() bool { return true }
	if _, err := game.Play(w.rules, bot.player, options); err != nil {
		timeline.Print(err.Error())
	}
	timeline.Close()
	sameEnd := maps.Equal(timeline.Machine().Digest(), w.timeline.Machine().Digest())
	if !sameEnd || !slices.Equal(moves(timeline), moves(w.timeline)) {
		return nil
	}
	return file.Bytes()
}

// A move is an event and when it came.
type move struct {
	replay.Moment
	event string
}

func moves(timeline *replay.Timeline) (made []move) {
	for _, entry := range timeline.Recording().Entries {
		if entry.IsEvent() {
			made = append(made, move{entry.Moment, entry.String()})
		}
	}
	return made
}

// replaceRecording leaves alone what is not a plain file, such as a pipe.
func replaceRecording(path string, recording []byte) error {
	if info, err := os.Lstat(path); err == nil && info.Mode().IsRegular() && recording != nil {
		return atomicfile.Write(path, recording)
	}
	return nil
}
