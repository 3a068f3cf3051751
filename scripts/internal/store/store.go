// Package store keeps Lua's global table "store" in a JSON file between runs.
//
// No update is lost, because Lua works on the table only while its process has
// the file's lock. A script takes it at first use and keeps it until Close. A
// companion takes it with Acquire before each handler, and gives it up with SaveSoon.
package store

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Global is the name of the table in Lua.
const Global = "store"

const writeDelay, lockRetry = 200 * time.Millisecond, 10 * time.Millisecond

// A Store is one Lua state's use of a file. Its methods belong on the
// goroutine that runs the Lua. A nil Store does nothing.
type Store struct {
	*file
	files    *Files
	host     Host
	patience time.Duration // 0 waits without end
	used     bool          // Lua has the table
	acquired bool          // it counts among the file's users
	refused  error         // why it could not be acquired at first use
	nextCopy time.Time
	notes    []string
}

// A Host is what a Store needs from whoever runs the Lua.
type Host struct {
	State *lua.LState
	// Memory is Lua's limit in bytes, under which what is saved must load again.
	Memory int64
	// Say tells the user that the run waits for the lock, and Tick is called while it does.
	Say  func(line string)
	Tick func()
}

// Attach connects the store to a Lua state, which gets its global from Table.
func (s *Store) Attach(host Host) {
	if s.host.Say != nil {
		host.Say = s.host.Say
	}
	s.host = host
}

// SetWaiting says how to tell the user of a wait for the lock, and how long that
// may last. A patience of 0 has no end.
func (s *Store) SetWaiting(say func(line string), patience time.Duration) {
	if s != nil {
		s.host.Say, s.patience = say, patience
	}
}

// Table takes the lock and returns the Lua table. If that fails, the table is
// never written, and saving reports why.
func (s *Store) Table(l *lua.LState) lua.LValue {
	s.used = true
	s.refused = s.Acquire()
	if s.live == nil {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.live = toLua(l, s.latest).(*lua.LTable)
	}
	return s.live
}

// Acquire takes the lock, if Lua has used the store, and brings the table up to
// date with what other runs have written.
func (s *Store) Acquire() error {
	if s == nil || !s.used || s.acquired {
		return nil
	}
	const quietWait = 500 * time.Millisecond // longer than a companion keeps the lock
	for began, said := time.Now(), false; ; time.Sleep(lockRetry) {
		if err := s.tryAcquire(); err != nil || s.acquired {
			return err
		}
		switch waited := time.Since(began); {
		case s.patience > 0 && waited > s.patience:
			return fmt.Errorf("another run is using the store %s", s.path)
		case !said && waited > quietWait:
			said = true
			s.host.Say(s.waitingMessage())
		}
		s.host.Tick()
	}
}

func (s *Store) waitingMessage() string {
	return "waiting for another run that is using the store " + s.path
}

func (s *Store) tryAcquire() error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.locked {
		if !s.tryLock() {
			return nil
		}
		changed, err := s.read()
		if err != nil {
			s.unlockIfIdle()
			return fmt.Errorf("the store %s cannot be read: %w", s.path, err)
		}
		if changed && s.live != nil {
			update(s.host.State, s.live, s.latest, map[*lua.LTable]bool{})
		}
	}
	s.acquired = true
	s.users++
	return nil
}

// release copies the table, has it written by a function, and stops using it.
// If the table holds anything but plain data, the last good copy is written.
func (s *Store) release(write func() error) error {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var copyErr error
	if s.acquired {
		var now table
		if now, copyErr = capture(s.live, s.host.Memory); copyErr == nil {
			s.latest = now
		}
		s.acquired = false
		s.users--
	}
	err := cmp.Or(s.refused, copyErr, write(), s.failure)
	s.refused, s.failure = nil, nil
	s.unlockIfIdle()
	return s.explain(err)
}

// SaveSoon ends a handler's use of the store, and leaves the writing to the
// background. A large table is copied only now and then, and stays locked in between.
func (s *Store) SaveSoon() error {
	began := time.Now()
	if s == nil || !s.used || began.Before(s.nextCopy) {
		return nil
	}
	changed := s.acquired
	err := s.release(func() error {
		if changed {
			s.writeSoon()
		}
		return nil
	})
	if took := time.Since(began); took > 20*time.Millisecond {
		s.nextCopy = began.Add(10 * took)
	}
	return err
}

// Close saves the table for the last time, and gives up the lock.
func (s *Store) Close() error {
	if s == nil || !slices.Contains(s.files.open, s) {
		return nil
	}
	s.files.open = slices.DeleteFunc(s.files.open, func(other *Store) bool { return other == s })
	err := s.release(s.write)
	// A script may have a variable of its own by that name.
	if s.replaced() && (!s.private || len(s.saved) > 0) {
		s.notes = append(s.notes, "the variable store was replaced, and what replaced it is not kept: set store's fields instead")
	}
	s.used, s.host = false, Host{}
	return err
}

func (s *Store) replaced() bool {
	if s.host.State == nil {
		return false
	}
	value := s.host.State.G.Global.RawGetString(Global)
	return s.used && value != s.live || !s.used && value != lua.LNil
}

// TakeNotes returns what the user should be told, once.
func (s *Store) TakeNotes() (notes []string) {
	if s != nil {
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
