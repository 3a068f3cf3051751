package archive

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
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
	a, err := Open(path)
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
		t.Fatal(err)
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
		`"a.zip/b.zip/c.ZIP" is a zip nested deeper than the limit of 2`:       zipOf(t, "a.zip", twoDeep),
		`the entry "a\\..\\..\\b" leads outside the zip`:                       zipOf(t, `a\..\..\b`, ""),
		`the entry "/b" leads outside the zip`:                                 zipOf(t, "/b", ""),
		`the link "l" leads outside the zip`:                                   zipOf(t, "l", "->../a"),
		"it unpacks to more than the limit of 512 MiB":                         zipOf(t, "a", "huge", "b", "huge"),
		"it has more entries than the limit of 20,000":                         zipOf(t, many...),
		"it is no zip, or is cut short or damaged (zip: not a valid zip file)": "PK",
	} {
		if got := listing(t, content); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
