package games

import (
	"cmp"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// Reasons why a game does not count, as files store them.
const (
	Undone   = "undone"
	Loaded   = "loaded"
	assisted = "assisted"
	debugged = "debugged"
	resumed  = "resumed"
)

// Explain puts a stored reason why a game does not count into words for its player.
func Explain(reason string) string {
	switch reason {
	case assisted:
		return "you had help"
	case core.GivenLayout:
		return "the board was set up"
	}
	return reason
}

// fairness is what has happened that keeps games from counting.
type fairness struct {
	// The games up to lastDisqualified do not count, because of reason. After an
	// undo that covers the games that were seen before it, since they would come again.
	lastDisqualified int
	reason           string
	scripted         bool
	wasResumed       bool
	debuggedFrom     int // how many entries there were when the debugger last opened or closed
}

// disqualify keeps the games up to an index from counting.
func (f *fairness) disqualify(game int, reason string) {
	if game >= 0 {
		f.lastDisqualified, f.reason = max(f.lastDisqualified, game), reason
	}
}

func (f *fairness) isDisqualified(game int) bool { return f.reason != "" && game <= f.lastDisqualified }

// exposed reports whether the secret of the game on show may have been seen.
func (k *Keeper) exposed(game int) bool { return k.isDisqualified(game) || k.conditions().Debugging }

// whyNot returns why a game does not count, or "".
func (k *Keeper) whyNot(game core.Summary) string {
	switch ofRun := k.timeline.NotCounted(game); {
	case k.scripted:
		return "scripted"
	case ofRun != "":
		return ofRun
	case k.isDisqualified(game.Game):
		return k.reason
	}
	return cmp.Or(k.edited(), game.Void)
}

// edited returns a reason if memory or a register has been changed from outside
// since power-on. Such a change outlives a new game, so no later game counts either.
func (k *Keeper) edited() string {
	recording := k.timeline.Recording()
	if !slices.ContainsFunc(recording.Entries, isEdit) { // which spares each frame a copy of the lineage
		return ""
	}
	for _, e := range slices.Backward(recording.Lineage()) {
		if e.IsReboot() {
			break
		}
		if isEdit(e) {
			return "the machine was edited"
		}
	}
	return ""
}

func isEdit(e replay.Entry) bool {
	return e.Kind == replay.Delivery && e.Event.Device == core.Controls && !e.IsReboot()
}

// Scripted is called when a script takes the machine. No later game counts.
func (k *Keeper) Scripted() { k.scripted = true }

// Replayed is called when the person opens the run's own recording, which shows
// a game under way with its clock stopped.
func (k *Keeper) Replayed() {
	if k.UnderWay() && k.Timed() {
		k.disqualify(k.onShow(), "replayed")
	}
}

// ConditionsChanged disqualifies a game that is under way in slow motion or in the debugger.
func (k *Keeper) ConditionsChanged() {
	switch now := k.conditions(); {
	case now.Debugging && k.UnderWay():
		k.disqualify(k.onShow(), debugged)
	case now.Slowed && k.UnderWay():
		k.disqualify(k.onShow(), "slowed")
	}
}

// Debugged is called just before the debugger opens or closes. It disqualifies
// the game on show, unless there was nothing to learn and nothing was changed.
func (k *Keeper) Debugged() {
	entries := k.timeline.Recording().Entries
	edited := k.conditions().Debugging && slices.ContainsFunc(entries[min(k.debuggedFrom, len(entries)):], isEdit)
	k.debuggedFrom = len(entries)
	// Asking whether the game is dealt is slow, and needless if it does not count anyway.
	if edited || k.whyNot(core.Summary{Game: k.onShow()}) != "" || k.source.dealt() {
		k.disqualify(k.onShow(), debugged)
	}
}

// Rewind calls a function that takes the timeline back, for the reason Undone or
// Loaded. If that reports that it did, the games that have been seen do not count.
func (k *Keeper) Rewind(reason string, rewind func() bool) bool {
	k.keepNow()
	seen := k.lastSeen()
	if !rewind() {
		return false
	}
	k.source.rewound()
	if reason == Loaded { // a slot may lie ahead, on another branch
		seen = max(seen, k.lastSeen())
	}
	k.disqualify(seen, reason)
	return true
}

// lastSeen returns the index of the last game whose secret has been dealt, or -1.
func (k *Keeper) lastSeen() int {
	if _, isGame := k.source.latest(); isGame && !k.source.dealt() {
		return k.onShow() - 1
	}
	return k.onShow()
}

// isTodays reports whether a daily board is that of the UTC day on which its game began or ends.
func isTodays(game core.Summary, now time.Time) bool {
	began := now.Add(-time.Duration(game.Seconds * float64(time.Second)))
	return game.Daily == now.UTC().Format(time.DateOnly) || game.Daily == began.UTC().Format(time.DateOnly)
}
