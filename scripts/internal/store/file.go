package store

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/gofrs/flock"
	lua "github.com/yuin/gopher-lua"

	"minebus/core/atomicfile"
)

const maxSize = 16 << 20

var errTooLarge = fmt.Errorf("it is larger than the limit of %d MiB", maxSize>>20)

// A contentError is what is wrong with a file that is no store.
type contentError struct{ error }

// A file is a store on disk. It is written only under its lock, and read again
// whenever the lock is taken. The Stores of one process share it, and its table.
type file struct {
	path    string
	private bool        // it is in the state folder
	live    *lua.LTable // nil until Lua first uses it

	mutex     sync.Mutex // for the rest, which the delayed write uses too
	lock      *flock.Flock
	locked    bool
	users     int    // the Stores whose Lua may have changed live since latest was taken
	content   []byte // as it was last read or written
	saved     table  // the same, decoded
	latest    table
	patched   bool        // Adopt has changed latest in place, and so perhaps saved
	footprint *footprint  // of latest, or nil until a Change needs it
	timer     *time.Timer // nil unless a write is due
	failure   error       // of the delayed write
}

// read brings saved and latest up to date, and reports whether the file had changed.
func (f *file) read() (changed bool, err error) {
	var content []byte
	opened, err := os.Open(f.path)
	if err == nil {
		defer opened.Close()
		content, err = io.ReadAll(io.LimitReader(opened, maxSize+1))
	}
	switch {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return false, err
	case len(content) > maxSize:
		return false, contentError{errTooLarge}
	case bytes.Equal(content, f.content):
		return false, nil
	}
	data, err := decode(content)
	if err != nil {
		return false, contentError{err}
	}
	f.content, f.saved, f.latest, f.footprint = content, data, data, nil
	return true, nil
}

// tryLock reports false if another run has the lock. That is on a file beside
// the store, since each write replaces the store.
func (f *file) tryLock() bool {
	if f.lock == nil {
		if info, err := os.Stat(f.path); err == nil && !info.Mode().IsRegular() {
			f.locked = true // a pipe or a device holds nothing to lose
			return true
		}
		folder, name := filepath.Split(atomicfile.Resolve(f.path))
		permissions := fs.FileMode(0o644)
		if f.private {
			permissions = 0o600
			_ = atomicfile.MakePrivateFolder(filepath.Dir(f.path)) // writing reports what is wrong
		}
		_ = os.MkdirAll(folder, 0o755)
		f.lock = flock.New(filepath.Join(folder, "."+name+".lock"), flock.SetPermissions(permissions))
	}
	// A store in a read-only folder, or on a file system without locks, is used without one.
	taken, err := f.lock.TryLock()
	f.locked = taken || err != nil
	return f.locked
}

// unlockIfIdle lets other runs in, unless a change is under way or unwritten.
func (f *file) unlockIfIdle() {
	if f.users > 0 || f.timer != nil {
		return
	}
	if f.locked = false; f.lock != nil {
		_ = f.lock.Unlock() // the end of the process frees it too
	}
}

// write saves latest, if this process has the lock.
func (f *file) write() error {
	if f.timer != nil {
		f.timer.Stop()
		f.timer = nil
	}
	if !f.locked || !f.patched && equal(f.latest, f.saved) {
		return nil
	}
	content, err := encode(f.latest)
	if err != nil {
		return err
	}
	write := atomicfile.Write
	if f.private {
		write = atomicfile.WritePrivate
	}
	if err := write(f.path, content); err != nil {
		return err
	}
	f.content, f.saved, f.patched = content, f.latest, false
	return nil
}

// writeSoon gathers a burst of changes into one write, and keeps the lock until then.
func (f *file) writeSoon() {
	if f.timer != nil || equal(f.latest, f.saved) {
		return
	}
	f.timer = time.AfterFunc(writeDelay, func() {
		f.mutex.Lock()
		defer f.mutex.Unlock()
		f.failure = f.write()
		f.unlockIfIdle()
	})
}
