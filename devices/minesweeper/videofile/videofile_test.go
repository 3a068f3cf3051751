package videofile

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/devices/minesweeper/internal/video"
	"minebus/mips"
)

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin, Plugin)

var readers = map[string]func(*decoder){"avf": readAVF, "rmv": readRMV, "mvf": readMVF, "evf": readEVF}

// The first three letters of a file's name are its format.
func decodeNamed(name string, content []byte) (*video.Video, error) {
	return decode(content, readers[name[:3]])
}

var paddedName = "Ada" + strings.Repeat(" ", 97)

var files = map[string][]byte{
	"avf":               avf(false, 127, avfCodes),
	"avf custom":        avf(true, 127, map[video.Kind]int{"lc": 3, "lr": 21, "rc": 9, "rr": 145, "mc": 33, "mr": 193}),
	"rmv 1":             rmv(1, 0, ""),
	"rmv 2":             rmv(2, 5, "\x00\x00"),
	"mvf 0.97":          mvf('5', 1),
	"mvf no banner":     mvf(0, 2),
	"mvf 2006":          mvf('6', 3),
	"mvf 2007":          mvf('7', 1),
	"mvf 0.96":          earlyMVF(paddedName + strings.Repeat("x", 22)),
	"mvf short trailer": earlyMVF(paddedName + "0123456789"),
	"mvf nameless":      earlyMVF("0123456789"),
	"evf 0":             evf(0, 0),
	"evf 1":             evf(1, 1),
	"evf 2":             evf(2, 3),
	"evf 3":             evf(3, 4),
	"evf 4":             evf(4, 10),
}

