package store

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"minebus/core/atomicfile"
	"minebus/core/cli"
	"minebus/core/library"
	"minebus/core/source"
	"minebus/core/text"
)

// Files are the stores of one command. The zero value gives each script its own.
type Files struct {
	path     string
	open     []*Store
	stopping atomic.Int32 // the exit status, once a signal has come
}

// String implements pflag.Value.
func (f *Files) String() string { return f.path }

// Set names the file of all stores.
func (f *Files) Set(path string) error {
	if path == atomicfile.Stdout {
		return errors.New("a store is read as well as written, so it needs a file")
	}
	f.path = path
	return atomicfile.CheckName(path)
}

// Type implements pflag.Value.
func (f *Files) Type() string { return "string" }

// Flag returns the Files of a command, and adds --store if it has none yet.
func Flag(command *cobra.Command) *Files {
	const name = "store"
	if command.Flags().Lookup(name) == nil {
		command.Flags().Var(&Files{}, name, "keep Lua's store in this JSON `FILE`, not in the state folder")
	}
	return command.Flags().Lookup(name).Value.(*Files)
}

// Open reads the store of a script. A damaged JSON file is set aside.
func (f *Files) Open(script source.File) (*Store, error) {
	s := f.newStore(script)
	if i := slices.IndexFunc(f.open, s.sameFile); i >= 0 {
		s.file = f.open[i].file
	} else if err := s.readOrSetAside(); err != nil {
		return nil, s.unreadable(err)
	}
	f.open = append(f.open, s)
	return s, nil
}

func (f *Files) newStore(script source.File) *Store {
	return &Store{files: f, file: &file{path: cmp.Or(f.path, defaultPath(script)), private: f.path == ""}}
}

func (s *Store) sameFile(other *Store) bool { return other.path == s.path }

func (s *Store) unreadable(err error) error {
	return &cli.ExitError{Status: cli.StatusUsage, Err: fmt.Errorf("the store %s cannot be read: %w", s.path, err)}
}

// readOrSetAside leaves alone a file of another type, which was named by mistake.
func (s *Store) readOrSetAside() error {
	_, cause := s.read()
	if !errors.As(cause, new(contentError)) || !strings.EqualFold(filepath.Ext(atomicfile.Resolve(s.path)), ".json") {
		return cause
	}
	for began := time.Now(); !s.tryLock(); time.Sleep(lockRetry) {
		if time.Since(began) > time.Second {
			_, err := s.read()
			return err
		}
	}
	defer s.unlockIfIdle()
	if _, cause = s.read(); !errors.As(cause, new(contentError)) { // another run has dealt with it
		return cause
	}
	aside, err := atomicfile.SetAside(s.path)
	if err != nil {
		return fmt.Errorf("%w, and it cannot be set aside: %w", cause, err)
	}
	s.notes = append(s.notes, fmt.Sprintf("the store %s cannot be read (%v), so it was set aside as %s", s.path, cause, filepath.Base(aside)))
	return nil
}

// defaultPath tells apart scripts of the same name in different folders.
func defaultPath(script source.File) string {
	name := strings.TrimSuffix(filepath.Base(script.Path), ".lua")
	if !script.BuiltIn() {
		path, _ := filepath.Abs(script.Path) // without a working folder the script would not have loaded
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path, name = target, strings.TrimSuffix(filepath.Base(target), ".lua")
		}
		sum := sha256.Sum256([]byte(path))
		name = fmt.Sprintf("%.50s-%x", name, sum[:6])
	}
	return filepath.Join(library.StoresFolder(), name+".json")
}

// CatchSignals puts off the end of the process at a signal until the next
// ExitIfSignalled. It is for runs without a front end, which would catch them.
func (f *Files) CatchSignals() (stop func()) {
	const patience = 3 * time.Second // for Lua that is stuck, such as in a print to a full pipe
	signals, done := make(chan os.Signal, 1), make(chan struct{})
	for _, kind := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGPIPE} {
		if !signal.Ignored(kind) {
			signal.Notify(signals, kind)
		}
	}
	go func() {
		select {
		case <-done:
		case received := <-signals:
			status := 128 + int32(received.(syscall.Signal))
			f.stopping.Store(status)
			time.Sleep(patience)
			if f.stopping.Swap(0) != 0 {
				os.Exit(int(status))
			}
		}
	}()
	return func() {
		f.exitIfSignalled()
		signal.Stop(signals)
		close(done)
	}
}

// ExitIfSignalled saves all the command's stores and ends the process, if a signal has been caught.
func (s *Store) ExitIfSignalled() {
	if s != nil && s.files.stopping.Load() != 0 {
		s.files.exitIfSignalled()
	}
}

func (f *Files) exitIfSignalled() {
	status := f.stopping.Swap(0)
	if status == 0 {
		return
	}
	for _, s := range f.open {
		if err := s.release(s.write); err != nil {
			fmt.Fprintln(os.Stderr, text.Safe(err.Error()))
		}
	}
	os.Exit(int(status))
}
