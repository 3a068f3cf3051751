package marking

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestFeedbackHasASafeFileForEachStudent(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, "bob.txt"), []byte("Bob's own essay"), 0o644); err != nil {
		t.Fatal(err)
	}
	want := map[string]string{"bob.txt": "Bob's own essay"}
	var sheets []*sheet
	for _, c := range [][2]string{
		{"Ann Müller", "Ann_Müller"}, {"ann/müller", "ann_müller-2"}, {"../../up", "up"}, {"NUL", "NUL_"},
		{"???", "student"}, {"-rf", "rf"}, {"bob", "bob-2"}, {strings.Repeat("é", 200), strings.Repeat("é", 60)},
	} {
		lost := outcome{Failure: &failure{Reason: "no program", Stopped: true, Recording: "watch it"}}
		sheets = append(sheets, &sheet{program: "hw.asm", student: c[0], notes: []string{"like Zoe's"}, results: []result{{question{Name: "runs", Possible: 2}, lost}}})
		want[c[1]+".txt"] = "Feedback for " + c[0] + "\nMark: 0/2\nReason: no program\n\nhw.asm\n" +
			"  FAIL  runs (0/2)\n        no program\n        seed 0\nhw.asm: 0/2 points, 0 of 1 tests passed\n"
	}
	for range 2 { // marking again replaces the files
		if err := saveFeedback(folder, sheets); err != nil {
			t.Fatal(err)
		}
	}
	entries, _ := os.ReadDir(folder)
	got := map[string]string{}
	for _, entry := range entries {
		content, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		got[entry.Name()] = string(content)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestNumberedNamesAvoidRealOnes(t *testing.T) {
	if diff := cmp.Diff([]string{"a", "a (3)", "a (2)", "a (4)"}, distinct([]string{"a", "a", "a (2)", "a"})); diff != "" {
		t.Error(diff)
	}
}