func TestEveryVersionGivesTheSameGame(t *testing.T) {
	modes := map[string]video.Mode{"rmv 2": 5, "mvf no banner": video.Density, "mvf 2006": video.KnownBoard, "evf 1": 1, "evf 2": 3, "evf 3": 4, "evf 4": 10}
	for name, content := range files {
		want := &video.Video{Size: classicSizes[0], Layout: layout(), Player: "Ada", Mode: modes[name]}
		if name == "mvf nameless" {
			want.Player = ""
		}
		for _, e := range game {
			want.Actions = append(want.Actions, video.Action{Seconds: float64(e.ms) / 1000, Kind: e.kind, Row: e.row, Col: e.col})
		}
		got, err := decodeNamed(name, content)
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func changed(content []byte, at int, to ...byte) []byte {
	content = slices.Clone(content)
	copy(content[at:], to)
	return content
}

func TestRefusalsNameTheCause(t *testing.T) {
	for want, content := range map[string][]byte{
		"avf: it is empty":                        nil,
		"avf: unknown level 7":                    changed(files["avf"], 5, 7),
		"avf: a mine is off the board":            changed(files["avf"], 6, 0),
		"avf: 10 mines, but its layout has 9":     changed(files["avf"], 6, 2),
		"avf: unknown setting 5":                  avf(false, 5, avfCodes),
		"avf: unknown event code 0":               avf(false, 127, nil),
		"avf: each side must be 2 to 128":         changed(files["avf custom"], 6, 200),
		"rmv: not an RMV file":                    files["avf"],
		"rmv: unknown version 3":                  rmv(3, 0, ""),
		`rmv: "cheat"`:                            rmv(1, 2, ""),
		"rmv: before the game is off the board":   rmv(2, 0, "\x00\x01\x08\x00"),
		"mvf: not an MVF file":                    []byte("some text"),
		`mvf: "Funny Mode"`:                       mvf('8', 1),
		"mvf: unknown version '9'":                mvf('9', 1),
		`mvf: "cheat"`:                            mvf('7', 4),
		"evf: unknown version 5":                  evf(5, 0),
		`evf: "recursive flags"`:                  evf(3, 12),
		`evf: "no rules"`:                         evf(4, 65535),
		"evf: unknown mode 17":                    evf(3, 17),
		"evf: its board is 8 by 0":                changed(files["evf 3"], 3, 0),
		"evf: its cell size is 0":                 changed(files["evf 3"], 7, 0),
		"evf: unknown event code 13":              evfEvents(0, 0, 13),
		"evf: before the game is off the board":   evfEvents(8, 8, evfPreFlag),
		"evf: limit of 100000 presses":            evfEvents(0, 0, slices.Repeat([]int{4}, maxActions+1)...),
		"evf: longer than the limit of 1000000 s": append(evfHeader(4, 0), strings.Repeat("\xff", 3*16000)+"\x02\x00\x00\x00\x00\x00\x00"...),
	} {
		if _, err := decodeNamed(want, content); err == nil || !strings.Contains(err.Error(), want[5:]) {
			t.Errorf("want %s, got %v", want, err)
		}
	}
}

func TestAFileThatEndsBeforeItsEventsIsDamaged(t *testing.T) {
	for _, name := range []string{"avf", "rmv 1", "rmv 2", "mvf 0.97", "mvf 2007", "evf 0", "evf 4"} {
		content, _, _ := bytes.Cut(files[name], []byte("cs="))
		for length := 4; length < len(content); length++ {
			if _, err := decodeNamed(name, content[:length]); err == nil || !strings.Contains(err.Error(), "cut short") {
				t.Errorf("%s, %d bytes: %v", name, length, err)
			}
		}
	}
}

func TestMarksAndPreFlags(t *testing.T) {
	if v, err := decode(avf(false, 17, avfCodes), readAVF); err != nil || !v.QuestionMarks {
		t.Errorf("question marks are not on: %v", err)
	}
	for name, content := range map[string][]byte{"rmv": rmv(1, 0, "\x00\x01\x02\x01"), "evf": evfEvents(1, 2, evfPreFlag, evfPreFlag)} {
		if v, err := decodeNamed(name, content); err != nil || !slices.Equal(v.PreFlags, []video.Cell{{Row: 1, Col: 2}}) {
			t.Errorf("%s: %v, %v", name, v, err)
		}
	}
}

func TestEVFCodesThatDependOnTheButtons(t *testing.T) {
	v, err := decode(evfEvents(0, 0, 9, 10, 9, 11, 9, 12, 12), readEVF)
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, a := range v.Actions {
		got += string(a.Kind) + " "
	}
	if want := "lc rc lr lc rr rc mc mr "; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestBitOrder(t *testing.T) {
	if got := bitOrder(1, 6)[:6]; !slices.Equal(got, []int{4, 22, 29, 31, 9, 10}) {
		t.Errorf("key 1 gives %v", got)
	}
}

func TestNames(t *testing.T) {
	for raw, want := range map[string]string{"Zoë ": "Zoë", "Zo\xeb": "Zoë", "\xc9\xa8\xc0\xd7 A": "扫雷 A", "\xc9a\xe9\x80": "Éaé€"} {
		if got := decodeName([]byte(raw)); got != want {
			t.Errorf("%q is %q, want %q", raw, got, want)
		}
	}
}

func played(t *testing.T, name string, content []byte) *replay.Timeline {
	t.Helper()
	recording, err := format(name, readers[name]).Import(catalogue, content)
	if err != nil {
		t.Fatal(err)
	}
	timeline := replay.Play(consoletest.Start(t, catalogue, recording.Config), recording)
	if d := timeline.Verify(); d != nil {
		t.Fatal(d)
	}
	return timeline
}

func TestAnExportReadsBack(t *testing.T) {
	var exported bytes.Buffer
	if err := exportEVF(played(t, "avf", files["avf"]), &exported); err != nil {
		t.Fatal(err)
	}
	const header = "\x03\x80\x00\x08\x08\x00\x0a\x10\x00\x00\x00\x04\x00\x09\xc4minebus\x00Ada\x00"
	if !strings.HasPrefix(exported.String(), header) {
		t.Errorf("the file begins %q, want %q", exported.Bytes()[:len(header)], header)
	}
	timeline := played(t, "evf", exported.Bytes())
	got, _ := timeline.Machine().Summary(true)
	if got.Result != "won" || milliseconds(got.Seconds) != 2500 || got.Measures["bbbv"] != 4 || timeline.Recording().Name != "Ada" {
		t.Errorf("it reads back as %+v by %q", got, timeline.Recording().Name)
	}
}

func exportedMode(t *testing.T, timeline *replay.Timeline) video.Mode {
	t.Helper()
	var exported bytes.Buffer
	if err := exportEVF(timeline, &exported); err != nil {
		t.Fatal(err)
	}
	v, err := decode(exported.Bytes(), readEVF)
	if err != nil {
		t.Fatal(err)
	}
	return v.Mode
}

func TestAConversionKeepsTheMode(t *testing.T) {
	for name, want := range map[string]video.Mode{"avf": video.Standard, "rmv 2": video.NoGuess, "mvf 2006": video.KnownBoard, "evf 4": video.Lucky} {
		if got := exportedMode(t, played(t, name[:3], files[name])); got != want {
			t.Errorf("%s: mode %d, want %d", name, got, want)
		}
	}
}

func TestAnExportSaysHowTheGameCameAbout(t *testing.T) {
	events := map[string]core.Event{
		"open": minesweeper.LeftEvent(4, 4), "flag": minesweeper.RightEvent(0, 0), "reset": minesweeper.ResetEvent(),
		"retry": minesweeper.RetryEvent(), "load": core.NewEvent(minesweeper.Name, "load", "*....", ".....", ".....", "...*.", "....."),
	}
	for _, c := range []struct {
		mode, steps string
		want        video.Mode
	}{
		{"classic", "open", video.Standard},
		{"opening", "open", video.Windows7},
		{"noguess", "open", video.NoGuess},
		{"noguess", "seeded open", video.KnownBoard},
		{"noguess", "open retry open", video.KnownBoard},
		{"noguess", "open retry open reset open", video.NoGuess},
		{"classic", "load open", video.KnownBoard},
		{"classic", "open inherited", video.KnownBoard},
		{"classic", "open flag undo", video.KnownBoard},
		{"classic", "open undo open", video.KnownBoard},
		{"classic", "open flag undo reset open", video.Standard},
		{"classic", "open reset open undo undo reset open", video.KnownBoard},
	} {
		m := consoletest.Boot(t, catalogue, "minesweeper", 1, "minesweeper:board=intermediate", "dealer:mode="+c.mode)
		live := replay.Record(m, replay.Person, false)
		for step := range strings.FieldsSeq(c.steps) {
			switch step {
			case "seeded":
				live.Recording().Seeded = true
			case "inherited":
				live.Recording().Inherited = 1
			case "undo":
				live.Undo()
			default:
				consoletest.Settle(t, m, events[step])
			}
		}
		recording := live.Recording()
		if got := exportedMode(t, replay.Play(consoletest.Start(t, catalogue, recording.Config), recording)); got != c.want {
			t.Errorf("%s, %s: mode %d, want %d", c.mode, c.steps, got, c.want)
		}
	}
}

// checkAny holds for any bytes: each reader refuses them, or gives a game that can be played.
func checkAny(t *testing.T, content []byte) {
	for name, read := range readers {
		v, err := decode(content, read)
		if err != nil {
			continue
		}
		inOrder := slices.IsSortedFunc(v.Actions, func(a, b video.Action) int { return milliseconds(a.Seconds - b.Seconds) })
		if !inOrder || v.Size.CheckFor(minesweeper.Classic) != nil || len(v.Layout) != v.Size.Cells() || strings.Count(v.Layout, "*") != v.Size.Mines {
			t.Fatalf("as %s, %q gives %+v", name, content, v)
		}
	}
}

func TestMutatedFiles(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range slices.Sorted(maps.Keys(files)) {
		for range 300 {
			content := slices.Clone(files[name])
			for range 1 + random.IntN(3) {
				content[random.IntN(len(content))] = byte(random.Uint32())
			}
			checkAny(t, content)
			checkAny(t, content[:random.IntN(len(content))])
		}
	}
}

func FuzzReaders(f *testing.F) {
	for _, content := range files {
		f.Add(content)
	}
	f.Fuzz(checkAny)
}
