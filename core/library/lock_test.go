package library

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/adrg/xdg"
)

// UseEmptyState gives a test a state folder of its own.
func UseEmptyState(t testing.TB) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
}

func TestARecordingIsLockedUntilItIsClosed(t *testing.T) {
	UseEmptyState(t)
	folder := t.TempDir()
	named, namedErr := createNamedRecording(filepath.Join(folder, "game.jsonl"))
	stored, storedErr := createDefaultRecording("game.asm")
	if err := errors.Join(namedErr, storedErr); err != nil {
		t.Fatal(err)
	}
	for _, file := range []recordingFile{named, stored} {
		paths := []string{file.Name()}
		if link := filepath.Join(t.TempDir(), "link"); os.Symlink(file.Name(), link) == nil {
			paths = append(paths, link)
		}
		for _, path := range paths {
			if _, err := lockRecording(path); !errors.Is(err, errInUse) {
				t.Errorf("locking %s again gave %v", path, err)
			}
		}
		if err := file.Close(); err != nil {
			t.Fatal(err)
		}
		again, err := lockRecording(file.Name())
		if again.release(); err != nil {
			t.Errorf("locking %s after it was closed gave %v", file.Name(), err)
		}
	}
	for folder, want := range map[string]int{folder: 1, RecordingsFolder(): 1, locksFolder(): 0} {
		if entries, _ := os.ReadDir(folder); len(entries) != want {
			t.Errorf("%s holds %v", folder, entries)
		}
	}
}

func TestOnlyTheLocksOfKilledRunsAreRemoved(t *testing.T) {
	UseEmptyState(t)
	running, err := createDefaultRecording("running")
	if err != nil {
		t.Fatal(err)
	}
	defer running.Close()
	stale, live := filepath.Join(locksFolder(), ".killed.jsonl.lock"), filepath.Join(locksFolder(), "."+filepath.Base(running.Name())+".lock")
	longAgo := time.Now().Add(-time.Hour)
	if err := errors.Join(os.WriteFile(stale, nil, 0o600), os.Chtimes(stale, longAgo, longAgo), os.Chtimes(live, longAgo, longAgo)); err != nil {
		t.Fatal(err)
	}
	next, err := createDefaultRecording("next")
	if err != nil {
		t.Fatal(err)
	}
	_ = next.Close()
	if entries, _ := os.ReadDir(locksFolder()); len(entries) != 1 || entries[0].Name() != filepath.Base(live) {
		t.Errorf("the lock files are %v", entries)
	}
}
