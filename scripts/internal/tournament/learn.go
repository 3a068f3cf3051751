package tournament

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"minebus/scripts/internal/host"
	"minebus/scripts/internal/outfile"
	"minebus/scripts/internal/store"
)

// With --learn there is one worker. It sends what each game has changed to the
// parent, which writes the files, so a worker's death loses only the game in hand.

// readStores gives each Lua bot its store. Those with the same file share one.
func (t *tournament) readStores() (err error) {
	var known []*store.Store
	for _, bot := range t.bots {
		if bot.script == nil {
			continue
		}
		if bot.store, err = t.storeFiles.Read(bot.script.File(), known); err != nil {
			return err
		}
		known = append(known, bot.store)
		if !t.learn {
			continue
		}
		_ = os.MkdirAll(filepath.Dir(bot.store.Path()), 0o755) // the check says what is wrong
		if err := outfile.CheckReplace(bot.store.Path()); err != nil {
			return fmt.Errorf("--learn: the store %w", err)
		}
	}
	if t.learn && len(known) == 0 {
		return errors.New("--learn needs a Lua bot: only those have a store")
	}
	return nil
}

// lend adds a bot's options and a copy of its store to what it plays a game with.
func (t *tournament) lend(bot *entrant, options *host.Options) *store.Loan {
	if bot.store == nil {
		return nil
	}
	loan := bot.store.Lend()
	options.Gifts = []host.Gift{bot.optionsGift(), {Name: "store", Make: loan.Table, Unasked: loan.Empty() && !t.learn, Costly: !loan.Empty()}}
	return loan
}

// learnFrom takes what a game has written into the bot's store, with --learn, and returns it.
func (t *tournament) learnFrom(bot *entrant, loan *store.Loan) (*store.Change, error) {
	if !t.learn || loan == nil {
		return nil, nil
	}
	change, err := loan.Change()
	if err != nil {
		return nil, fmt.Errorf("what this game wrote in the store was not kept: %w", err)
	}
	return change, bot.store.Adopt(change)
}

// saveStoresSoon is saveStores, unless that was done a moment ago.
func (t *tournament) saveStoresSoon() error {
	began := time.Now()
	if began.Before(t.nextSave) {
		return nil
	}
	err := t.saveStores()
	t.nextSave = began.Add(max(10*time.Since(began), time.Second))
	return err
}

func (t *tournament) saveStores() error {
	for _, bot := range t.bots {
		if !t.learn || bot.store == nil {
			continue
		}
		if err := bot.store.Flush(); err != nil {
			return err
		}
	}
	return nil
}

// receive is the parent's part in a result, apart from counting it.
func (t *tournament) receive(r *result) {
	bot := t.bots[r.Turn%int64(len(t.bots))]
	if r.Fatal != "" {
		return
	}
	t.addRow(*r)
	t.saves.follow(r.Sources)
	if r.Error == "" && !r.Over {
		r.Warnings = append(r.Warnings, bot.returnedEarly())
	}
	if r.Learned == nil {
		return
	}
	if err := errors.Join(bot.store.Adopt(r.Learned), t.saveStoresSoon()); err != nil {
		r.Fatal = err.Error()
	}
}

func (e *entrant) returnedEarly() string {
	return e.name + " returned in mid-game, which ends that game without a win: play is called once a game, so it must loop until the game is over"
}
