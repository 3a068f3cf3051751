package store

import (
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"minebus/core/source"

	lua "github.com/yuin/gopher-lua"
)

// start opens a store as a run of its own would, and runs some Lua on it.
func start(t *testing.T, path, code string) *Store {
	t.Helper()
	s, err := (&Files{path: path}).Open(source.File{})
	if err != nil {
		t.Fatal(err)
	}
	l := lua.NewState(lua.Options{SkipOpenLibs: true})
	s.Attach(Host{State: l, Memory: 1 << 20, Say: func(string) {}, Tick: func() {}})
	l.SetGlobal(Global, s.Table(l))
	if err := l.DoString(code); err != nil {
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

func TestRunsLoseNoUpdate(t *testing.T) {
	const runs = 16
	path := filepath.Join(t.TempDir(), "store.json")
	var group sync.WaitGroup
	for range runs {
		group.Go(func() {
			if err := start(t, path, `store.runs = (store.runs or 0) + 1`).Close(); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	expectFile(t, path, fmt.Sprintf(`{"runs":%d}`, runs))
}

func TestAHandlerSeesWhatOtherRunsWrote(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.json")
	companion := start(t, path, `store.gone, store.t = 1, {n = 1}; alias = store.t`)
	expectFile(t, path, `{"gone":1,"t":{"n":1}}`, companion.release(companion.write))

	script := start(t, path, `store.gone, store.t.n = nil, store.t.n + 1`)
	companion.SetWaiting(func(string) {}, time.Nanosecond)
	if companion.Acquire() == nil {
		t.Error("two runs have the lock")
	}
	expectFile(t, path, `{"t":{"n":3}}`, script.Close(), companion.Acquire(), companion.host.State.DoString(`alias.n = alias.n + 1`), companion.Close())
}

func TestATableInTwoPlacesComesApart(t *testing.T) {
	path := filepath.Join(t.TempDir(), "store.json")
	companion := start(t, path, `store.a = {n = 1}; store.b = store.a`)
	expectFile(t, path, `{"a":{"n":1},"b":{"n":1}}`, companion.release(companion.write))
	expectFile(t, path, `{"a":{"n":2},"b":{"n":1}}`, start(t, path, `store.a.n = 2`).Close(), companion.Acquire(), companion.Close())
}

func TestSaveSoon(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "store.json")
		err := start(t, path, `store.wins = 1`).SaveSoon()
		time.Sleep(2 * writeDelay)
		expectFile(t, path, `{"wins":1}`, err)
	})
}
