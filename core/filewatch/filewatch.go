// Package filewatch tells when a file has been saved.
package filewatch

import (
	"path/filepath"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime lets an editor finish saving, which may take several steps.
const settleTime = 100 * time.Millisecond

// A Watcher follows some files.
type Watcher struct {
	notify *fsnotify.Watcher
	files  sync.Map // of absolute paths
}

// New returns a watcher that calls saved, on a goroutine of its own, whenever
// one of its files has been saved.
func New(saved func()) (*Watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, err
	}
	w := &Watcher{notify: notify}
	go w.listen(saved)
	return w, nil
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
			if err := w.notify.Add(filepath.Dir(file)); err == nil {
				w.files.Store(file, true)
				added = true
			}
		}
	}
	return added
}

// Close ends the watching.
func (w *Watcher) Close() error { return w.notify.Close() }

func (w *Watcher) listen(saved func()) {
	settled := time.AfterFunc(time.Hour, saved)
	settled.Stop()
	for {
		select {
		case event, open := <-w.notify.Events:
			if !open {
				return
			}
			if _, watched := w.files.Load(event.Name); watched && event.Has(fsnotify.Write|fsnotify.Create) {
				settled.Reset(settleTime)
			}
		case <-w.notify.Errors: // the next save will be noticed
		}
	}
}
