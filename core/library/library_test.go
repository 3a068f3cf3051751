package library_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

// recordGames returns a recording of so many games of 20 clicks.
func recordGames(b testing.TB, c *load.Catalogue, games int) []byte {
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
	library.UseEmptyState(b)
	c, state := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin), library.StateFolder()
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
				if games := len(library.New(c.NewMachine).AllGames()); games != 6000 {
					b.Fatalf("found %d games", games)
				}
			}
		})
	}
}

func TestGamesBeforeATakeOverAreListedOnce(t *testing.T) {
	library.UseEmptyState(t)
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	recording, err := replay.Parse(string(recordGames(t, c, 3)))
	if err != nil {
		t.Fatal(err)
	}
	timeline, copied := replay.Play(consoletest.Start(t, c, recording.Config), recording), &bytes.Buffer{}
	timeline.Seek(timeline.Games()[2].End, core.Never)
	session.New(timeline, session.Options{}).Viewer().TakeOver()
	timeline.WriteAll(copied)
	timeline.Close()
	if _, err := library.SaveRecording(library.RecordingsFolder(), "copy", copied.Bytes()); err != nil {
		t.Fatal(err)
	}
	if games := library.New(c.NewMachine).AllGames(); len(games) != 0 {
		t.Errorf("listed %+v", games)
	}
}

// A folder that was copied has its files' times in any order.
func TestListsGoByTheDatesOfGames(t *testing.T) {
	library.UseEmptyState(t)
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	const days = 20 // more than the first batch
	recording, created := recordGames(t, c, 1), regexp.MustCompile(`"created":"[^"]*"`)
	for day := 1; day <= days; day++ {
		dated := created.ReplaceAll(recording, fmt.Appendf(nil, `"created":"2020-01-%02dT12:00:00Z"`, day))
		path, err := library.SaveRecording(library.RecordingsFolder(), fmt.Sprint(day), dated)
		if err == nil {
			err = os.Chtimes(path, time.Time{}, time.Date(2021, 1, 1, 0, 0, days-day, 0, time.UTC))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	stored := library.New(c.NewMachine)
	rows, total := stored.Recordings(2)
	if total != days || len(rows) != 2 || rows[0].When.Day() != days || rows[1].When.Day() != days-1 {
		t.Errorf("the newest of %d recordings are %+v", total, rows)
	}
	games := stored.AllGames()
	if len(games) != days || !slices.IsSortedFunc(games, func(a, b library.Game) int { return b.When.Compare(a.When) }) {
		t.Errorf("the games are %+v", games)
	}
}

func TestGamesBeforeDamageAreListed(t *testing.T) {
	library.UseEmptyState(t)
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	if _, err := library.SaveRecording(library.RecordingsFolder(), "damaged", append(recordGames(t, c, 2), "{oops\n"...)); err != nil {
		t.Fatal(err)
	}
	games := library.New(c.NewMachine).AllGames()
	if len(games) != 2 || !strings.Contains(games[0].Problem, "is damaged") || games[0].NotCounted != "seeded" {
		t.Errorf("listed %+v", games)
	}
}

func TestRunsWithoutAMoveAreLeftOut(t *testing.T) {
	library.UseEmptyState(t)
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	if _, err := library.SaveRecording(library.RecordingsFolder(), "idle", recordGames(t, c, 0)); err != nil {
		t.Fatal(err)
	}
	if games := library.New(c.NewMachine).AllGames(); len(games) != 0 {
		t.Errorf("listed %+v", games)
	}
}

func TestTheHistoryGivesOldRecordingsTheirScores(t *testing.T) {
	library.UseEmptyState(t)
	c := load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)
	unmarked := bytes.Replace(recordGames(t, c, 0), []byte(`"version":4`), []byte(`"version":3`), 1)
	path, err := library.SaveRecording(library.RecordingsFolder(), "old", unmarked)
	if err == nil {
		err = library.History().Keep(games.Record{Recording: path, NotCounted: games.Undone, Summary: core.Summary{Result: core.Lost, Score: new(7.0)}})
	}
	if err != nil {
		t.Fatal(err)
	}
	if got := library.New(c.NewMachine).AllGames(); len(got) != 1 || got[0].Score == nil || *got[0].Score != 7 || got[0].NotCounted != games.Undone {
		t.Errorf("listed %+v", got)
	}
}
