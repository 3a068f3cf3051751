// Package store keeps Lua's global table "store" in a JSON file between runs.
package store

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"time"

	lua "github.com/yuin/gopher-lua"
)

const global = "store"

// writeDelay gathers a burst of changes into one write.
const writeDelay = 200 * time.Millisecond

// A Store is one Lua state's table and its file. Its methods belong on the
// goroutine that runs the Lua. A nil Store does nothing.
type Store struct {
	files    *Files
	path     string
	state    *lua.LState // nil unless it is attached
	live     *lua.LTable
	nextLook time.Time

	mutex   sync.Mutex // for the rest, which the delayed write uses too
	saved   table      // the table as it was last read or written
	latest  table
	timer   *time.Timer // nil unless a write is due
	failure error       // of the delayed write
	notes   []string
}

// Attach gives a Lua state the table.
func (s *Store) Attach(l *lua.LState) {
	if s == nil {
		return
	}
	s.state, s.live = l, toLua(l, s.saved).(*lua.LTable)
	l.SetGlobal(global, s.live)
}

// look takes a copy of the table, and returns with the mutex held.
func (s *Store) look() error {
	now, err := capture(s.live)
	s.mutex.Lock()
	if err == nil {
		s.latest = now
	}
	return err
}

// Save writes what has changed. If the table holds anything but plain data, none of it is written.
func (s *Store) Save() error {
	if s == nil || s.state == nil {
		return nil
	}
	err := s.look()
	defer s.mutex.Unlock()
	return s.explain(cmp.Or(err, s.write()))
}

// SaveSoon is Save with the writing left to the background. It is cheap enough
// to follow each handler, since a large table is looked at only now and then.
func (s *Store) SaveSoon() error {
	began := time.Now()
	if s == nil || s.state == nil || began.Before(s.nextLook) {
		return nil
	}
	err := s.look()
	defer s.mutex.Unlock()
	if s.timer == nil && !equal(s.latest, s.saved) {
		s.timer = time.AfterFunc(writeDelay, func() {
			s.mutex.Lock()
			defer s.mutex.Unlock()
			s.failure = s.write()
		})
	}
	if took := time.Since(began); took > 20*time.Millisecond {
		s.nextLook = began.Add(10 * took)
	}
	err, s.failure = cmp.Or(err, s.failure), nil
	return s.explain(err)
}

// Close saves the table for the last time.
func (s *Store) Close() error {
	if s == nil || s.state == nil {
		return nil
	}
	err := s.Save()
	// A script from before there was a store may have a variable of that name.
	if s.state.G.Global.RawGetString(global) != s.live && (s.files.path != "" || len(s.saved) > 0) {
		s.notes = append(s.notes, "the variable store was replaced, and what replaced it is not kept: set store's fields instead")
	}
	s.state, s.live = nil, nil
	s.files.open = slices.DeleteFunc(s.files.open, func(other *Store) bool { return other == s })
	return err
}

// TakeNotes returns what the user should be told, once.
func (s *Store) TakeNotes() (notes []string) {
	if s != nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		notes, s.notes = s.notes, nil
	}
	return notes
}

func (s *Store) explain(err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("the store was not saved, and %s is as it was: %w", s.path, err)
}
