package companion

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
	"minebus/scripts/internal/store"
)

// A typist has the prompt open on a game whose clock runs.
type typist struct {
	*Group
	now time.Time
}

func newTypist(t *testing.T) *typist {
	p := typistOf(t, load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin), "minesweeper")
	p.session.Send(p.now, minesweeper.LeftEvent(0, 0))
	p.wait()
	return p
}

func typistOf(t *testing.T, catalogue *load.Catalogue, program string) *typist {
	stores := &store.Files{}
	_ = stores.Set(filepath.Join(t.TempDir(), "store.json"))
	p := &typist{Group: &Group{catalogue: catalogue, stores: stores}, now: time.Unix(1, 0)}
	t.Cleanup(p.Join(session.New(replay.Record(consoletest.Boot(t, catalogue, program, 1), replay.Person, false), session.Options{}), nil))
	p.wait()
	return p
}

func (p *typist) wait() {
	for range 3 {
		p.now = p.now.Add(time.Second)
		p.session.Advance(p.now)
	}
}

func (p *typist) enter(source string) string {
	output, complete := p.Eval(source)
	if !complete {
		return "(more)"
	}
	p.wait()
	return output
}

func TestPromptAnswers(t *testing.T) {
	p := newTypist(t)
	for _, c := range [][2]string{
		{"", ""},
		{"1 + 1, 'a', nil -- sum", `2, "a", nil`},
		{"local x = 5", ""},
		{"=x", "5"},
		{"print(1) print(2) return 3", "1\n2\n3"},
		{"for i = 1, 2 do", "(more)"},
		{"1 +", "(more)"},
		{"s = [[a", "(more)"},
		{"for i = 1, 2 do\nprint(i)\nend", "1\n2"},
		{`"a\nb"`, "a\nb"},
		{`{7, b = {}, a = 1, [10] = 1, [9] = 1, ["end"] = true}`, `{7, [9] = 1, [10] = 1, a = 1, b = {}, ["end"] = true}`},
		{"t = {} t.t = t u = {} return t, {u, u}", "{t = <cycle>}, {{}, {}}"},
		{"{{{{{{1}}}}}}", "{{{{{{...}}}}}}"},
		{"error('no')", "error: no"},
		{"1 + * 2", "error: syntax error near '*'"},
		{"setmetatable({}, {__tostring = function() error('bad') end})", "error: bad"},
		{"x", "5"},
	} {
		if got := p.enter(c[0]); got != c[1] {
			t.Errorf("%s gives %q, not %q", c[0], got, c[1])
		}
	}
	for _, c := range [][2]string{
		{`"open`, "unterminated string"},
		{"t = {} for i = 1, 1000 do t[i] = i end return t", "100, ... 900 more"},
		{"for i = 1, 1000 do print(i) end", "200\n... 800 more"},
		{"board:cells()", "\n  0,0,0,0,0,0,0,0"},
		{"board", "rows = 8"},
		{"machine", "waiting for input"},
		{"while true do end", "endless loop"},
		{"store.f = print", "not saved"},
		{"store.f = nil", ""},
		{"string.rep('x', 1e9)", "MiB"},
		{"x", "5"},
	} {
		if got := p.enter(c[0]); !strings.Contains(got, c[1]) {
			t.Errorf("%s gives %q, without %q", c[0], got, c[1])
		}
	}
}

func TestPromptCompletes(t *testing.T) {
	p := newTypist(t)
	p.enter("t = {inner = {deep = 1, fn = print}} s = 'a' trap = setmetatable({}, {__index = function() sprung = true end})")
	for line, want := range map[string]string{
		"x = mach": "x = machine", "machine:read3": "machine:read32", "board.ro": "board.rows", "board:ro": "", "t.inner.d": "t.inner.deep",
		"t.inner:": "t.inner:fn", "s:up": "s:upper", "s..mach": "s..machine", `device("mi`: `device("minesweeper`,
		`device("minesweeper"):nei`: `device("minesweeper"):neighbours`, "trap.a.b": "", "f().mach": "", "nothing.": "", "sprun": "",
	} {
		start, names := p.Complete(line)
		if got := line[:start] + strings.Join(names, " "); want != "" && got != want || want == "" && len(names) > 0 {
			t.Errorf("%s is completed to %s", line, got)
		}
	}
	if got := p.enter("sprung"); got != "nil" {
		t.Error("completion has run a metamethod")
	}
}

func TestPromptKeepsAllButAFunctionThatFails(t *testing.T) {
	p := newTypist(t)
	p.enter(`n = 0 on("input", function() error("no") end) on("input", function() n = n + 1 end)`)
	p.enter(`bind("z", "flag", function() board:right(7, 7) end) board:mark(1, 2, "!")`)
	for range 2 {
		bound(p.prompt.running, "z")()
		p.wait()
	}
	failures := slices.DeleteFunc(p.session.TakeNotices(), func(notice string) bool { return !strings.Contains(notice, "switched off") })
	if n, marks := p.enter("n"), slices.Collect(p.prompt.running.Marks("minesweeper")); n != "2" || len(marks) != 1 || len(failures) != 1 {
		t.Errorf("n is %s, the marks are %v, and the failures %q", n, marks, failures)
	}
}

func TestWhatAtThePromptVoidsAGame(t *testing.T) {
	for source, voids := range map[string]bool{
		"board, machine, console, board:cells(), _G": false,
		"board:right(7, 7)":                          true,
		"machine:read32(0x10010000)":                 true,
		"require('solver').analyse(board)":           true,
	} {
		p := newTypist(t)
		p.Complete("machine:")
		answer := p.enter(source)
		if said := strings.Join(p.session.TakeNews(), "\n"); strings.Contains(said, "count") != voids || strings.HasPrefix(answer, "error") {
			t.Errorf("%s gives %q, and the notices %q", source, answer, said)
		}
	}
}
