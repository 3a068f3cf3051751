package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"minebus/core"
)

// zipOf takes names and contents in turn. "->" begins a link, and "huge" claims 300 MiB.
func zipOf(t *testing.T, entries ...string) string {
	var content bytes.Buffer
	w := zip.NewWriter(&content)
	for i := 0; i < len(entries); i += 2 {
		header, create := &zip.FileHeader{Name: entries[i]}, w.CreateHeader
		body, isLink := strings.CutPrefix(entries[i+1], "->")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		if body == "huge" {
			header.UncompressedSize64, create = 300<<20, w.CreateRaw
		}
		file, err := create(header)
		if err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(file, body)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return content.String()
}

func listing(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "a.zip")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	a, err := OpenTree(path)
	if err != nil {
		return strings.TrimPrefix(err.Error(), path+": ")
	}
	defer a.Close()
	var files []string
	err = fs.WalkDir(a, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			var read []byte
			read, err = fs.ReadFile(a, name)
			files = append(files, name+"="+string(read))
		}
		return err
	})
	if err != nil {
		return err.Error()
	}
	return strings.Join(files, " ")
}

func TestZips(t *testing.T) {
	twoDeep := zipOf(t, "b.zip", zipOf(t, "c.ZIP", zipOf(t, "d", "1")))
	var many []string
	for i := range MaxEntries + 1 {
		many = append(many, fmt.Sprint(i), "")
	}
	for want, content := range map[string]string{
		"g/a.s=1 g/b=2":   zipOf(t, `g\a.s`, "1", "./g/b", "2", "g/", "", "g/._a.s", "x", "__MACOSX/g/c", "x"),
		"a=1 d/l=1":       zipOf(t, "a", "1", "d/l", "->../a", "loop", "->loop"),
		"é=1":             zipOf(t, "\x82", "1"),
		"b.zip/c.ZIP/d=1": twoDeep,
		`open a.zip/b.zip/c.ZIP: it is a zip nested deeper than the limit of 2`: zipOf(t, "a.zip", twoDeep),
		`the entry "a\\..\\..\\b" leads outside the zip`:                        zipOf(t, `a\..\..\b`, ""),
		`the entry "/b" leads outside the zip`:                                  zipOf(t, "/b", ""),
		`the link "l" leads outside the zip`:                                    zipOf(t, "l", "->../a"),
		"it unpacks to more than the limit of 512 MiB":                          zipOf(t, "a", "huge", "b", "huge"),
		"it has more entries than the limit of 20,000":                          zipOf(t, many...),
		"it is no zip, or is cut short or damaged (zip: not a valid zip file)":  "PK",
	} {
		if got := listing(t, content); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestLetterCaseIsTheSameEverywhere(t *testing.T) {
	folder, entries := t.TempDir(), []string{"main.asm", "", "Lib/DeFs.INC", "defs"}
	for name, content := range map[string]string{"main.asm": "", "Lib/DeFs.INC": "defs", "game.zip": zipOf(t, entries...)} {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(content), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
	mains := map[string]File{
		"on disk":  {Path: filepath.Join(folder, "main.asm")},
		"recorded": Recorded(&core.Program{Sources: []core.Source{{Name: "main.asm"}, {Name: `Lib\DeFs.INC`, Text: "defs"}}}),
	}
	for kind, place := range map[string][2]string{"folder": {".", "main.asm"}, "zip": {"game.zip", "main.asm"}, "zip in a folder": {".", "game.zip/main.asm"}} {
		tree, err := OpenTree(filepath.Join(folder, place[0]))
		if err != nil {
			t.Fatal(err)
		}
		defer tree.Close()
		mains[kind] = tree.File(place[1])
	}
	for kind, main := range mains {
		included := main.At(main.Spell(IncludePath(main.Path, `lib\defs.inc`)))
		if got, err := included.ReadText(10); got != "defs" || err != nil {
			t.Errorf("%s: read %q, %v", kind, got, err)
		}
	}
}

func TestADamagedZipSpoilsOnlyItself(t *testing.T) {
	path := filepath.Join(t.TempDir(), "class.zip")
	content := zipOf(t, "a.zip", "PK", "b.zip", zipOf(t, "x", "huge", "y", "huge"), "c.zip", zipOf(t, "main.asm", "nop"))
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	tree, err := OpenTree(path)
	if err != nil {
		t.Fatal(err)
	}
	defer tree.Close()
	for name, readable := range map[string]bool{"a.zip": false, "b.zip": false, "c.zip": true} {
		if _, err := tree.ReadDir(name); readable != (err == nil) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
