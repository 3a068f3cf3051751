package store

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/cli"
)

// start opens a store as a run of its own would, and runs some Lua on it.
func start(t *testing.T, path, source string) *Store {
	t.Helper()
	s, err := (&Files{path: path}).Open(cli.File{})
	if err != nil {
		t.Fatal(err)
	}
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	s.Attach(l)
	if err := l.DoString(source); err != nil {
		t.Fatal(err)
	}
	return s
}

func expectFile(t *testing.T, path, want string, errs ...error) {
	t.Helper()
	got, err := os.ReadFile(path)
	for _, err := range append(errs, err) {
		if err != nil {
			t.Fatal(err)
		}
	}
	if string(got) != want+"\n" {
		t.Errorf("the file has %s, want %s", got, want)
	}
}

func TestRunsKeepEachOthersChanges(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.json")
	first := start(t, path, `store.gone, store.n, store.t = 1, 1, {}`)
	expectFile(t, path, `{"gone":1,"n":1,"t":{}}`, first.Close())
	a := start(t, path, `store.gone, store.n, store.t.a = nil, 2, 1`)
	b := start(t, path, `store.t.b = 1`)
	expectFile(t, path, `{"n":2,"t":{"a":1,"b":1}}`, a.Close(), b.Close())
}

func TestRunsWriteAtOnce(t *testing.T) {
	const runs = 16
	path := filepath.Join(t.TempDir(), "store.json")
	var group sync.WaitGroup
	for i := range runs {
		s := start(t, path, fmt.Sprintf("store[%d] = true", i))
		group.Go(func() {
			if err := s.Close(); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	if data, err := read(path); len(data) != runs {
		t.Errorf("%d of %d keys were kept: %v", len(data), runs, err)
	}
}

func TestSaveSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "store.json")
		err := start(t, path, `store.wins = 1`).SaveSoon()
		time.Sleep(2 * writeDelay)
		expectFile(t, path, `{"wins":1}`, err)
	})
}
