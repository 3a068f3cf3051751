package store

import (
	"context"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/atomicfile"
	"minebus/core/cli"
	"minebus/core/source"
	"minebus/scripts/internal/lua51"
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

// A Copy is what one game sees of a store. It costs only as much as the game uses of it.
type Copy struct {
	store   *Store
	root    *view // nil until Table is called
	globals *lua.LTable
}

// Copy returns a copy of the store, which is good until the next Adopt.
func (s *Store) Copy() *Copy { return &Copy{store: s} }

// Empty reports whether the store holds nothing.
func (c *Copy) Empty() bool { return len(c.store.latest) == 0 }

// Table makes the Lua table. Each call starts afresh from the store.
func (c *Copy) Table(l *lua.LState) lua.LValue {
	c.root, c.globals = newView(l, c.store.latest), l.G.Global
	return c.root.live.Table
}

// Replaced reports whether the global no longer holds the table. A nil Copy has none.
func (c *Copy) Replaced() bool {
	return c != nil && c.root != nil && c.globals.RawGetString(Global) != c.root.live.Table
}

// A view shows Lua one table of a store, as the source of a lazy table.
type view struct {
	l     *lua.LState
	data  table
	live  *lua51.LazyTable
	inner map[lua.LValue]*view // of the tables in data that Lua has read
}

func newView(l *lua.LState, data table) *view {
	v := &view{l: l, data: data}
	v.live = lua51.NewLazyTable(l, v)
	return v
}

// Get implements lua51.Source.
func (v *view) Get(key lua.LValue) lua.LValue {
	value := v.data[key]
	if value == nil {
		return lua.LNil
	}
	data, isTable := value.(table)
	if !isTable || isSmall(data) {
		return toLua(v.l, value)
	}
	if v.inner == nil {
		v.inner = map[lua.LValue]*view{}
	}
	v.inner[key] = newView(v.l, data)
	return v.inner[key].live.Table
}

// Keys implements lua51.Source.
func (v *view) Keys() []lua.LValue { return sortedKeys(v.data) }

// Len implements lua51.Source. It looks only at the ends of the list.
func (v *view) Len() (length int, isList bool) {
	n := lua.LNumber(len(v.data))
	return len(v.data), n == 0 || v.data[lua.LNumber(1)] != nil && v.data[n] != nil && v.data[n+1] == nil
}

// isSmall reports whether a table is cheaper to copy than to view.
func isSmall(data table) bool {
	const mostEntries = 16
	if len(data) > mostEntries {
		return false
	}
	for _, value := range data {
		if _, isTable := value.(table); isTable {
			return false
		}
	}
	return true
}
