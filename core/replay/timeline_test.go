package replay_test

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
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

var catalogue = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)

// A sample is a state that was seen while recording.
type sample struct {
	replay.Position
	digest core.Digest
}

func randomEvent(random *rand.Rand, m *core.Machine) core.Event {
	row, col := random.IntN(8), random.IntN(8)
	switch roll := random.IntN(20); {
	case m.Blocked():
		return consoletest.Type("\xff\n")
	case roll < 2:
		return minesweeper.ResetEvent()
	case roll < 3:
		return minesweeper.ResizeEvent(minesweeper.Size{Rows: 8 + row, Cols: 8 + col, Mines: 9})
	case roll < 9:
		return minesweeper.RightEvent(row, col)
	}
	return minesweeper.LeftEvent(row, col)
}

// playAtRandom records a session with pauses, bursts, undos, restores and reboots.
func playAtRandom(t testing.TB, program string, seed uint64, steps int) (file string, samples []sample) {
	random, m := rand.New(rand.NewPCG(seed, 0)), consoletest.Boot(t, catalogue, program, int64(seed))
	timeline, out := replay.Record(m, replay.Person, true), &bytes.Buffer{}
	timeline.WriteAll(out)
	saves := []replay.Saved{timeline.Save()}
	for range steps {
		switch roll := random.IntN(100); {
		case roll < 5:
			timeline.Undo()
		case roll < 7:
			saves = append(saves, timeline.Save())
		case roll < 9:
			timeline.Restore(saves[random.IntN(len(saves))])
		case roll < 10:
			_ = timeline.Apply(core.RebootEvent(int64(roll), 5))
		case roll < 12:
			_ = timeline.Apply(core.WriteEvent(0x10020000, 4, random.Uint32()))
		default:
			_ = timeline.Send(randomEvent(random, m)) // a refusal is part of play
		}
		timeline.Run(core.ToClock(m.Clock() + random.Uint64N(1<<random.IntN(24))))
		if steps < 1000 {
			samples = append(samples, sample{timeline.Position(), m.Digest()})
		}
	}
	timeline.Close()
	return out.String(), samples
}

func open(t testing.TB, file string) *replay.Timeline {
	t.Helper()
	recording, err := replay.Parse(file)
	if err != nil {
		t.Fatal(err)
	}
	return replay.Play(consoletest.Start(t, catalogue, recording.Config), recording)
}

func TestPlaybackAndSeekingRepeatEveryState(t *testing.T) {
	for _, program := range []string{"minesweeper", "minesweeper_game", "minesweeper_init"} {
		for seed := range uint64(2) {
			file, samples := playAtRandom(t, program, seed, 200)
			timeline := open(t, file)
			if d := timeline.Verify(); d != nil {
				t.Fatalf("%s, seed %d: %v", program, seed, d)
			}
			if seed%2 == 0 {
				timeline = open(t, file) // with no snapshots yet
			}
			for _, i := range rand.New(rand.NewPCG(seed, 1)).Perm(len(samples)) {
				for !timeline.Seek(samples[i].Position, 20_000) {
					continue
				}
				if parts := timeline.Machine().Digest().Differences(samples[i].digest); parts != nil || timeline.Divergence() != nil {
					t.Fatalf("%s, seed %d: seeking to %v differs in %v: %v", program, seed, samples[i].Position, parts, timeline.Divergence())
				}
			}
		}
	}
}

func TestScoutingLeavesTheMachineAndMakesSeeksShort(t *testing.T) {
	file, _ := playAtRandom(t, "minesweeper", 2, 600)
	timeline := open(t, file)
	m, end := timeline.Machine(), timeline.Recording().End()
	for done := false; !done; {
		timeline.Run(core.ToClock(m.Clock() + 5000))
		position, digest := timeline.Position(), m.Digest()
		if done = timeline.Scout(100_000); timeline.Position() != position || m.Digest().Differences(digest) != nil {
			t.Fatalf("scouting has moved the machine from %v to %v", position, timeline.Position())
		}
	}
	if !timeline.Seek(end, 1_500_000) || timeline.Divergence() != nil {
		t.Errorf("a short seek came to %v of %v: %v", timeline.Position(), end, timeline.Divergence())
	}
}

func TestAnyPrefixPlays(t *testing.T) {
	file, _ := playAtRandom(t, "minesweeper_game", 1, 40)
	random, header := rand.New(rand.NewPCG(1, 1)), strings.Index(file, "\n")
	for range 40 {
		prefix := file[:header+random.IntN(len(file)-header)]
		timeline := open(t, prefix)
		if d := timeline.Verify(); d != nil {
			t.Fatal(d)
		}
		if got, whole := len(timeline.Recording().Entries), strings.Count(prefix, `{"n":`)-1; got < whole {
			t.Errorf("%d entries were read of %d", got, whole)
		}
	}
}

func TestTamperingIsFound(t *testing.T) {
	file, _ := playAtRandom(t, "minesweeper", 3, 30)
	lines := strings.SplitAfter(withoutMarks(file), "\n")
	for place := 1; place < len(lines)-2; place++ {
		swapped, changed := slices.Clone(lines), slices.Clone(lines)
		swapped[place], swapped[place+1] = swapped[place+1], swapped[place]
		changed[place] = strings.NewReplacer(`"left"`, `"right"`, `"right"`, `"left"`).Replace(lines[place])
		if changed[place] == lines[place] {
			changed[place] = strings.Replace(lines[place], `"count":`, `"count":1`, 1)
		}
		for how, tampered := range map[string][]string{"dropped": slices.Delete(slices.Clone(lines), place, place+1), "swapped": swapped, "changed": changed} {
			if d := open(t, strings.Join(tampered, "")).Verify(); d == nil || d.Place != place {
				t.Errorf("entry %d was %s, and verifying says: %v", place, how, d)
			}
		}
	}
}

