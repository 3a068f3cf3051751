package store

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/atomicfile"
	"minebus/core/cli"
	"minebus/core/source"
)

// Read reads the store of a script, for games to Copy. Unlike Open it leaves a bad
// file where it is, and gives scripts with the same file the same Store.
func (f *Files) Read(script source.File, known []*Store) (*Store, error) {
	s := f.newStore(script)
	if i := slices.IndexFunc(known, s.sameFile); i >= 0 {
		return known[i], nil
	}
	if _, err := s.read(); err != nil {
		return nil, s.unreadable(err)
	}
	return s, nil
}

// Lock waits until no other run uses the store, reads it again, and keeps the
// others out until Unlock.
func (s *Store) Lock(ctx context.Context, say func(line string)) error {
	for said := false; !s.tryLock(); said = true {
		if !said {
			say(s.waitingMessage())
		}
		select {
		case <-ctx.Done():
			return &cli.ExitError{Status: cli.StatusInterrupted}
		case <-time.After(lockRetry):
		}
	}
	if _, err := s.read(); err != nil {
		return s.unreadable(err)
	}
	return atomicfile.CheckReplace(s.path)
}

// Unlock ends what Lock began.
func (s *Store) Unlock() { s.unlockIfIdle() }

// Path returns the store's file.
func (s *Store) Path() string { return s.path }

// A Copy is what one game sees of a store. It costs nothing until Table is called.
type Copy struct {
	data    table
	live    *lua.LTable
	globals *lua.LTable
}

// Copy returns a copy of the store as it is now.
func (s *Store) Copy() *Copy { return &Copy{data: s.latest} }

// Empty reports whether the store held nothing.
func (c *Copy) Empty() bool { return len(c.data) == 0 }

// Table makes the Lua table. Each call starts afresh from the copy.
func (c *Copy) Table(l *lua.LState) lua.LValue {
	c.live, c.globals = toLua(l, c.data).(*lua.LTable), l.G.Global
	return c.live
}

// Replaced reports whether the global no longer holds the table. A nil Copy has none.
func (c *Copy) Replaced() bool {
	return c != nil && c.live != nil && c.globals.RawGetString(Global) != c.live
}

// A Change is the part of a store that a game has changed, fit for another process.
type Change struct{ Before, After json.RawMessage }

// Change returns what has been done to the table, or nil if nothing has. Memory
// is Lua's limit in bytes.
func (c *Copy) Change(memory int64) (*Change, error) {
	if c.live == nil {
		return nil, nil
	}
	now, err := capture(c.live, memory)
	if err != nil {
		return nil, err
	}
	before, after := difference(c.data, now)
	if len(before)+len(after) == 0 {
		return nil, nil
	}
	var change Change
	if change.Before, err = encode(before); err == nil {
		change.After, err = encode(after)
	}
	return &change, err
}

// difference leaves out of two tables what they have in common.
func difference(a, b table) (onlyA, onlyB table) {
	onlyA, onlyB = table{}, table{}
	for key, value := range a {
		if b[key] == nil {
			onlyA[key] = value
		}
	}
	for key, value := range b {
		x, aIsTable := a[key].(table)
		y, bIsTable := value.(table)
		switch {
		case equal(a[key], value):
		case aIsTable && bIsTable:
			onlyA[key], onlyB[key] = difference(x, y)
		default:
			onlyB[key] = value
		}
	}
	return onlyA, onlyB
}

// Adopt makes a change to the store in memory. It may be nil.
func (s *Store) Adopt(change *Change) error {
	if change == nil {
		return nil
	}
	before, err := decode(change.Before)
	if err != nil {
		return err
	}
	after, err := decode(change.After)
	if err == nil {
		s.latest = patch(s.latest, before, after)
	}
	return err
}

// patch returns a table with the difference between before and after made to it.
func patch(data, before, after table) table {
	patched := table{}
	maps.Copy(patched, data)
	for key := range before {
		delete(patched, key)
	}
	for key, value := range after {
		if removed, inner := before[key].(table); inner {
			old, _ := data[key].(table)
			added, _ := value.(table)
			value = patch(old, removed, added)
		}
		patched[key] = value
	}
	return patched
}

// Flush writes the changes that have been adopted.
func (s *Store) Flush() error { return s.explain(s.write()) }
