package tournament

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strconv"
	"time"

	"minebus/core"
	"minebus/core/launch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/session"
	"minebus/core/text"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/game"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

const moveGap, gameGap = 150 * time.Millisecond, 2 * time.Second

// Watch shows a bot playing one game, for a front end's menu.
func Watch(c *load.Catalogue, bot, program string, p load.Preferences) error {
	launcher := &launch.Launcher{Catalogue: c, Mute: p.Mute, Recorder: &library.Recorder{Off: p.NoRecord, Messages: io.Discard}}
	t := &tournament{catalogue: c, names: []string{bot}, options: options{
		program: program, games: 1, show: true, launcher: launcher, messages: io.Discard,
		limits: &host.Limits{}, with: companion.NoFlags(c), storeFiles: &store.Files{},
	}}
	if err := t.load(); err != nil {
		return err
	}
	return t.watch(context.Background(), io.Discard)
}

// watch plays the games one after another on the front end.
func (t *tournament) watch(ctx context.Context, stdout io.Writer) (err error) {
	group, err := t.with.Find()
	if err != nil {
		return err
	}
	timeline, err := t.newMachine(t.config.Seed, true)
	if err != nil {
		return err
	}
	defer func() { err = t.launcher.Recorder.Conclude(err) }()
	defer t.unlockStores()
	if err := t.lockStores(ctx); err != nil {
		return err
	}
	show := &showReloader{tournament: t, group: group}
	group.Running = func() *load.Loaded { return show.loaded }
	defer func() { show.closePlayers() }()
	join := func(s *session.Session, say func(string)) (leave func()) {
		show.session, show.print = s, say
		if t.saves != nil {
			s.Watch(show, nil)
			s.Attach(show)
		}
		return group.JoinShow(s, say)
	}
	err = host.Show(t.launcher, t.hostOptions(timeline, t.bots[0]), stdout, join, func(options host.Options) error {
		if t.saves == nil {
			return t.showGames(group, options)
		}
		show.Direct(options.Stage)
		return nil
	})
	return cmp.Or(show.saveStores(), err)
}

// showGames plays on the stage of some options.
func (t *tournament) showGames(group *companion.Group, options host.Options) error {
	bot, timeline, show, warned := t.bots[0], options.Timeline, options.Print, false
	options.MoveGap, options.Audience = moveGap, companion.Audience(group, options.Stage)
	options.Print = func(line string) {
		timeline.Print(line)
		show(line)
	}
	return host.Exit(host.Watched(func() error {
		for seed := t.config.Seed; seed < t.config.Seed+t.games; seed++ {
			if seed > t.config.Seed {
				options.Stage.BeforeMove(gameGap)
				options.Stage.ClearMarks()
				timeline.ClearMarks()
				if err := timeline.Apply(core.RebootEvent(seed, t.config.WithSeed(seed).Start)); err != nil {
					return err
				}
			}
			storeCopy := t.addGlobals(bot, &options)
			result, err := game.Play(t.rules, bot.player, options)
			change, storeErr := t.learned(storeCopy)
			if err := cmp.Or(err, storeErr, bot.store.Adopt(change), t.saveStoresSoon()); err != nil {
				timeline.Print(err.Error())
				return err
			}
			if !result.Over && !warned {
				warned = true
				options.Print(bot.returnedEarly())
			}
			options.Print(t.outcome(result, seed))
		}
		for _, option := range bot.unreadOptions() {
			options.Print(neverRead(bot.name, option))
		}
		return nil
	}))
}

// outcome words how a game has ended.
func (t *tournament) outcome(result game.Result, seed int64) string {
	score := strconv.FormatFloat(result.Score, 'f', -1, 64)
	switch {
	case t.refereeName() == "":
		return fmt.Sprintf("The bot %s the game with seed %d.", map[bool]string{true: core.Won, false: core.Lost}[result.Won], seed)
	case result.CutOff > 0:
		return fmt.Sprintf("The bot scored %s with seed %d, and was cut off after %s (--max-moves).", score, seed, text.Count(int(result.CutOff), "move"))
	case result.Won:
		return fmt.Sprintf("The bot scored %s with seed %d, and won.", score, seed)
	}
	return fmt.Sprintf("The bot scored %s with seed %d.", score, seed)
}
