package launch

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"minebus/core"
	"minebus/core/filewatch"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
)

// PlayWatching is Play for a program that is loaded again whenever one of its files
// is saved. The problem, unless nil, is why it does not assemble at present.
func (l *Launcher) PlayWatching(loaded *load.Loaded, problem error) (*core.Machine, error) {
	if problem != nil {
		loaded.Config.Program = &core.Program{Name: "unassembled"}
	}
	l.personalize(loaded)
	w := &watcher{launcher: l, loaded: loaded}
	s, err := l.start(loaded, true)
	if err != nil {
		return nil, err
	}
	if err := w.begin(s, problem); err != nil {
		return nil, err
	}
	defer w.files.Close()
	if err = l.startDebugger(s); err == nil && problem == nil {
		err = l.Recorder.Record(s)
	}
	if err != nil {
		return nil, err
	}
	return l.run(s, func() *load.Loaded { return w.loaded }, false)
}

// A watcher is the session.Reloader of --watch.
type watcher struct {
	launcher *Launcher
	loaded   *load.Loaded // the version that is running
	session  *session.Session
	saved    <-chan struct{}
	files    *filewatch.Watcher
}

func (w *watcher) begin(s *session.Session, problem error) (err error) {
	if w.files, w.saved, err = filewatch.NewSignalling(); err != nil {
		return fmt.Errorf("--watch: %w", err)
	}
	if added := w.follow(w.loaded, problem != nil); !added {
		return errors.Join(errors.New("--watch needs a program or a device in a file"), w.files.Close())
	}
	w.session = s
	w.followAssets(s.Machine())
	s.Watch(w, problem)
	return nil
}

// follow watches the files of a program and its devices, and reports whether there
// are any. A program that failed to load may only lack a Lua file.
func (w *watcher) follow(loaded *load.Loaded, failed bool) bool {
	added := w.files.Add(loaded.FilesRead()...)
	if cartridge := loaded.Main.Cartridge(); cartridge != nil {
		// Data is not followed, since the program may write it. Companions reload by themselves.
		added = w.files.AddFolders(func(path string) bool {
			return w.launcher.Catalogue.Language().IsSource(path) || failed && strings.EqualFold(filepath.Ext(path), ".lua")
		}, cartridge.Folders...) || added
	}
	return added
}

// followAssets watches each file that a game reads, or looks for, from then on.
func (w *watcher) followAssets(m *core.Machine) {
	main := w.loaded.Main
	if cartridge := main.Cartridge(); main.BuiltIn() || cartridge != nil && cartridge.IsZip() {
		return
	}
	m.OnAsset(func(asset core.Asset) { w.files.Add(main.Beside(asset.Name).Path) })
}

func (w *watcher) Saved() <-chan struct{} { return w.saved }

func (w *watcher) Reload() (*replay.Timeline, error) {
	c := w.launcher.Catalogue
	loaded, err := c.Load(w.loaded.Options)
	if w.follow(loaded, err != nil); err != nil {
		return nil, errors.New(strings.TrimSpace(err.Error() + "\n" + loaded.Warnings))
	}
	// Every run has the first one's seed and start time, so that input can be repeated.
	loaded.Config.Seed, loaded.Config.Start = w.loaded.Config.Seed, w.loaded.Config.Start
	machine, err := c.NewMachine(loaded.Config)
	if err != nil {
		return nil, err
	}
	timeline := replay.Record(machine, replay.Person, true)
	if err := w.launcher.Recorder.Restart(timeline); err != nil {
		w.session.Notify(library.NotRecorded + err.Error())
	}
	_ = w.session.Machine().Close() // it only has files that are written already
	w.loaded = loaded
	w.followAssets(machine)
	return timeline, nil
}
