package games

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"minebus/core"
	"minebus/core/replay"
)

// Conditions are how a session is being played at present.
type Conditions struct {
	ByPerson    bool // and not by a script, a recording or replayed input
	ByRecording bool
	Debugging   bool // the debugger is on show
	Slowed      bool
	Resting     bool // what the devices show is not half drawn
	AwaitsInput bool // the program has stopped for input
}

// A Keeper follows the games of a session, decides whether each one counts, and
// adds those that a person finishes to the history. The session reports what
// happens, and the source says how the game stands.
type Keeper struct {
	timeline   *replay.Timeline
	source     source
	history    *History // nil if no game is kept
	conditions func() Conditions
	warn       func(string)

	fairness
	help

	moved     bool                // the person has moved, so a game that ends is theirs
	results   map[string][]string // that have been seen, by a game's ID
	inherited map[int]string      // the ID of a game that was taken over

	givenUp  string // the ID of the last game to be given up
	standing Record // the last game that was kept with a result that counts

	judged  core.Summary // the ending that verdict is about
	verdict string
	// best is the high score before the game with the ID bestBefore.
	best       *float64
	bestBefore string
}

// NewKeeper returns the keeper of a timeline's games. The history may be nil.
func NewKeeper(timeline *replay.Timeline, history *History, conditions func() Conditions, warn func(string)) *Keeper {
	k := &Keeper{history: history, conditions: conditions, warn: warn, results: map[string][]string{}}
	k.Follow(timeline)
	if recording := timeline.Recording(); timeline.Live() && len(recording.Entries) > 0 {
		k.disqualify(max(k.onShow(), recording.FurthestGame()), resumed)
		k.wasResumed = true
	}
	return k
}

// Follow goes on with another run, as after a reload.
func (k *Keeper) Follow(timeline *replay.Timeline) {
	k.timeline, k.source, k.moved = timeline, devices{timeline.Machine()}, false
}

// Moving is called before each move of the person.
func (k *Keeper) Moving() {
	if !k.moved {
		k.keepNow() // a game that has ended already is not theirs
	}
	k.moved = true
}

// TakingOver is called before a recording gets the header of a new run. The game
// on show keeps its ID.
func (k *Keeper) TakingOver() {
	k.inherited = map[int]string{k.onShow(): k.id(k.onShow())}
}

// Observe is called whenever the machine may have changed. It keeps each game as it ends.
func (k *Keeper) Observe() {
	k.source.update()
	k.ConditionsChanged()
	k.WeighHelp()
	k.weighQueued()
	game, ok := k.source.latest()
	if !ok {
		k.verdict = ""
		return
	}
	k.judge(game)
	// A lost board has all its figures only when the program has shown the whole of it.
	if game.Result != core.Lost || game.Past || game.Score != nil || k.conditions().Resting {
		k.keep(game)
	}
	if game.Past && game.Result == core.Playing {
		k.markCode(game)
	}
	if game.Past && k.exposed(k.onShow()) {
		if next, ok := k.source.next(); ok && next.Result == core.Playing {
			k.keep(next)
		}
	}
}

// keepNow is for when the machine is about to leave the game on show.
func (k *Keeper) keepNow() {
	if game, ok := k.source.latest(); ok {
		k.keep(game)
	}
}

// Leave is called when the person leaves the game on show for good. One that has
// scored points ends there.
func (k *Keeper) Leave() {
	k.keepNow()
	game, ok := k.source.latest()
	if !ok || game.Result != core.Playing || game.Past {
		return
	}
	k.markCode(game)
	if game.Result = ResultIfLeft(game); game.Result != core.Playing && len(k.results[k.id(game.Game)]) == 0 {
		k.keep(game)
	}
}

// ResultIfLeft returns the result of a game that its player has left. One with points ends there.
func ResultIfLeft(game core.Summary) string {
	if game.Result == core.Playing && game.Score != nil && *game.Score != 0 {
		return core.Lost
	}
	return game.Result
}