func TestPlaybackTouchesNoFiles(t *testing.T) {
	const program = `.data
	name: .asciiz "in.txt"
	.text
	la $a0, name
	li $v0, 13
	syscall
	move $s0, $v0
	more: move $a0, $s0
	move $a1, $gp
	li $a2, 2
	li $v0, 14
	syscall
	move $a2, $v0
	li $a0, 1
	li $v0, 15
	syscall
	bgtz $a2, more
	`
	config := consoletest.Config(t, catalogue, program, 1)
	config.Files = t.TempDir()
	if err := os.WriteFile(filepath.Join(config.Files, "in.txt"), []byte("from outside"), 0o600); err != nil {
		t.Fatal(err)
	}
	live, out := replay.Record(consoletest.Start(t, catalogue, config), replay.Person, true), &bytes.Buffer{}
	live.WriteAll(out)
	live.Run(core.Unlimited())
	live.Close()
	played := open(t, out.String())
	if d := played.Verify(); d != nil || consoletest.Output(played.Machine()) != "from outside" {
		t.Errorf("printed %q; %v", consoletest.Output(played.Machine()), d)
	}
	played.Seek(played.AtCount(played.Position(), 25), core.Never)
	if d := played.Verify(); d != nil || consoletest.Output(played.Machine()) != "from outside" {
		t.Errorf("after a seek, printed %q; %v", consoletest.Output(played.Machine()), d)
	}
}

type fullDisk struct {
	bytes.Buffer
	room int
}

func (d *fullDisk) Write(line []byte) (int, error) {
	n, _ := d.Buffer.Write(line[:min(len(line), d.room-d.Len())])
	if n < len(line) {
		return n, errors.New("no space left")
	}
	return n, nil
}

func TestAFullDiskLeavesAPrefix(t *testing.T) {
	m := consoletest.Boot(t, catalogue, "minesweeper", 1)
	timeline, disk := replay.Record(m, replay.Person, true), &fullDisk{room: 1 << 20}
	timeline.WriteAll(disk)
	disk.room = disk.Len() + 700
	for col := range 8 {
		consoletest.Settle(t, m, minesweeper.RightEvent(0, col))
	}
	played := open(t, disk.String())
	if events := played.Recording().Events(); timeline.WriteError() == nil || played.Verify() != nil || events < 2 || events > 7 {
		t.Errorf("%d events were kept, with the error %v", events, timeline.WriteError())
	}
}

func FuzzParse(f *testing.F) {
	m := consoletest.Boot(f, catalogue, "wait: beqz $t9, wait\nli $t9, 0\nj wait", 1)
	timeline, out := replay.Record(m, replay.Person, true), &bytes.Buffer{}
	timeline.WriteAll(out)
	consoletest.Settle(f, m, minesweeper.LeftEvent(1, 2), minesweeper.ResetEvent())
	timeline.Undo()
	timeline.Close()
	f.Add(out.String())
	f.Fuzz(func(t *testing.T, file string) {
		recording, err := replay.Parse(file)
		if err != nil {
			return
		}
		m, err := catalogue.NewMachine(recording.Config)
		if err != nil {
			return
		}
		played := replay.Play(m, recording)
		if played.Seek(recording.End(), 100_000) && played.Position().Entry != len(recording.Entries) {
			t.Errorf("seeking the end came to %v", played.Position())
		}
	})
}

func BenchmarkVerify(b *testing.B) {
	for _, events := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(events), func(b *testing.B) {
			file, _ := playAtRandom(b, "minesweeper", 1, events)
			for b.Loop() {
				if d := open(b, file).Verify(); d != nil {
					b.Fatal(d)
				}
			}
		})
	}
}

func BenchmarkSeek(b *testing.B) {
	file, _ := playAtRandom(b, "minesweeper", 1, 10_000)
	timeline, random := open(b, file), rand.New(rand.NewPCG(1, 1))
	if d := timeline.Verify(); d != nil {
		b.Fatal(d)
	}
	entries := timeline.Recording().Entries
	for b.Loop() {
		i := random.IntN(len(entries))
		timeline.Seek(replay.Position{Entry: i, Moment: entries[i].Moment}, core.Never)
	}
}

// BenchmarkScout times what the viewer does in its spare time after it opens.
func BenchmarkScout(b *testing.B) {
	m := consoletest.Boot(b, catalogue, "minesweeper", 1)
	live, out, random := replay.Record(m, replay.Person, true), &bytes.Buffer{}, rand.New(rand.NewPCG(1, 1))
	live.WriteAll(out)
	for range 10_000 {
		consoletest.Settle(b, m, randomEvent(random, m))
		m.Run(core.ToClock(m.Clock() + core.DefaultRate/2))
	}
	recording := open(b, out.String()).Recording()
	for b.Loop() {
		for timeline := replay.Play(consoletest.Start(b, catalogue, recording.Config), recording); !timeline.Scout(400_000); {
			continue
		}
	}
}
