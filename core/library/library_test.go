package library_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/adrg/xdg"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/consoletest"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

// recordGames returns a recording of so many games of 20 clicks.
func recordGames(b testing.TB, c *cli.Catalogue, games int) []byte {
	m, out := consoletest.Boot(b, c, "minesweeper", 1), &bytes.Buffer{}
	timeline := replay.Record(m, replay.Person, true)
	timeline.WriteAll(out)
	for i := range games * 21 {
		event := minesweeper.LeftEvent(i%21/8, i%21%8)
		if i%21 == 0 {
			event = minesweeper.ResetEvent()
		}
		_ = timeline.Send(event)
		timeline.Run(core.ToClock(m.Clock() + core.DefaultRate))
	}
	timeline.Close()
	return out.Bytes()
}

func BenchmarkListGames(b *testing.B) {
	b.Cleanup(xdg.Reload)
	b.Setenv("XDG_STATE_HOME", b.TempDir())
	xdg.Reload()
	c, state := cli.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin), filepath.Join(xdg.StateHome, "minebus")
	recordings := [][]byte{recordGames(b, c, 1), recordGames(b, c, 3)}
	for i := range 3000 {
		if _, err := library.SaveRecording(filepath.Join(state, "recordings"), fmt.Sprint(i), recordings[i%2]); err != nil {
			b.Fatal(err)
		}
	}
	for _, index := range []string{"cold", "warm"} {
		b.Run(index, func(b *testing.B) {
			for b.Loop() {
				if index == "cold" {
					_ = os.Remove(filepath.Join(state, "recordings.index"))
				}
				if games := len(slices.Concat(slices.Collect(library.New(c.NewMachine).Games())...)); games != 6000 {
					b.Fatalf("found %d games", games)
				}
			}
		})
	}
}

func TestGamesBeforeATakeOverAreListedOnce(t *testing.T) {
	t.Cleanup(xdg.Reload)
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	xdg.Reload()
	c := cli.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	recording, err := replay.Parse(string(recordGames(t, c, 3)))
	if err != nil {
		t.Fatal(err)
	}
	timeline, copied := replay.Play(consoletest.Start(t, c, recording.Config), recording), &bytes.Buffer{}
	timeline.Seek(timeline.Games()[2].End, core.Never)
	session.New(timeline, session.Options{}).Viewer().TakeOver()
	timeline.WriteAll(copied)
	timeline.Close()
	if _, err := library.SaveRecording(filepath.Join(xdg.StateHome, "minebus", "recordings"), "copy", copied.Bytes()); err != nil {
		t.Fatal(err)
	}
	if games := slices.Concat(slices.Collect(library.New(c.NewMachine).Games())...); len(games) != 1 || games[0].Number != 3 {
		t.Errorf("listed %+v", games)
	}
}
