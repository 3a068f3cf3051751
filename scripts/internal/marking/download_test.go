package marking

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func zipOf(t *testing.T, namesAndContents ...string) string {
	t.Helper()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for pair := range slices.Chunk(namesAndContents, 2) {
		file, err := w.Create(pair[0])
		if err == nil {
			_, err = io.WriteString(file, pair[1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestDownload(t *testing.T) {
	t.Chdir(t.TempDir())
	download := zipOf(t,
		"ann_LATE_111_501_hw-1.asm", `.include "util.asm"`, "ann_LATE_111_502_util.asm", "old", "ann_LATE_111_503_util-1.asm", "new",
		"bob_222_504_hw.asm", `.include "ann_LATE_111_501_hw-1.asm"`,
		"cy_333_505_work.zip", zipOf(t, "../hw.asm", ""),
		"m\x81ller_444_506_work.zip", zipOf(t, "work/hw.asm", "nop", "__MACOSX/work/._hw.asm", ""),
		"section1/di.asm", "li $v0, 10", "section1/ed.asm", `.include "di.asm"`)
	if err := os.WriteFile("all.zip", []byte(download), 0o666); err != nil {
		t.Fatal(err)
	}
	var scratch unpacked
	defer scratch.remove()
	rows := discover("all.zip", course{names: assignments{wanted: "hw"}}, false, &scratch).submissions
	var students []string
	for _, s := range rows {
		if s.Problem != "" {
			s.Student += "!"
		}
		students = append(students, s.Student)
	}
	if want := []string{"ann", "bob", "cy!", "di", "ed", "müller"}; !slices.Equal(students, want) {
		t.Fatalf("found %q, want %q", students, want)
	}
	if !slices.Equal(rows[0].Notes, []string{"late"}) {
		t.Errorf("ann's notes are %q", rows[0].Notes)
	}
	for _, c := range []struct {
		row        int
		name, want string // nothing is wanted of another's file
	}{{0, "util.asm", "new"}, {1, "ann_LATE_111_501_hw-1.asm", ""}, {4, "di.asm", ""}, {5, "hw.asm", "nop"}} {
		var got []byte
		if file, err := rows[c.row].open(filepath.Join(filepath.Dir(rows[c.row].Path), c.name)); err == nil {
			got, _ = io.ReadAll(file)
			file.Close()
		}
		if string(got) != c.want {
			t.Errorf("%s reads %q from %s, want %q", students[c.row], got, c.name, c.want)
		}
	}
}
