package filewatch

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestAFolderThatIsMadeAgainIsStillFollowed(t *testing.T) {
	for name, takeAway := range map[string]func(folder string) error{
		"deleted":                 os.RemoveAll,
		"deleted with its parent": func(folder string) error { return os.RemoveAll(filepath.Dir(folder)) },
		"moved":                   func(folder string) error { return os.Rename(folder, folder+".old") },
		"moved with its parent":   func(folder string) error { return os.Rename(filepath.Dir(folder), filepath.Dir(folder)+".old") },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			folder := filepath.Join(t.TempDir(), "project", "src")
			file := filepath.Join(folder, "main.asm")
			save := func() error { return errors.Join(os.MkdirAll(folder, 0o755), os.WriteFile(file, []byte("nop"), 0o644)) }
			check(t, save())
			byFile, byFolder := make(chan bool, 9), make(chan bool, 9)
			if added := start(t, byFile).Add(file); !added {
				t.Fatal("the file is not followed")
			}
			if added := start(t, byFolder).AddFolders(func(path string) bool { return path == file }, folder); !added {
				t.Fatal("the folder is not followed")
			}
			check(t, takeAway(folder))
			for _, step := range []string{"the new folder", "a save in it"} {
				check(t, save())
				for _, saved := range []chan bool{byFile, byFolder} {
					select {
					case <-saved:
					case <-time.After(10 * time.Second):
						t.Fatal(step, "went unnoticed")
					}
				}
			}
		})
	}
}

func start(t *testing.T, saved chan<- bool) *Watcher {
	w, err := New(func() { saved <- true })
	check(t, err)
	t.Cleanup(func() { check(t, w.Close()) })
	return w
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
