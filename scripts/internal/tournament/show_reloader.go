package tournament

import (
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/host"
)

// A showReloader is the session.Reloader of --show --watch: each save starts the games again.
type showReloader struct {
	*tournament
	session *session.Session
	group   *companion.Group
	print   func(line string)
}

func (r *showReloader) Saved() <-chan struct{} { return r.saves.saved }

func (r *showReloader) Reload() (*replay.Timeline, error) {
	r.followSources()
	if err := r.saveStores(); err != nil {
		return nil, err
	}
	next, err := r.again()
	if err != nil {
		return nil, err
	}
	timeline, err := next.newMachine(next.config.Seed, true)
	if err != nil {
		return nil, err
	}
	r.closePlayers()
	if r.learn { // the store stays locked
		next.bots[0].store = r.bots[0].store
	}
	r.tournament = next
	if err := r.launcher.Recorder.Restart(timeline); err != nil {
		r.session.Notify("The games are not recorded: " + err.Error())
	}
	return timeline, nil
}

// Direct plays the games. A failure is only shown, since a save may mend it.
func (r *showReloader) Direct(stage *session.Stage) {
	options := r.hostOptions(r.session.Timeline(), r.bots[0])
	options.Stage, options.Print = stage, r.print
	if err := r.showGames(r.group, options); err != nil {
		r.print(err.Error())
		r.session.Notify(text.FirstLine(err))
	}
}

// Observe follows modules as soon as they have been required.
func (r *showReloader) Observe() {
	if sources := host.Sources(); len(sources) > r.sourcesSeen {
		r.sourcesSeen = len(sources)
		r.saves.follow(sources)
	}
}
