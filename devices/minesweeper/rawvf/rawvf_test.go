package rawvf

import (
	"math/rand/v2"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, Plugin)

const board = "width: 4\nHEIGHT: 2\nMines: 2\nBoard:\n*00*\n0000\n"

func played(t *testing.T, recording *replay.Recording) (*replay.Timeline, *minesweeper.Device) {
	t.Helper()
	timeline := replay.Play(consoletest.Start(t, catalogue, recording.Config), recording)
	if d := timeline.Verify(); d != nil {
		t.Fatal(d)
	}
	return timeline, consoletest.Device[*minesweeper.Device](t, timeline.Machine(), minesweeper.Name)
}

func imported(t *testing.T, text string) (*replay.Timeline, *minesweeper.Device) {
	t.Helper()
	recording, err := importGame(catalogue, []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return played(t, recording)
}

func TestMouseEventsBecomeMoves(t *testing.T) {
	const open, flag = "0 lc (20 4);0 lr (20 4);", "0 rc (4 4);0 rr (4 4);"
	for name, c := range map[string]struct{ events, want string }{
		"a cell opens on release":        {"0 lc (4 20);0 lr 2 1 (20 4) (lr)", ".1......"},
		"off the board":                  {"0 lc (-3 4);0 lr (-3 4);0 rc (64 0)", "........"},
		"a flag":                         {flag, "F......."},
		"no flag while left is held":     {"0 lc (4 4);0 rc (4 4);0 rr (4 4);0 lr (4 4)", "........"},
		"left on a number is no chord":   {open + flag + open, "F1......"},
		"both buttons":                   {open + flag + "1 lc (20 4);1 rc (20 4);1 rr (20 4);1 lr (52 4)", "F11.111."},
		"the middle button":              {open + flag + "1 mc (20 4);1 mr (20 4)", "F11.111."},
		"shift":                          {open + flag + "1 sc (20 4);1 lr (20 4)", "F11.111."},
		"question marks":                 {"0 mt;" + flag + flag + flag, "........"},
		"a flag again after a question":  {"0 mt;" + flag + flag + flag + flag, "F......."},
		"other lines and negative times": {"number1 2 1;-1.5 start;-1 rc (4 4);0 mv (1 1);0 sx 3;flag 1 1;-2 won", "F......."},
	} {
		_, device := imported(t, board+strings.ReplaceAll(c.events, ";", "\n"))
		got := strings.Map(func(cell rune) rune { return rune(".12345678 *XF!"[cell]) }, string(device.Cells()))
		if got != c.want {
			t.Errorf("%s: the board is %s, want %s", name, got, c.want)
		}
	}
}

func TestSettingsThatKeepTheStandardRules(t *testing.T) {
	const header = "SquareSize: 64\nSuperClick: On\nMode: No Guess\nLives: 1\nAutoflag: Off\n"
	const open = "0 lc (127 63)\n0 lr (127 63)\n"
	_, device := imported(t, header+board+open+"0 rc (63 0)\n0 rr (63 0)\n"+open)
	if got, want := string(device.Cells()), "\x0c\x01\x01\x00\x01\x01\x01\x00"; got != want {
		t.Errorf("the board is %q, want %q", got, want)
	}
}

// summaries returns the summary of a file's game, and that of its export.
func summaries(t *testing.T, text string) [2]core.Summary {
	t.Helper()
	timeline, device := imported(t, text)
	original, _ := device.Summary(true)
	var file strings.Builder
	if err := exportGame(timeline, &file); err != nil {
		t.Fatal(err)
	}
	_, device = imported(t, file.String())
	copied, _ := device.Summary(true)
	return [2]core.Summary{original, copied}
}

func TestClicksAreCountedAsOtherToolsDo(t *testing.T) {
	const open, flag = "0 lc (20 4);0 lr (20 4);", "0 rc (4 4);0 rr (4 4);"
	for name, c := range map[string]struct {
		events string
		want   float64
	}{
		"left on a number":              {open + open, 2},
		"left on a flag":                {open + flag + "0 lc (4 4);0 lr (4 4)", 3},
		"right on a number":             {open + "0 rc (20 4);0 rr (20 4)", 2},
		"a chord that begins on right":  {open + "0 rc (20 4);0 lc (20 4);0 lr (20 4);0 rr (20 4)", 2},
		"a flag and then a chord":       {open + "0 rc (4 4);0 lc (20 4);0 lr (20 4);0 rr (20 4)", 3},
		"a chord on a closed cell":      {open + "0 mc (4 20);0 mr (4 20)", 2},
		"left and right off the board":  {open + "0 lc (-1 4);0 lr (-1 4);0 rc (99 4);0 rr (99 4)", 3},
		"a chord off the board":         {open + "0 rc (99 4);0 lc (99 4);0 lr (99 4);0 rr (99 4)", 1},
		"a release without its press":   {open + "0 lr (20 4)", 1},
		"a question mark taken off":     {open + "0 mt;" + flag + flag + flag, 4},
		"before the game":               {"0 mc (4 4);0 mr (4 4);0 lc (-1 4);0 lr (-1 4);" + open, 1},
		"before it, once a flag is set": {flag + "0 mc (4 4);0 mr (4 4);" + open, 3},
		"an early flag taken off":       {flag + flag + open, 1},
		"after the game":                {open + "0 lc (4 4);0 lr (4 4);" + open, 2},
	} {
		for i, got := range summaries(t, board+strings.ReplaceAll(c.events, ";", "\n")) {
			if got.Measures["clicks"] != c.want {
				t.Errorf("%s, after %d exports: %v clicks, want %v", name, i, got.Measures["clicks"], c.want)
			}
		}
	}
}

func TestAChordOnABlankOpensWhatFlagsHeldBack(t *testing.T) {
	// Two flags stop the flood, on cells that no flood from the other would reach.
	const game = "Width: 3\nHeight: 5\nMines: 1\nBoard:\n000\n000\n000\n000\n0*0\n" +
		"0 rc (4 4);0 rr (4 4);0 rc (36 4);0 rr (36 4);1 lc (20 20);1 lr (20 20);" +
		"1 lc (4 68);1 lr (4 68);1 lc (36 68);1 lr (36 68);2 rc (4 4);2 rr (4 4);"
	const unflag, chord = "2 rc (36 4);2 rr (36 4);", "3 mc (20 20);3 mr (20 20);"
	for _, got := range summaries(t, strings.ReplaceAll(game+unflag+chord, ";", "\n")) {
		if got.Result != core.Won || got.Seconds != 2 || got.Measures["clicks"] != 8 {
			t.Errorf("got %+v, want a win in 2 s and 8 clicks", got)
		}
	}
	if _, device := imported(t, strings.ReplaceAll(game+chord, ";", "\n")); device.Cell(0, 0) != minesweeper.Closed {
		t.Error("a blank with a flag beside it has chorded")
	}
}

func TestBadFilesNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"Mode: Cheat\n" + board:                  `the mode "cheat" is not supported`,
		"Mode: knight\n" + board:                 `the unknown mode "knight"`,
		"Lives: 3\n" + board:                     `the rule "Lives: 3"`,
		"AUTOFLAG: on\n" + board:                 `the rule "Autoflag"`,
		"Lawnmower: On\n" + board:                `the rule "Lawnmower"`,
		"ElmarTechnique: 1\n" + board:            `the rule "ElmarTechnique"`,
		"NonoMouse: On\n" + board:                `the rule "NonoMouse"`,
		"SuperFlag: On\n" + board:                `the rule "SuperFlag"`,
		"SquareSize: 0\n" + board:                `SquareSize is "0"`,
		board + "Board:\n0**0\n0000":             "line 7: a second board",
		board + "reset 1 1":                      `line 7: the event "reset"`,
		"hello":                                  `no line "Board:"`,
		"Width: 4\nBoard:":                       "Height: NUMBER",
		strings.Replace(board, "0000", "000", 1): "line 6: a row of the board must be 4 characters",
		strings.Replace(board, "0000", "", 1):    "has 1 rows",
		strings.Replace(board, "*", "0", 1):      "has 1 mines",
		board + "soon lc (1 1)":                  "line 7: \"soon\" is not a time",
		board + "1 zz 1 1 (8 8)":                 `line 7: "zz" is not a mouse event`,
		board + "1 lc (8 8)\n1.2":                `line 8: "1.2" is cut short`,
		board + "1 l":                            "cut short",
		board + "1 mv (8 2":                      "cut short",
		board + "1 lc (8 8) (l":                  "cut short",
		board + "lc (8 8)":                       "has no time",
		board + "2 mv (8 8)\n1 lc (8 8)":         "line 8: time runs backwards",
		board + "1 lc 1 1":                       "has no position",
	} {
		if _, err := parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestExportAndImportRoundTrip(t *testing.T) {
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		mode := []string{"course", "classic"}[seed%2]
		m := consoletest.Boot(t, catalogue, "minesweeper", int64(seed), "minesweeper:board=7x5/3", "dealer:mode="+mode)
		live := replay.Record(m, replay.Person, true)
		consoletest.Settle(t, m, minesweeper.LeftEvent(0, 0), minesweeper.ResetEvent(), minesweeper.RightEvent(4, 6), minesweeper.LeftEvent(2, 2))
		for range random.IntN(40) {
			m.Run(core.ToClock(m.Clock() - m.Clock()%10_000 + 10_000*(5+random.Uint64N(900))))
			click := []func(int, int) core.Event{minesweeper.LeftEvent, minesweeper.LeftEvent, minesweeper.RightEvent}[random.IntN(3)]
			consoletest.Settle(t, m, click(random.IntN(5), random.IntN(7)))
		}
		timeline, original := played(t, live.Recording())
		want, _ := original.Summary(true)
		cells := string(original.Cells())
		var file strings.Builder
		if err := exportGame(timeline, &file); err != nil {
			t.Fatal(err)
		}
		_, copied := imported(t, file.String())
		got, _ := copied.Summary(true)
		late := got.Seconds - want.Seconds
		shown := string(copied.Cells())
		if mode == "course" && want.Result == core.Lost { // an import keeps the right flags
			shown = strings.ReplaceAll(shown, string(rune(minesweeper.Flag)), string(rune(minesweeper.Mine)))
		}
		if shown != cells || got.Measures["bbbv"] != want.Measures["bbbv"] || want.Result != core.Playing && max(late, -late) > 0.0015 {
			t.Fatalf("seed %d: %+v came back as %+v from\n%s", seed, want, got, &file)
		}
	}
}