// markCode gives a game that the person has given up its code. That can be slow, so it is tried once.
func (k *Keeper) markCode(game core.Summary) {
	if id := k.id(game.Game); k.moved && k.conditions().ByPerson && k.givenUp != id {
		k.givenUp = id
		k.timeline.MarkCode(k.timeline.GameNumber(game))
	}
}

// Rebooted is called when the person has started the machine with a seed that nobody
// has seen. What kept earlier games from counting says nothing about the new one.
func (k *Keeper) Rebooted() {
	k.fairness, k.help = fairness{scripted: k.scripted}, help{}
	k.inherited, k.verdict = nil, ""
}

// keep stores a game once for each way in which it ends. A daily board is also
// stored as it begins or is exposed, so that giving up does not earn a second first try.
func (k *Keeper) keep(game core.Summary) {
	id, playing := k.id(game.Game), game.Result == core.Playing
	earlier := k.results[id]
	again := slices.Contains(earlier, core.Won) || slices.Contains(earlier, core.Lost)
	if playing && !game.Past && !again && k.moved && k.isDisqualified(game.Game) {
		k.timeline.MarkNotCounted(k.timeline.GameNumber(game), k.reason)
	}
	tried := game.Daily != "" && (k.UnderWay() || !game.Past && k.exposed(game.Game))
	if playing && !tried || slices.Contains(earlier, game.Result) {
		return
	}
	k.results[id] = append(earlier, game.Result)
	theirs := k.moved || playing && k.conditions().ByPerson
	if !theirs || k.keptBefore(game) {
		return
	}
	record := k.record(game)
	if record.Again = again; !again {
		k.timeline.MarkNotCounted(record.Number, record.NotCounted)
	}
	if !again && !playing && record.ranks() {
		k.standing = record
	}
	if k.history == nil || game.Practice {
		return
	}
	if err := k.history.Keep(record); err != nil {
		k.warn("The game could not be saved: " + err.Error())
	}
}

// keptBefore reports whether a game for points was kept when it was left, and then resumed.
func (k *Keeper) keptBefore(game core.Summary) bool {
	return game.Score != nil && game.Game == 0 && k.wasResumed
}

// id names a game of this run. It stays the same when the run is resumed.
func (k *Keeper) id(game int) string {
	if id, inherited := k.inherited[game]; inherited {
		return id
	}
	created, seed := k.timeline.Recording().Created, k.timeline.Machine().Config().Seed
	return fmt.Sprintf("%x-%x-%s", created.UnixMilli(), uint32(seed), k.source.name(game))
}

func (k *Keeper) record(game core.Summary) Record {
	m := k.timeline.Machine()
	record := Record{
		Program: m.Program().Name, Summary: game, ID: k.id(game.Game), NotCounted: k.whyNot(game),
		Recording: k.timeline.Path(), Number: k.timeline.GameNumber(game), Entry: k.timeline.Position().Entry,
	}
	if game.Score != nil {
		record.Cartridge = m.Config().Cartridge
	}
	if record.NotCounted == "" && game.Daily != "" && !isTodays(game, time.Now()) {
		record.NotCounted = "another day's board"
	}
	if k.history != nil && record.NotCounted == "" && game.Daily != "" && k.history.TriedBefore(record) {
		record.NotCounted = "a second try"
	}
	return record
}

// onShow returns the index of the game on show, begun or not.
func (k *Keeper) onShow() int {
	game, _ := k.source.latest()
	if game.Past {
		return game.Game + 1
	}
	return game.Game
}

// UnderWay reports whether the game on show has begun and is not over.
func (k *Keeper) UnderWay() bool {
	game, ok := k.source.latest()
	return ok && game.Result == core.Playing && k.source.begun()
}

// Timed reports whether the game on show is played against the clock, and not for points.
func (k *Keeper) Timed() bool {
	game, ok := k.source.latest()
	return ok && game.Score == nil
}

// Over reports whether the game on show has been won or lost.
func (k *Keeper) Over() bool {
	game, ok := k.source.latest()
	return ok && !game.Past && game.Result != core.Playing
}

// Mode returns the name of the rules that a game was played by. A stored game
// that names none has those of the course's Minesweeper.
func Mode(game core.Summary) string { return cmp.Or(game.Mode, "course") }
