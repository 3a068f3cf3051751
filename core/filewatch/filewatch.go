// Package filewatch tells when a file has been saved.
package filewatch

import (
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets an editor finish saving, which may take several steps.
const settleTime = 100 * time.Millisecond

// A Watcher follows some files.
type Watcher struct {
	notify  *fsnotify.Watcher
	files   sync.Map // of absolute paths
	folders sync.Map // from absolute paths to the functions of AddFolders

	mutex   sync.Mutex
	watched map[string]fs.FileInfo // the folders of both, with nil for one that is missing
}

// New returns a watcher that calls saved, on a goroutine of its own, whenever
// one of its files has been saved.
func New(saved func()) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{notify: notify, watched: map[string]fs.FileInfo{}}
	go w.listen(saved)
	return w, nil
}

// NewSignalling is New for a loop that receives from a channel. Saves that it has yet to receive count as one.
func NewSignalling() (*Watcher, <-chan struct{}, error) {
	saved := make(chan struct{}, 1)
	w, err := New(func() {
		select {
		case saved <- struct{}{}:
		default:
		}
	})
	return w, saved, err
}

// Add follows files, and reports whether it can follow any of them. It watches
// their folders, since editors replace a file instead of writing it.
func (w *Watcher) Add(paths ...string) (added bool) {
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		target, _ := filepath.EvalSymlinks(path)
		for _, file := range []string{path, target} {
			if file == "" {
				continue
			}
			w.files.Store(file, true)
			added = w.follow(filepath.Dir(file)) || added
		}
	}
	return added
}

// AddFolders follows the files in some folders that match, as they come, change
// and go. A new folder counts too. It reports whether it can follow any.
func (w *Watcher) AddFolders(match func(path string) bool, folders ...string) (added bool) {
	for _, folder := range folders {
		folder, _ = filepath.Abs(folder)
		w.folders.Store(folder, match)
		added = w.follow(folder) || added
	}
	return added
}

func (w *Watcher) matters(event fsnotify.Event) bool {
	if _, watched := w.files.Load(event.Name); watched && event.Has(fsnotify.Write|fsnotify.Create) {
		return true
	}
	match, watched := w.folders.Load(filepath.Dir(event.Name))
	if !watched || event.Op == fsnotify.Chmod || filepath.Base(event.Name)[0] == '.' {
		return false
	}
	info, err := os.Stat(event.Name)
	return match.(func(string) bool)(event.Name) || event.Has(fsnotify.Create) && err == nil && info.IsDir()
}

// Close ends the watching.
func (w *Watcher) Close() error { return w.notify.Close() }

func (w *Watcher) listen(saved func()) {
	settled := time.AfterFunc(time.Hour, saved)
	settled.Stop()
	check := time.NewTicker(checkInterval)
	defer check.Stop()
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if event.Has(fsnotify.Remove | fsnotify.Rename) {
				w.lose(event.Name)
			}
			if w.matters(event) {
				settled.Reset(settleTime)
			}
		case <-check.C:
			if changed := w.regain(); changed {
				settled.Reset(settleTime)
			}
		case <-w.notify.Errors: // the next save will be noticed
		}
	}
}
