package library

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"

	"minebus/core/atomicfile"
)

// errInUse follows a file's name in a sentence.
var errInUse = errors.New("is in use by another minebus")

// A lock keeps other runs from appending to a recording. It is held on a separate
// file, since on Windows and on SMB shares a locked file cannot be read.
type lock struct{ file *flock.Flock }

// locksFolder holds the lock files of the stored recordings.
func locksFolder() string { return filepath.Join(StateFolder(), "locks") }

// lockRecording locks a recording that exists. Unless that is a stored one, the
// lock file is beside it, where a run with another state folder finds it too.
func lockRecording(path string) (*lock, error) {
	folder, name := filepath.Split(atomicfile.Resolve(path))
	if info, err := os.Stat(filepath.Clean(folder)); err == nil && isFileAt(info, RecordingsFolder()) {
		folder = locksFolder()
		if err := os.MkdirAll(folder, 0o700); err != nil {
			return nil, err
		}
		removeStaleLocks()
	}
	return tryLock(filepath.Join(folder, "."+name+".lock"))
}

func tryLock(path string) (*lock, error) {
	file := flock.New(path)
	taken, err := file.TryLock()
	if err != nil {
		return nil, err
	}
	// The last holder may have removed the file between our opening and locking it.
	if info, err := file.Stat(); !taken || err != nil || !isFileAt(info, path) {
		_ = file.Unlock()
		return nil, errInUse
	}
	return &lock{file}, nil
}

func isFileAt(info os.FileInfo, path string) bool {
	other, err := os.Stat(path)
	return err == nil && os.SameFile(info, other)
}

// release unlocks and removes the lock file. It does nothing to a nil lock.
func (l *lock) release() {
	if l == nil {
		return
	}
	// On Unix, only the holder may remove the file. Windows refuses to remove one
	// that anybody has open, so there it is removed afterwards, which is safe.
	err := os.Remove(l.file.Path())
	_ = l.file.Unlock()
	if err != nil && runtime.GOOS == "windows" {
		_ = os.Remove(l.file.Path())
	}
}

// removeStaleLocks removes what runs that were killed have left in locksFolder.
func removeStaleLocks() {
	entries, _ := os.ReadDir(locksFolder())
	for _, entry := range entries {
		// A new file is about to be locked by the run that made it.
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute {
			stale, _ := tryLock(filepath.Join(locksFolder(), entry.Name()))
			stale.release()
		}
	}
}

// A lockedFile is a recording that is locked until it is closed.
type lockedFile struct {
	*os.File
	lock *lock // nil if there is none
}

func (f lockedFile) Close() error {
	defer f.lock.release()
	return f.File.Close()
}

// lockNew locks a recording that was just created. If that fails, the game is still
// worth recording, and a run that cannot lock the file does not append to it.
func lockNew(file *os.File) lockedFile {
	held, _ := lockRecording(file.Name())
	return lockedFile{file, held}
}
