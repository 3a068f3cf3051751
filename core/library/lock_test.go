package library

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"minebus/core/replay"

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
		link := filepath.Join(t.TempDir(), "link")
		_ = os.Symlink(file.Name(), link) // Windows may refuse, and wine claims success without making one
		if _, err := os.Lstat(link); err == nil {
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

func TestALockKeepsAnotherProcessFromAppending(t *testing.T) {
	const variable, content = "MINEBUS_TEST_APPEND", "{}\n"
	recording := &replay.Recording{Size: int64(len(content))}
	if path := os.Getenv(variable); path != "" {
		file, err := openToAppend(path, recording)
		if err == nil {
			err = file.Close()
		}
		t.Log("appending:", err)
		return
	}
	path := filepath.Join(t.TempDir(), "game.jsonl")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	otherProcessGets := func(want error) {
		command := exec.Command(os.Args[0], "-test.v", "-test.run", t.Name())
		command.Env = append(os.Environ(), variable+"="+path)
		if output, err := command.CombinedOutput(); err != nil || !strings.Contains(string(output), fmt.Sprintf("appending: %v", want)) {
			t.Errorf("want %v, got %v\n%s", want, err, output)
		}
	}
	file, err := openToAppend(path, recording)
	if err != nil {
		t.Fatal(err)
	}
	otherProcessGets(errInUse)
	if err := file.Close(); err != nil {
		t.Fatal(err)
	}
	otherProcessGets(nil)
}
