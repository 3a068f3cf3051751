package tournament

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"minebus/core/text"
	"minebus/scripts/internal/host"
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
	}
	if t.learn && len(known) == 0 {
		return errors.New("--learn needs a Lua bot: only those have a store")
	}
	return nil
}

// lockStores keeps other runs from the stores that are learned, until unlockStores.
// All runs lock in the order of the paths, so two cannot wait for each other.
func (t *tournament) lockStores(ctx context.Context) error {
	stores := t.learnedStores()
	slices.SortFunc(stores, func(a, b *store.Store) int { return strings.Compare(a.Path(), b.Path()) })
	for _, s := range stores {
		if err := s.Lock(ctx, func(line string) { fmt.Fprintln(t.messages, text.Safe(line)) }); err != nil {
			return fmt.Errorf("--learn: the store %w", err)
		}
	}
	return nil
}

func (t *tournament) unlockStores() {
	for _, s := range t.learnedStores() {
		s.Unlock()
	}
}

func (t *tournament) learnedStores() (stores []*store.Store) {
	for _, bot := range t.bots {
		if t.learn && bot.store != nil && !slices.Contains(stores, bot.store) {
			stores = append(stores, bot.store)
		}
	}
	return stores
}

// addGlobals adds a bot's options and a copy of its store to what it plays a game with.
func (t *tournament) addGlobals(bot *competitor, options *host.Options) *store.Copy {
	if bot.store == nil {
		return nil
	}
	storeCopy := bot.store.Copy()
	options.Globals = []host.Global{bot.optionsGlobal(), {Name: "store", Make: storeCopy.Table, Lazy: !storeCopy.Empty()}}
	return storeCopy
}

// learned returns what a game has written into its copy of the store, with --learn, for the store to adopt.
func (t *tournament) learned(storeCopy *store.Copy) (*store.Change, error) {
	if !t.learn || storeCopy == nil {
		return nil, nil
	}
	change, err := storeCopy.Change(t.limits.MemoryBytes())
	if err != nil {
		return nil, fmt.Errorf("what this game wrote in the store was not kept: %w", err)
	}
	return change, nil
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
	for _, s := range t.learnedStores() {
		if err := s.Flush(); err != nil {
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
	if r.Unrecorded != "" && t.unrecorded == nil {
		t.unrecorded = fmt.Errorf("--record-lost %s: not every lost game was kept: %s", t.recordLost, r.Unrecorded)
	}
	t.addRow(*r)
	t.saves.follow(r.Sources)
	if r.Error == "" && !r.Over {
		r.Warnings = append(r.Warnings, bot.returnedEarly())
	}
	if r.Learned == nil {
		return
	}
	err := bot.store.Adopt(r.Learned)
	// If recordings have filled the disk, there is room for the stores at the end.
	if unsaved := t.saveStoresSoon(); t.recordLost == "" {
		err = errors.Join(err, unsaved)
	}
	if err != nil {
		r.Fatal = err.Error()
	}
}

func (c *competitor) returnedEarly() string {
	return c.name + " returned in mid-game, which ends that game without a win: play is called once a game, so it must loop until the game is over"
}
