package luacpu_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/devices/console"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/luacpu"
)

var catalogue = load.NewCatalogue(scripts.Plugin, console.Plugin, screen.Plugin, pad.Plugin)

// boot powers on a game whose other files are given as names and contents.
func boot(t testing.TB, main string, files ...string) *core.Machine {
	t.Helper()
	folder := t.TempDir()
	for file := range slices.Chunk(append(files, "main.lua", main), 2) {
		if err := os.WriteFile(filepath.Join(folder, file[0]), []byte(file[1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return bootProgram(t, folder)
}

func bootProgram(t testing.TB, program string) *core.Machine {
	t.Helper()
	loaded, err := catalogue.Load(load.Options{Programs: []string{program}, Seed: new(int64(1))})
	if err != nil {
		t.Fatal(err)
	}
	return consoletest.Start(t, catalogue, loaded.Config)
}

func runFrames(t testing.TB, timeline *replay.Timeline, frames int) {
	t.Helper()
	m := timeline.Machine()
	for end := m.Count() + uint64(frames); m.Count() < end; {
		if timeline.Run(core.ToCount(end)) == core.Halted {
			t.Fatal(m.Halted().Err)
		}
	}
}

func send(t testing.TB, timeline *replay.Timeline, event core.Event) {
	t.Helper()
	if err := timeline.Send(event); err != nil {
		t.Fatal(err)
	}
}

func TestFramesDoNotDrift(t *testing.T) {
	m := boot(t, "function update() end")
	m.Run(core.ToClock(m.Ticks(10 * time.Minute)))
	if want := uint64(600 * luacpu.FramesPerSecond); m.Count() != want {
		t.Errorf("ten minutes had %d frames, want %d", m.Count(), want)
	}
}

func TestNotesAreHeard(t *testing.T) {
	m := boot(t, "function update() machine:play_note(60.5, 0.25, 5) end")
	var heard []core.Note
	m.OnNote(func(note core.Note) { heard = append(heard, note) })
	m.Run(core.ToCount(1))
	if want := []core.Note{{Pitch: 60, Instrument: 5, Volume: 100, Length: time.Second / 4}}; !slices.Equal(heard, want) {
		t.Errorf("heard %v, want %v", heard, want)
	}
}

func TestObserveAndInspectChangeNothing(t *testing.T) {
	m := boot(t, `n = 10
		function update() n = n + 1 end
		function observe() n = n + 100; print("seen"); screen:clear("red"); return n end`)
	cpu := m.Processor().(*luacpu.Device)
	for frames := range uint64(3) {
		m.Run(core.ToCount(frames))
		before := m.Digest()
		cpu.Inspect(func(s *lua51.State) { s.L.SetGlobal("n", lua.LNumber(0)) })
		if seen, err := cpu.Observe(); err != nil || seen != lua.LNumber(110+frames) {
			t.Errorf("after %d frames it observed %v, %v", frames, seen, err)
		}
		if parts := before.Differences(m.Digest()); parts != nil {
			t.Errorf("after %d frames it changed %v", frames, parts)
		}
	}
}

func TestSnapshotsReportTheHeap(t *testing.T) {
	m := boot(t, "t = {} for i = 1, 100000 do t[i] = i end function update() end")
	m.Run(core.ToCount(1))
	if size := m.Snapshot().Size(); size < 800_000 {
		t.Errorf("100,000 numbers take %d bytes", size)
	}
}

func TestOnePowerOnIsOneGame(t *testing.T) {
	timeline := replay.Record(boot(t, `local score = 0
		function update() if pad:pressed("a") then score = score + 1 end end
		function result() return { over = score >= 2, score = score } end`), replay.Person, false)
	// The second boot has no move, so it is no game. The third has a move after its end.
	for seed, presses := range []int{2, 0, 3, 1} {
		send(t, timeline, core.RebootEvent(int64(seed), 0))
		timeline.Run(core.ToClock(0))
		for runFrames(t, timeline, 5); presses > 0; presses-- {
			send(t, timeline, core.NewEvent(pad.Name, pad.PressVerb, "a"))
			runFrames(t, timeline, 5)
		}
	}
	var got []string
	for _, game := range timeline.Games() {
		got = append(got, game.Result+" "+lua.LNumber(*game.Score).String())
	}
	if want := "lost 2, lost 2, playing 1"; strings.Join(got, ", ") != want {
		t.Errorf("the games are %q, want %s", got, want)
	}
}

func TestAClickBeginsAGame(t *testing.T) {
	timeline := replay.Record(boot(t, `function update() pad:mouse() end
		function result() return { over = false, score = 0 } end`), replay.Person, false)
	for buttons := range 2 {
		send(t, timeline, core.NewEvent(pad.Name, pad.MouseVerb, 3, 4, buttons))
		runFrames(t, timeline, 5)
		if games := timeline.Games(); len(games) != buttons {
			t.Errorf("with %d buttons down there are %d games", buttons, len(games))
		}
	}
}

func TestImagesFromRowsCountAsHeap(t *testing.T) {
	const rows = `local rows, kept = {}, {} for i = 1, 512 do rows[i] = ("."):rep(512) end ` // 1 MiB as an image
	for update, lastFrame := range map[string]uint64{
		"kept[#kept + 1] = image(rows, {})":                   65,
		"while true do kept[#kept + 1] = image(rows, {}) end": 1,
		"kept[1] = image(rows, {})":                           0,
	} {
		m := boot(t, rows+"function update() "+update+" end")
		m.Run(core.ToCount(80))
		switch halt := m.Halted(); {
		case halt == nil && lastFrame == 0:
		case halt == nil || m.Count() != lastFrame || !strings.Contains(halt.Err.Error(), "images are past the memory limit of 64 MiB"):
			t.Errorf("%s: frame %d ended with %v", update, m.Count(), halt)
		}
	}
}

func TestInputIsRepeatedOnTimeAfterManyHeavyFrames(t *testing.T) {
	m := boot(t, "function update() for i = 1, 100000 do end end")
	entry := replay.Entry{Moment: replay.Moment{Count: 120, Clock: m.Ticks(2 * time.Second)}, Event: core.NewEvent(pad.Name, pad.PressVerb, "a")}
	if err := replay.Record(m, replay.Person, true).Catch(&entry, core.Never); err != nil || m.Count() != entry.Count {
		t.Errorf("it stopped at frame %d with the error %v", m.Count(), err)
	}
}

func TestRetraceLeadsToThePresent(t *testing.T) {
	const game = `function update() print(math.random(99), pad:held("a")) end`
	first, second := replay.Record(boot(t, game), replay.Person, true), replay.Record(boot(t, game), replay.Person, true)
	for _, event := range []core.Event{core.NewEvent(pad.Name, pad.HoldVerb, "a"), core.RebootEvent(7, 0), core.NewEvent(pad.Name, pad.PressVerb, "a")} {
		if err := first.Apply(event); err != nil {
			t.Fatal(err)
		}
		runFrames(t, first, 9)
	}
	for _, e := range first.Retrace() {
		err := second.Catch(&e, core.Never)
		if err == nil && e.Kind == replay.Delivery {
			err = second.Apply(e.Event)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if parts := first.Machine().Digest().Differences(second.Machine().Digest()); parts != nil {
		t.Errorf("these differ: %v", parts)
	}
}
