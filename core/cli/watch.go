package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/filewatch"
	"minebus/core/internal/cartridge"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/core/session"
)

// A watcher assembles a program again whenever one of its files is saved.
type watcher struct {
	*play
	args    []string
	first   core.Config // every run has its seed and start time, so that input can be repeated
	machine *core.Machine
	session *session.Session
	saved   chan struct{}
	files   *filewatch.Watcher
}

func newWatcher(p *play, args []string, first core.Config) (w *watcher, err error) {
	w = &watcher{play: p, args: args, first: first, saved: make(chan struct{}, 1)}
	w.files, err = filewatch.New(func() {
		select {
		case w.saved <- struct{}{}:
		default:
		}
	})
	if err != nil {
		return nil, fmt.Errorf("--watch: %w", err)
	}
	if added := w.watch(first); !added {
		return nil, errors.Join(errors.New("--watch needs a program or a device in a file"), w.files.Close())
	}
	return w, nil
}

// watch follows the files of a program and its devices, and reports whether there are any.
func (w *watcher) watch(config core.Config) bool {
	added := w.files.Add(w.flags.FilesRead(config)...)
	if first := w.flags.first; first.InCartridge() {
		// Data is not followed, since the program may write it. Companions reload by themselves.
		failed := w.flags.failed
		added = w.files.AddFolders(func(path string) bool {
			return cartridge.IsSource(path) || failed && strings.EqualFold(filepath.Ext(path), ".lua")
		}, first.cartridge.Folders...) || added
	}
	return added
}

// FilesRead returns the files on disk that the last assembly asked for, and those of a machine's devices.
func (f *MachineFlags) FilesRead(config core.Config) []string {
	paths := slices.Clone(f.opened)
	for _, spec := range config.Devices {
		if _, builtIn := f.catalogue.BuiltIn(DeviceKind, spec.Name); spec.Source != "" && !builtIn {
			paths = append(paths, spec.Name)
		}
	}
	return paths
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
	if err := w.recorder.Restart(timeline); err != nil {
		w.session.Notify(library.NotRecorded + err.Error())
	}
	_ = w.machine.Close() // it only has files that are written already
	w.machine = machine
	return timeline, nil
}