// Many flags on few mines make floods and chords meet wrong ones.
func TestCourseGamesComeToTheSameEnd(t *testing.T) {
	results := map[string]int{}
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 1))
		m := consoletest.Boot(t, catalogue, "minesweeper", int64(seed), "minesweeper:board=5x4/3")
		live := replay.Record(m, replay.Script, true)
		original := consoletest.Device[*minesweeper.Device](t, m, minesweeper.Name)
		consoletest.Settle(t, m, minesweeper.RightEvent(0, 0), minesweeper.LeftEvent(2, 2))
		for original.State() == minesweeper.Playing {
			row, col := random.IntN(4), random.IntN(5)
			if minesweeper.IsNumber(original.Cell(row, col)) || random.IntN(8) == 0 {
				consoletest.Settle(t, m, minesweeper.LeftEvent(row, col))
			} else {
				consoletest.Settle(t, m, minesweeper.RightEvent(row, col))
			}
		}
		timeline, _ := played(t, live.Recording())
		var file strings.Builder
		if err := exportGame(timeline, &file); err != nil {
			t.Fatal(err)
		}
		_, copied := imported(t, file.String())
		results[string(copied.State())]++
		for i, cell := range original.Cells() {
			if copied.State() != original.State() || minesweeper.IsOpen(cell) != minesweeper.IsOpen(copied.Cells()[i]) {
				t.Fatalf("seed %d: %v came back as %v from\n%s", seed, original.Cells(), copied.Cells(), &file)
			}
		}
	}
	if results[core.Won] < 5 || results[core.Lost] < 5 {
		t.Errorf("the games are too much alike: %v", results)
	}
}

