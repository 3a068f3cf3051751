package session

import "minebus/core"

const (
	assisted  = "assisted"
	resumed   = "resumed"
	sentEvent = "sent an event"
	wrote     = "changed the machine"
)

// assistance is what the judge knows of the help that companions have given.
// They may be inside a hook, so what needs the machine at rest waits for Observe.
type assistance struct {
	early     string // help before the first move of earlyGame, not yet weighed
	earlyGame int
	// harmless is where such help was last found to give nothing away, which is slow to learn.
	harmless *[2]int

	queued      bool // an event from a companion may have yet to take effect
	queuedFrom  int  // the first game that it can affect
	announced   int  // how many games from the first need no further word
	unannounced string
	toldOfWrite bool // which costs more than other help
}

// Assisted keeps a game from counting because a companion has helped with it, and
// says so, once a game. How says what it did, as in "consulted the solver". Help
// is free once the game is over, and before it while the mines are yet to be laid.
func (s *Session) Assisted(how string) {
	for k := range Companions[*scorer](s) {
		k.spoil(assisted)
	}
	switch j := &s.judge; {
	case s.Driver() == ByRecording:
	case s.underWay():
		j.void(s.gameOnShow(), how)
	case !s.gameOver():
		j.early, j.earlyGame = how, s.gameOnShow()
		if !s.running && !s.observing {
			j.weighEarlyHelp()
		}
	}
}

// gameOver reports whether the game on show has been won or lost.
func (s *Session) gameOver() bool {
	game, ok := s.machine.Summary(false)
	return ok && !game.Past && game.Result != core.Playing
}

func (j *judge) void(game int, how string) {
	j.disqualify(game, assisted)
	switch {
	case j.session.Driver() != ByPerson:
	case how == wrote && !j.toldOfWrite:
		j.announced, j.unannounced, j.toldOfWrite = game+1, how, true
	case game >= j.announced:
		j.announced, j.unannounced = game+1, how
	}
}

// noteQueued follows an event from a companion to the game that it affects.
func (j *judge) noteQueued(event core.Event) {
	s := j.session
	game := s.gameOnShow()
	if s.gameOver() {
		game++
	}
	if !j.queued {
		j.queued, j.queuedFrom = true, game
	}
	_, isGame := s.machine.Summary(false)
	if event.Device == core.Controls && (isGame || s.secretKeeper() != nil) {
		j.void(game, wrote)
	} else if s.underWay() {
		j.void(game, sentEvent)
	}
}

// weighHelp voids the games that have turned out to be helped.
func (j *judge) weighHelp() {
	s := j.session
	j.weighEarlyHelp()
	if !j.queued {
		return
	}
	if game, ok := s.machine.Summary(false); ok && game.Game >= j.queuedFrom && (game.Result != core.Playing || game.Past || s.underWay()) {
		j.void(game.Game, sentEvent)
	}
	j.queued = !s.awaitsPlayer() && !s.machine.Pausing()
	for _, device := range s.machine.Devices() {
		j.queued = j.queued || len(s.machine.Queued(device.Name())) > 0
	}
}

func (j *judge) weighEarlyHelp() {
	s := j.session
	if j.early == "" {
		return
	}
	begun := s.gameOnShow() == j.earlyGame && (s.underWay() || s.gameOver())
	if !begun && !s.awaitsPlayer() {
		return
	}
	how, keeper, at := j.early, s.secretKeeper(), [2]int{j.earlyGame, s.timeline.Position().Entry}
	j.early = ""
	switch {
	case begun:
		j.void(j.earlyGame, how)
	case keeper == nil || s.gameOnShow() != j.earlyGame || j.announced > j.earlyGame || j.harmless != nil && *j.harmless == at:
	case keeper.Dealt():
		j.void(j.earlyGame, how)
	default:
		j.harmless = &at
	}
}

// announce comes after all that the companions have had to say, so that it is seen.
func (j *judge) announce() {
	if j.unannounced == "" {
		return
	}
	if game, _ := j.session.machine.Summary(false); j.unannounced == wrote {
		j.session.Tell("This game will not count, nor later ones: a companion " + wrote)
	} else if !game.Practice { // nobody expects a puzzle to count
		j.session.Tell("This game will not count: a companion " + j.unannounced)
	}
	j.unannounced = ""
}
