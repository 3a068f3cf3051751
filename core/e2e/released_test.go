//go:build unix

package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// These tests hold the files in testdata/recordings and testdata/state to what
// they meant to the release that they come from. They use only the commands, so
// no change to the code is a reason to edit them.

// A releasedAnswer is a line of testdata/released.jsonl: what a released binary
// printed for a command that was run in testdata.
type releasedAnswer struct {
	Command string
	State   []string         // the files of testdata that were in the state folder
	Output  []map[string]any // with $STATE in place of that folder's path
}

// A home stands for all of a user's XDG folders.
type home string

// newHome has copies of files of testdata, each where minebus looks for it.
func newHome(t *testing.T, files ...string) home {
	t.Helper()
	folder, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	h := home(folder)
	for _, file := range files {
		h.write(t, strings.TrimPrefix(file, "state/"), readFrozen(t, file))
	}
	return h
}

// path returns the place of one of minebus's own files.
func (h home) path(name string) string { return filepath.Join(string(h), "minebus", name) }

func (h home) write(t *testing.T, name, content string) string {
	t.Helper()
	path := h.path(name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// command returns minebus, to be run in testdata.
func (h home) command(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(binary(t), args...)
	command.Dir = "testdata"
	command.Env = []string{"TZ=UTC"}
	for _, name := range []string{"HOME", "XDG_STATE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"} {
		command.Env = append(command.Env, name+"="+string(h))
	}
	return command
}

// output returns the standard output of a command that must succeed.
func (h home) output(t *testing.T, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := h.command(t, args...)
	command.Stderr = &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("%v: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

func readFrozen(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func frozenRecordings(t *testing.T) []string {
	t.Helper()
	files, err := fs.Glob(os.DirFS("testdata"), "recordings/*.jsonl")
	if err != nil || len(files) == 0 {
		t.Fatalf("there are no recordings: %v", err)
	}
	return files
}

func decodeLines[T any](t *testing.T, text string) []T {
	t.Helper()
	var values []T
	for line := range strings.Lines(text) {
		var value T
		if err := json.Unmarshal([]byte(line), &value); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		values = append(values, value)
	}
	return values
}

func byRecording(a, b map[string]any) int {
	return strings.Compare(fmt.Sprint(a["recording"]), fmt.Sprint(b["recording"]))
}

func TestFrozenFilesGiveTheReleasedAnswers(t *testing.T) {
	answers := decodeLines[releasedAnswer](t, readFrozen(t, "released.jsonl"))
	for _, file := range frozenRecordings(t) {
		if !slices.ContainsFunc(answers, func(a releasedAnswer) bool { return a.Command == "replay "+file+" --json" }) {
			t.Errorf("released.jsonl has no answer for %s", file)
		}
	}
	for _, answer := range answers {
		t.Run(answer.Command, func(t *testing.T) {
			t.Parallel()
			h := newHome(t, answer.State...)
			out := h.output(t, strings.Fields(answer.Command)...)
			got := decodeLines[map[string]any](t, strings.ReplaceAll(out, h.path(""), "$STATE"))
			// Recordings are listed by their files' times of change, which copies do not keep.
			slices.SortStableFunc(got, byRecording)
			slices.SortStableFunc(answer.Output, byRecording)
			for i, want := range answer.Output[:min(len(got), len(answer.Output))] {
				// A later release may add fields.
				maps.DeleteFunc(got[i], func(field string, _ any) bool { _, released := want[field]; return !released })
			}
			if diff := cmp.Diff(answer.Output, got); diff != "" {
				t.Errorf("-released +got:\n%s", diff)
			}
		})
	}
}

// A change to what a device puts in the digest changes its sum, and playback
// cannot tell that from a change to the stored sum. So this shows that no
// device's digest can change without a frozen recording failing.
func TestEveryDevicesDigestIsFrozen(t *testing.T) {
	var recordings []string
	for _, file := range frozenRecordings(t) {
		recordings = append(recordings, readFrozen(t, file))
	}
	slices.SortStableFunc(recordings, func(a, b string) int { return len(a) - len(b) }) // short ones play sooner

	listing := newHome(t).output(t, "list", "devices")
	rows := regexp.MustCompile(`(?m)^  (\w+)  `).FindAllStringSubmatch(listing, -1)
	if len(rows) < 11 {
		t.Fatalf("some of the 11 released devices are missing from:\n%s", listing)
	}
	for _, row := range rows {
		device := row[1]
		t.Run(device, func(t *testing.T) {
			t.Parallel()
			sum := regexp.MustCompile(`("digest":\{[^}]*"` + device + `":")[0-9a-f]{8}`)
			i := slices.IndexFunc(recordings, sum.MatchString)
			if i < 0 {
				t.Fatal("no recording in testdata/recordings has this device; add one")
			}
			h := newHome(t)
			altered := h.write(t, "altered.jsonl", sum.ReplaceAllString(recordings[i], "${1}00000000"))
			out, err := h.command(t, "replay", altered, "--verify").CombinedOutput()
			if err == nil || !strings.Contains(string(out), "the state of "+device+" ") {
				t.Errorf("got %q, want a divergence of this device alone", out)
			}
		})
	}
}

func TestFrozenStoreIsFoundAndReadWhole(t *testing.T) {
	h := newHome(t)
	script := h.write(t, "keep.lua", `
		local function compare(got, want, path)
		  if type(got) ~= "table" or type(want) ~= "table" then
		    return assert(got == want, ("%s is %s, want %s"):format(path, tostring(got), tostring(want)))
		  end
		  for key in pairs(want) do compare(got[key], want[key], path .. "." .. tostring(key)) end
		  for key in pairs(got) do compare(got[key], want[key], path .. "." .. tostring(key)) end
		end
		compare(store, {
		  runs = tonumber(arg[1]), name = 'Zoë "Z"\n', bytes = "\0\254\255", third = 1 / 3, large = 2 ^ 53,
		  limits = { math.huge, -math.huge }, off = false, empty = {},
		  keys = { [7] = "number", [1.5] = "fraction", [true] = "boolean", ["7"] = "digit", ["[7]"] = "bracket", ["\255"] = "byte" },
		  nested = { { board = "expert", times = { 61.5, 58 } } },
		}, "store")
		store.runs = store.runs + 1`)
	// The name of a script's own store is stored data too.
	sum := sha256.Sum256([]byte(script))
	h.write(t, fmt.Sprintf("stores/keep-%x.json", sum[:6]), readFrozen(t, "state/store.json"))
	h.output(t, "script", script, "--", "3")
	h.output(t, "script", script, "--", "4") // saving it has lost nothing
}

func TestFrozenChoicesAndSettingsAreHonoured(t *testing.T) {
	for _, c := range []struct {
		name                           string
		files                          []string
		board, newGameKey, mode, other string // other is the theme that it does not start with
	}{
		{"remembered", []string{"state/remembered.json"}, "9x9, 10 mines", "s", "opens a blank", "dark"},
		{"settings", []string{"state/remembered.json", "state/settings.toml"}, "16x16, 40 mines", "n", "first click is safe", "light"},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			h := newHome(t, c.files...)
			s := startInTerminal(t, h.command(t))
			s.waitFor(c.board)
			if screen := s.screen(); strings.Contains(screen, "settings.toml") {
				t.Errorf("a setting is refused:\n%s", screen)
			}
			s.send("t" + c.newGameKey)
			s.waitFor(c.mode)
			s.send("\x03")
			s.exitStatus()
			remembered, err := os.ReadFile(h.path("remembered.json"))
			if err != nil || !strings.Contains(string(remembered), c.other) {
				t.Errorf("switching the theme should give %s; remembered %s, %v", c.other, remembered, err)
			}
		})
	}
}

func TestFrozenQuickSaveStillLoads(t *testing.T) {
	const file = "recordings/v2-cartridge-slots-resumed.jsonl"
	h := newHome(t, file)
	s := startInTerminal(t, h.command(t, "--resume", h.path(file)))
	s.waitFor("score 4")
	s.send("\x0f") // Ctrl+O
	s.waitFor("score 3")
	s.send("xx") // the coins of the file that the cartridge read: 1 and 4
	s.waitFor("score 8")
	s.send("\x03")
	s.exitStatus()
	h.output(t, "replay", h.path(file), "--verify")
}
