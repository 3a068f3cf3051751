package replay

import (
	"cmp"
	"slices"

	"minebus/core"
)

// A Game is one board of a recording, from its first move on. An undo or a load
// goes back into a game, and makes no new one. A person's game stands as it first
// ended, as in their statistics. A script may try moves and go back, so its win replaces a loss.
type Game struct {
	// Number counts from 1, in the order in which the games began.
	Number int
	// Start is just before the first move, and End is where the game was left.
	Start, End Position
	core.Summary
	// NotCounted is why the game can set no best time or high score, or "".
	NotCounted string
}

// Games returns the games of the recording, and leaves the machine where it was.
func (t *Timeline) Games() []Game {
	finder := t.FindGames()
	finder.Advance(core.Never)
	return finder.Games()
}

// A GameFinder plays a recording out of sight, and looks at it before each entry.
type GameFinder struct {
	timeline *Timeline
	saved    *Saved // how far it has got
	next     int    // the place of the entry to look before
	looked   Position
	boots    []int // for each place, that of the last reboot on the way to it
	shown    []int // for each place, the number of the game after it, or 0 between games
	numbers  map[gameKey]int
	games    []Game
	starts   []Position // of the latest try at each game
	last     *core.Summary
	onShow   int // the number of the game at the last look, or 0
}

// A gameKey tells games apart: a device counts them only since power-on.
type gameKey struct{ boot, game int }

// FindGames returns a finder at the start of the recording.
func (t *Timeline) FindGames() *GameFinder {
	r := &t.recording
	f := &GameFinder{timeline: t, next: 1, boots: make([]int, len(r.Entries)+1), numbers: map[gameKey]int{}}
	f.shown = make([]int, len(f.boots))
	for place := 1; place <= len(r.Entries); place++ {
		f.boots[place] = f.boots[r.before(place).Entry]
		if r.entry(place).IsReboot() {
			f.boots[place] = place
		}
	}
	return f
}

// Games returns those that have been found so far.
func (f *GameFinder) Games() []Game { return f.games }

// NumberAt returns the number of the game that is on show at a position, or else
// that last was. Before any, it is 0.
func (f *GameFinder) NumberAt(at Position) int {
	for _, number := range slices.Backward(f.shown[:at.Entry+1]) {
		if number != 0 {
			return number
		}
	}
	return 0
}

// Last returns the summary at the end of the recording, or nil if there is none.
func (f *GameFinder) Last() *core.Summary { return f.last }

// Done reports whether all have been found.
func (f *GameFinder) Done() bool { return f.next > len(f.boots) }

// Advance goes on with so much work, and leaves the machine where it was.
func (f *GameFinder) Advance(work uint64) {
	if f.Done() {
		return
	}
	t := f.timeline
	defer t.Revisit(t.Save())
	if f.saved != nil {
		t.Revisit(*f.saved)
	}
	for work > 0 && !f.Done() {
		begun := t.machine.Work()
		f.step(work)
		work -= min(work, t.machine.Work()-begun+entryEffort)
	}
	f.saved = new(t.Save())
}

func (f *GameFinder) step(work uint64) {
	t, r := f.timeline, &f.timeline.recording
	to, last := r.End(), f.next == len(f.boots)
	if !last {
		if r.entry(f.next).Kind == Answer { // which comes in the middle of a move
			f.next++
			return
		}
		to = r.JustBefore(f.next)
	}
	if arrived := t.Seek(to, work); !arrived {
		return
	}
	if last {
		t.Finish()
		if summary, ok := t.machine.Summary(false); ok {
			f.last = &summary
		}
	}
	f.look()
	f.next++
}

