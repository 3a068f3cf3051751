//go:build unix

package atomicfile

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestCheckOutput(t *testing.T) {
	t.Chdir(t.TempDir())
	for path, content := range map[string]string{
		"class/ann/data.csv": "1,2", "class/marks.csv": "marks,1", "class/empty.out": "", "linked.csv": "1,2", "main.asm": "nop",
		"input.csv": "marks,1", "old.csv": "old", "empty": "", "notes.txt": "notes", "game.csv": "{}", "marks.txt": "marks,1",
	} {
		if err := Write(path, []byte(content)); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(os.Symlink("main.asm", "source.csv"), os.Symlink("class/ann", "ann"), os.Symlink("../linked.csv", "class/link"),
		os.Symlink("new.lua", "dangling.csv"), os.Link("input.csv", "hard.csv")); err != nil {
		t.Fatal(err)
	}
	for path, refusal := range map[string]string{
		"-": "", "new.csv": "", "class/new.csv": "", "class/marks.csv": "", "old.csv": "", "empty": "", "marks.txt": "", os.DevNull: "",
		"main.asm": "source file", "NEW.ZIP": "source file", "source.csv": "source file", "dangling.csv": "source file",
		"./input.csv": "reads that file", "hard.csv": "reads that file",
		"ann/data.csv": "is in class", "ann/../empty.out": "is in class", "linked.csv": "is in class",
		"notes.txt": "something else", "game.csv": "something else", "class": "a folder", "absent/new.csv": "cannot be written",
	} {
		err := CheckOutput(path, Format{".csv", "marks,"}, []string{"class", "input.csv", "absent", ""})
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Errorf("%s: got %v, want %q", path, err, refusal)
		}
	}
}

func TestWritePrivateClosesWhatWasOpen(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(Write("state/file", nil), WritePrivate("state/file", nil)); err != nil {
		t.Fatal(err)
	}
	for path, want := range map[string]os.FileMode{"state": 0o700, "state/file": 0o600} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: got %v, %v, want %v", path, info, err, want)
		}
	}
}
