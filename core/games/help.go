package games

import "minebus/core"

// What a companion can do to a game, to follow "a script".
const (
	sentEvent = "sent an event"
	wrote     = "changed the machine"
	// usedSolver is how hints and odds are reported.
	usedSolver = "consulted the solver"
)

// help is what companions have done for the player. They may be inside a hook
// when they report it, so what needs the machine at rest is left pending.
type help struct {
	pending     string // help before the first move of pendingGame
	pendingGame int
	// harmless is the game and entry at which help last gave nothing away, which is slow to learn.
	harmless *[2]int

	queued     bool // an event from a companion may have yet to take effect
	queuedFrom int  // the first game that it can affect

	announced   int // how many games from the first need no further announcement
	unannounced string
	toldOfWrite bool
}

// Helped is called when a companion helps the player, as in "consulted the solver".
// Help disqualifies a game only between the deal and its end. Call WeighHelp
// once the machine is at rest.
func (k *Keeper) Helped(how string) {
	switch {
	case k.conditions().ByRecording:
	case k.UnderWay():
		k.disqualifyHelped(k.onShow(), how)
	case !k.Over():
		k.pending, k.pendingGame = how, k.onShow()
	}
}

// WeighHelp decides whether help before the first move came after the deal.
func (k *Keeper) WeighHelp() {
	if k.pending == "" {
		return
	}
	onShow := k.onShow() == k.pendingGame
	begun := onShow && (k.UnderWay() || k.Over())
	if !begun && !k.conditions().AwaitsInput {
		return
	}
	how, at := k.pending, [2]int{k.pendingGame, k.timeline.Position().Entry}
	k.pending = ""
	settled := !onShow || k.announced > k.pendingGame || k.harmless != nil && *k.harmless == at
	switch {
	case begun, !settled && k.source.hasGames() && k.source.dealt():
		k.disqualifyHelped(k.pendingGame, how)
	case !settled:
		k.harmless = &at
	}
}

// Queued is called when a companion has sent an event. The game that it affects does not count.
func (k *Keeper) Queued(event core.Event) {
	game := k.onShow()
	if k.Over() {
		game++
	}
	if !k.queued {
		k.queued, k.queuedFrom = true, game
	}
	if event.Device == core.Controls && k.source.hasGames() {
		k.disqualifyHelped(game, wrote)
	} else if k.UnderWay() {
		k.disqualifyHelped(game, sentEvent)
	}
}

// weighQueued disqualifies a game that a companion's event has turned out to begin.
func (k *Keeper) weighQueued() {
	if !k.queued {
		return
	}
	if game, ok := k.source.latest(); ok && game.Game >= k.queuedFrom && (game.Result != core.Playing || game.Past || k.UnderWay()) {
		k.disqualifyHelped(game.Game, sentEvent)
	}
	m := k.timeline.Machine()
	k.queued = !k.conditions().AwaitsInput && !m.Pausing()
	for _, device := range m.Devices() {
		k.queued = k.queued || m.HasQueued(device.Name())
	}
}

func (k *Keeper) disqualifyHelped(game int, how string) {
	k.disqualify(game, assisted)
	firstWrite := how == wrote && !k.toldOfWrite
	if k.conditions().ByPerson && (firstWrite || game >= k.announced) {
		k.announced, k.unannounced, k.toldOfWrite = game+1, how, k.toldOfWrite || firstWrite
	}
}

// TakeAnnouncement returns, once a game, a message that help keeps it from counting. Otherwise it is "".
func (k *Keeper) TakeAnnouncement() string {
	how := k.unannounced
	if k.unannounced = ""; how == "" {
		return ""
	}
	switch game, _ := k.source.latest(); {
	case how == wrote:
		return "This game will not count, nor later ones: a script " + wrote
	case game.Practice: // nobody expects a puzzle to count
		return ""
	case how == usedSolver:
		return "This game will not count: you used a hint"
	}
	return "This game will not count: a script " + how
}