func (f *GameFinder) look() {
	t := f.timeline
	here, before, wasOnShow := t.Position(), f.looked, f.onShow
	f.looked, f.onShow = here, 0
	summary, begun := begunGame(t.machine)
	if !begun {
		return
	}
	key := gameKey{f.boots[here.Entry], summary.Game}
	if f.numbers[key] == 0 {
		f.numbers[key] = len(f.games) + 1
		f.games, f.starts = append(f.games, Game{Summary: summary, End: before}), append(f.starts, before)
	}
	f.onShow = f.numbers[key]
	f.shown[here.Entry] = f.onShow
	rewound := here.Entry > before.Entry && t.recording.entry(before.Entry+1).Kind == Rewind
	if wasOnShow != f.onShow && !rewound {
		f.starts[f.onShow-1], f.shown[before.Entry] = before, cmp.Or(f.shown[before.Entry], f.onShow)
	}
	game := &f.games[f.onShow-1]
	stillOver := game.Result == summary.Result && game.End == before && !rewound
	wonByScript := t.recording.Player == Script && t.recording.Inherited == 0 && game.Result == core.Lost && summary.Result == core.Won
	if game.Result == core.Playing || stillOver || wonByScript {
		*game = Game{Number: f.onShow, Start: f.starts[f.onShow-1], End: here, Summary: summary}
	}
}

// begunGame returns the game on show, if its first move has been made.
func begunGame(m *core.Machine) (summary core.Summary, begun bool) {
	summary, ok := m.Summary(false)
	if !ok || summary.Past {
		return summary, false
	}
	return summary, summary.Result != core.Playing || summary.Seconds > 0 || slices.ContainsFunc(m.Devices(), func(device core.Device) bool {
		game, knows := device.(interface{ Begun() bool })
		return knows && game.Begun()
	})
}

// GameNumber returns the Number of a game that the machine has summed up just now.
func (t *Timeline) GameNumber(summary core.Summary) int {
	number := summary.Game + 1
	for place := t.at; place > 0 && len(t.rebooted) > 0; place = t.recording.before(place).Entry {
		if t.recording.entry(place).IsReboot() {
			number += t.rebooted[place]
		}
	}
	return number
}

// noteReboot is called before the event at a place. A reboot makes the devices
// count their games from 0 again, so it keeps how many there have been.
func (t *Timeline) noteReboot(place int, event core.Event) {
	if e := (Entry{Event: event}); !e.IsReboot() || t.unrecorded {
		return
	}
	delete(t.rebooted, place)
	if summary, begun := begunGame(t.machine); begun || summary.Past {
		t.rebooted[place] = summary.Game + 1
	}
}

// CutTo makes a recording that is played end with one of its games, and goes to
// that end. A divergence after the game is forgotten.
func (t *Timeline) CutTo(game Game) {
	t.chosen = &game
	t.Seek(game.End, core.Never)
	last := game.End.Entry
	if last == len(t.recording.Entries) {
		return
	}
	// The digest of the next entry is the first to show what the last move did.
	if t.divergence != nil && t.divergence.Place > last+1 {
		t.divergence = nil
	}
	stop := Entry{Kind: Stop, Number: last + 1, Moment: game.End.Moment, Summary: &game.Summary, Digest: t.machine.Digest()}
	stop.remark = t.recording.entry(last + 1).remark
	t.recording.Entries = append(t.recording.Entries[:last:last], stop)
	t.order, t.journey, t.scout = order{}, journey{}, nil
	t.dropCheckpointsAfter(last)
	t.Seek(t.recording.End(), core.Never)
}

// ChosenGame returns the game that the recording was cut to, if it was.
func (t *Timeline) ChosenGame() (game Game, chosen bool) {
	if t.chosen == nil {
		return Game{}, false
	}
	return *t.chosen, true
}

// LeadIn returns a position shortly before a game's first move, to watch it from.
func (t *Timeline) LeadIn(game Game) Position {
	at := game.Start
	// The first tenth of a second is left to the program, to draw the board.
	drawn := t.recording.After(at.Entry).Clock + t.recording.Rate/10
	at.Clock -= min(at.Clock-min(drawn, at.Clock), t.recording.Rate/2)
	return at
}
