package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/fsnotify/fsnotify"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
)

// settleTime lets an editor finish saving, which may take several steps.
const settleTime = 100 * time.Millisecond

// A watcher assembles a program again whenever one of its files is saved.
type watcher struct {
	*play
	args    []string
	first   core.Config // every run has its seed and start time, so that input can be repeated
	machine *core.Machine
	session *session.Session
	notify  *fsnotify.Watcher
	saved   chan struct{}
	files   sync.Map // of absolute paths
}

func newWatcher(p *play, args []string, first core.Config) (*watcher, error) {
	notify, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("--watch: %w", err)
	}
	w := &watcher{play: p, args: args, first: first, notify: notify, saved: make(chan struct{}, 1)}
	if w.watch(first) == 0 {
		return nil, errors.Join(errors.New("--watch needs a program or a device in a file"), notify.Close())
	}
	go w.listen()
	return w, nil
}

// watch watches folders, since editors replace a file instead of writing it. It
// returns how many files it has added.
func (w *watcher) watch(config core.Config) (count int) {
	paths := w.flags.opened
	for _, spec := range config.Devices {
		if _, builtIn := w.catalogue.builtIn(DeviceKind, spec.Name); spec.Source != "" && !builtIn {
			paths = append(paths, spec.Name)
		}
	}
	for _, path := range paths {
		path, _ = filepath.Abs(path)
		target, _ := filepath.EvalSymlinks(path)
		for _, file := range []string{path, target} {
			if file != "" && w.notify.Add(filepath.Dir(file)) == nil {
				w.files.Store(file, true)
				count++
			}
		}
	}
	return count
}

func (w *watcher) listen() {
	settled := time.AfterFunc(time.Hour, func() {
		select {
		case w.saved <- struct{}{}:
		default:
		}
	})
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

func (w *watcher) Saved() <-chan struct{} { return w.saved }

func (w *watcher) Reload() (*replay.Timeline, error) {
	config, warnings, err := w.flags.load(w.args)
	if w.watch(config); err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error() + "\n" + warnings))
	}
	config.Seed, config.Start = w.first.Seed, w.first.Start
	machine, err := w.catalogue.NewMachine(config)
	if err != nil {
		return nil, err
	}
	timeline := replay.Record(machine, replay.Person, true)
	if err := w.recorder.restart(timeline); err != nil {
		w.session.Notify(notRecorded + err.Error())
	}
	_ = w.machine.Close() // it only has files that are written already
	w.machine = machine
	return timeline, nil
}
