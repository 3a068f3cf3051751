//go:build unix

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestThePageHasEveryJob(t *testing.T) {
	all, err := loadSuite("")
	if err != nil {
		t.Fatal(err)
	}
	text, err := os.ReadFile(filepath.Join("../../..", page))
	if err != nil {
		t.Fatal(err)
	}
	for _, j := range all.Jobs {
		if !strings.Contains(string(text), "\n"+j.title()+" | ") {
			t.Errorf("%s lacks %q; run the benchmark with -update", page, j.title())
		}
	}
}

func TestTimeJob(t *testing.T) {
	// true and false stand for a minebus that has a feature and one that lacks it.
	binaries := []string{"/usr/bin/true", "/usr/bin/false"}
	for want, j := range map[string]job{
		`^2 lines \| \d+→\d+ \| \d+→\d+ \| \d+→\d+ \| fails→fails$`: {Name: "$N lines", Size: 2, Setup: "seq $N > lines", Run: `minebus; test $(wc -l < lines) -eq $N`},
		`^optional \| skipped$`:                       {Name: "optional", Needs: "false", Run: "false"},
		`^error: size 0: setup: exit`:                 {Setup: "false"},
		`(?s)^error: .*no luck`:                       {Run: "cat reason >&2; false"},
		`(?s)^error: .*"typed" never appeared.*early`: {Run: "echo early", Terminal: []step{{Wait: "typed"}}},
	} {
		got, err := timeJob(t.Context(), j, map[string]string{"reason": "no luck"}, binaries, t.TempDir())
		if err != nil {
			got = "error: " + err.Error()
		}
		if !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("got %q, want %s", got, want)
		}
	}
}

func TestReplaceTable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "page.md")
	if err := os.WriteFile(path, []byte("Before\n\n"+header+"\nold\n\nAfter\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := replaceTable(path, header+"\nnew\n"); err != nil {
		t.Fatal(err)
	}
	if got, _ := os.ReadFile(path); string(got) != "Before\n\n"+header+"\nnew\n\nAfter\n" {
		t.Errorf("got %q", got)
	}
}
