package filewatch

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// checkInterval is how often the folders are looked for. The system watches a
// folder and not its path, so it tells nothing of another that takes its place.
const checkInterval = 500 * time.Millisecond

// follow watches the folder at a path, and any that is there later. It reports whether there is one now.
func (w *Watcher) follow(folder string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, known := w.watched[folder]; !known {
		w.watched[folder] = w.attach(folder)
	}
	return w.watched[folder] != nil
}

// attach returns nil if the folder cannot be watched.
func (w *Watcher) attach(folder string) fs.FileInfo {
	info, err := identify(folder)
	if err != nil {
		return nil
	}
	if err := w.notify.Add(folder); err != nil {
		return nil
	}
	return info
}

// identify describes the folder that is at a path now. On Windows, the result of os.Stat
// keeps only the path until os.SameFile needs more, by when another folder may be there.
func identify(folder string) (fs.FileInfo, error) {
	file, err := os.Open(folder + string(filepath.Separator)) // the separator refuses a pipe, which would block
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return file.Stat()
}

// lose notes that a path has gone, since a new folder may get the old one's identity.
func (w *Watcher) lose(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if _, known := w.watched[path]; known {
		w.watched[path] = nil
	}
}

// regain watches the folders that have been made again, and reports whether that counts as a save.
func (w *Watcher) regain() (saved bool) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for folder, before := range w.watched {
		if now, err := os.Stat(folder); err == nil && os.SameFile(before, now) {
			continue
		}
		_ = w.notify.Remove(folder) // it may have gone with the folder
		w.watched[folder] = w.attach(folder)
		saved = saved || w.watched[folder] != nil && w.hasFiles(folder)
	}
	return saved
}

// hasFiles reports whether a folder has any file that is followed.
func (w *Watcher) hasFiles(folder string) bool {
	entries, _ := os.ReadDir(folder) // one that has gone again has none
	for _, entry := range entries {
		if w.matters(fsnotify.Event{Name: filepath.Join(folder, entry.Name()), Op: fsnotify.Create}) {
			return true
		}
	}
	return false
}
