package replay

import (
	"cmp"
	"slices"

	"minebus/core"
)

// A Game is one game of a recording, from its first move on. An undo or a load
// goes back into a game, and makes no new one. A person's game stands as it first
// ended. A script may try moves and go back, so its win replaces a loss.
type Game struct {
	// Number counts from 1, in the order in which the games began.
	Number int
	// Start is just before the first move, and End is where the game was left.
	Start, End Position
	// Summary is how the game stood at End.
	core.Summary
	// NotCounted is why the game can set no best time or high score, or "".
	NotCounted string
	// Refereed is set if a referee gave the summary, so the machine cannot confirm it.
	Refereed bool
}

// PlayedByHand reports whether a person has played in the run, if only after taking over.
func (h *Header) PlayedByHand() bool {
	return h.Player == Person || h.Inherited > 0 || h.Challenge != ""
}

// NotCounted returns why the way in which the run began keeps a game from counting, or "".
func (t *Timeline) NotCounted(game core.Summary) string {
	return t.recording.notCounted(game, t.log != nil && t.log.key(t.Position(), game).boot > 0)
}

func (h *Header) notCounted(game core.Summary, rebooted bool) string {
	switch {
	case h.Challenge == Race && (h.Seeded || game.Void == core.GivenCode):
		return "a race"
	case h.Challenge == FromCode && rebooted: // with a seed of its own
		return ""
	case h.Challenge == FromCode:
		return core.GivenCode
	case h.Player == Imported:
		return "imported"
	case h.Player != Person:
		return "scripted"
	case h.Inherited > 0:
		return "taken over"
	case h.Seeded || len(h.Args) > 0:
		return "seeded"
	}
	return ""
}

// A gameKey tells games apart, since a device counts them only from power-on.
type gameKey struct {
	boot  int // the place of the last reboot, or byReferee
	index int // the summary's Game
}

const byReferee = -1

// A gameLog turns a series of summaries into games. It is fed by a live timeline
// as it runs, or by a GameFinder.
type gameLog struct {
	recording *Recording
	games     []Game
	numbers   map[gameKey]int
	starts    map[int]Position // of the latest try at each game
	boots     []int            // for each place, that of the last reboot on the way to it
	looked    Position         // where the last summary was taken
	onShow    int              // the number of the game then, or 0
}

// newGameLog returns a log that goes on from some games.
func newGameLog(r *Recording, games []Game) *gameLog {
	l := &gameLog{recording: r, games: slices.Clone(games), numbers: map[gameKey]int{}, starts: map[int]Position{}, boots: []int{0}}
	for _, game := range games {
		if !game.Refereed {
			l.numbers[l.key(game.End, game.Summary)], l.starts[game.Number] = game.Number, game.Start
		}
	}
	return l
}

// key identifies the game that a device sums up at a position.
func (l *gameLog) key(at Position, summary core.Summary) gameKey {
	for place := len(l.boots); place <= at.Entry; place++ {
		boot := l.boots[l.recording.before(place).Entry]
		if l.recording.entry(place).IsReboot() {
			boot = place
		}
		l.boots = append(l.boots, boot)
	}
	return gameKey{l.boots[at.Entry], summary.Game}
}

// look takes the machine's summary. It must be called between any two entries
// that are not answers.
func (l *gameLog) look(m *core.Machine, here Position) {
	summary, begun := BegunGame(m)
	if !begun && l.onShow == 0 {
		l.looked = here
		return
	}
	move, key := here.Entry, l.key(here, summary)
	for move > 0 && l.recording.entry(move).Kind == Answer {
		move--
	}
	var beforeMove Position
	if move > 0 {
		beforeMove = l.recording.JustBefore(move)
	}
	start := beforeMove
	if move > 0 && l.recording.entry(move).IsReboot() { // a game that needs no move begins at power-on
		start = l.recording.After(move)
	}
	moved := move > l.looked.Entry
	rewound := moved && l.recording.entry(move).Kind == Rewind
	if rewound {
		l.onShow = 0
	}
	if summary.Past && moved && l.onShow != 0 && l.numbers[key] == l.onShow {
		summary.Past = false // the move has left the game, and this is how it stood then
		l.update(key, beforeMove, summary)
	}
	if !begun {
		l.looked, l.onShow = here, 0
		return
	}
	if l.numbers[key] == 0 || l.numbers[key] != l.onShow && !rewound {
		l.begin(key, start)
	}
	l.update(key, here, summary)
}

// begin starts a game, or another try at one whose first move was taken back.
func (l *gameLog) begin(key gameKey, start Position) {
	if l.numbers[key] == 0 {
		l.numbers[key] = len(l.games) + 1
		l.games = append(l.games, Game{Number: l.numbers[key], Summary: core.Summary{Result: core.Playing}, Refereed: key.boot == byReferee})
	}
	l.starts[l.numbers[key]] = start
}

// update notes how a game stands, unless its result is settled.
func (l *gameLog) update(key gameKey, here Position, summary core.Summary) {
	game, header := &l.games[l.numbers[key]-1], &l.recording.Header
	stillOver := game.Result == summary.Result && game.Number == l.onShow && game.End == l.looked
	wonByScript := header.Player == Script && !header.PlayedByHand() && game.Result == core.Lost && summary.Result == core.Won
	if game.Result == core.Playing || stillOver || wonByScript {
		summary.Code = cmp.Or(summary.Code, game.Code)
		game.Start, game.End, game.Summary = l.starts[game.Number], here, summary
		game.NotCounted = cmp.Or(game.NotCounted, header.notCounted(summary, key.boot > 0), summary.Void)
	}
	l.looked, l.onShow = here, game.Number
}

// BegunGame returns the machine's summary, and whether it is of a game on show
// whose first move has been made.
func BegunGame(m *core.Machine) (summary core.Summary, begun bool) {
	summary, ok := m.Summary(false)
	if !ok || summary.Past {
		return summary, false
	}
	return summary, summary.Result != core.Playing || summary.Seconds > 0 || slices.ContainsFunc(m.Devices(), func(device core.Device) bool {
		game, knows := device.(interface{ Begun() bool })
		return knows && game.Begun()
	})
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
	stop := Entry{Kind: Stop, Number: last + 1, Moment: game.End.Moment, Digest: t.machine.Digest()}
	if !game.Refereed {
		stop.Summary = &game.Summary
	}
	stop.remark = t.recording.entry(last + 1).remark
	t.truncate(last)
	t.recording.Entries = append(t.recording.Entries, stop)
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