func TestAFloodStopsAtAFlag(t *testing.T) {
	timeline, device := imported(t, "Player: A\x1b B\nWidth: 3\nHeight: 3\nMines: 1\nBoard:\n000\n000\n00*\n0 rc (8 8)\n0 rr (8 8)\n1 lc (24 8)\n1 lr (24 8)")
	if name := timeline.Recording().PlayerName(); device.Cell(0, 0) != minesweeper.Flag || name != "A B" {
		t.Errorf("%q has the board %v", name, device.Cells())
	}
}

func FuzzParse(f *testing.F) {
	f.Add(board + "Events:\n0.5 lc 1 1 (3 4)\n0.6 mt\n")
	f.Fuzz(func(t *testing.T, text string) {
		if v, err := parse(text); err == nil && (len(v.Layout) != v.Size.Cells() || v.Size.CheckFor(minesweeper.Classic) != nil) {
			t.Errorf("accepted the layout %q for %s", v.Layout, v.Size)
		}
	})
}

func TestAClickThatDidNothingIsExported(t *testing.T) {
	m := consoletest.Boot(t, catalogue, "minesweeper", 1, "minesweeper:board=expert", "dealer:mode=opening")
	live := replay.Record(m, replay.Person, true)
	consoletest.Settle(t, m, minesweeper.LeftEvent(2, 2), minesweeper.LeftEvent(2, 2))
	timeline, _ := played(t, live.Recording())
	var file strings.Builder
	if err := exportGame(timeline, &file); err != nil || strings.Count(file.String(), " lr 3 3 ") != 2 {
		t.Errorf("%v, in\n%s", err, &file)
	}
}
