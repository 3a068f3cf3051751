package session_test

import (
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/debug"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/devices/console"
	"minebus/devices/minesweeper"
	"minebus/mips"
)

var debugged = load.NewCatalogue(mips.Plugin, console.Plugin, minesweeper.Plugin)

// A stopped is a stopped session and its debugger.
type stopped struct {
	*debug.Debugger
	t       testing.TB
	session *session.Session
	machine *core.Machine
}

func stop(t testing.TB, timeline *replay.Timeline) stopped {
	s := session.New(timeline, session.Options{})
	if err := s.Break(); err != nil {
		t.Fatal(err)
	}
	return stopped{s.Debugging(), t, s, timeline.Machine()}
}

func (s stopped) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

// forwards runs to the goal that has been set.
func (s stopped) forwards() {
	s.session.Go(true)
	for now, turns := time.Now(), 0; !s.session.Paused() && turns < 1000; now, turns = now.Add(time.Second), turns+1 {
		s.session.Advance(now)
	}
	s.must(s.session.Break())
}

func (s stopped) finishSearch() {
	for s.Searching() {
		s.Search(3000)
	}
}

func (s stopped) isAt(line string, register string, value uint32) {
	s.t.Helper()
	origin, _ := s.machine.Program().OriginOf(s.machine.Processor().PC())
	got := strings.TrimSpace(s.machine.Program().LineText(origin.Position))
	if held := consoletest.Register(s.t, s.machine, register); got != line || held != value {
		s.t.Fatalf("at %q with %s = %d, want %q and %d; the reason is %q", got, register, held, line, value, s.Reason())
	}
}

func TestAnyMixOfStepsEqualsAStraightRun(t *testing.T) {
	for seed := range uint64(4) {
		random := rand.New(rand.NewPCG(seed, 0))
		m := consoletest.Boot(t, debugged, "minesweeper_game", int64(seed))
		live := replay.Record(m, replay.Person, true)
		for range 12 {
			event := []core.Event{minesweeper.LeftEvent(random.IntN(8), 3), minesweeper.RightEvent(2, random.IntN(8)), minesweeper.ResetEvent()}[random.IntN(3)]
			if consoletest.Settle(t, m); m.Blocked() {
				event = consoletest.Type("\n")
			}
			live.Run(core.ToClock(m.Clock() + random.Uint64N(9000)))
			consoletest.Settle(t, m, event)
		}
		end := live.Recording().End().Count
		s := stop(t, live)
		s.must(s.ToggleWatchpoint(debug.Target{Range: core.Range{Base: minesweeper.Base + 19, Size: 1}}))
		for range 150 {
			switch roll := random.IntN(12); {
			case roll < 4 || m.Count()+1 >= end:
				s.Back()
			case roll < 8:
				s.Step()
				s.forwards()
			case roll == 8:
				s.BackToInput()
			case roll == 9:
				s.ContinueBack()
				s.finishSearch()
			default:
				live.Seek(live.AtCount(live.Recording().End(), random.Uint64N(end)), core.Never)
			}
			straight := replay.Play(consoletest.Start(t, debugged, live.Recording().Config), live.Recording())
			for straight.Machine().Count() < m.Count() {
				straight.Run(core.ToCount(m.Count()))
			}
			straight.PlayDue()
			if parts := m.Digest().Differences(straight.Machine().Digest()); parts != nil || consoletest.Output(m) != consoletest.Output(straight.Machine()) {
				t.Fatalf("seed %d: at instruction %d, %v differ", seed, m.Count(), parts)
			}
		}
	}
}

const sums = `.data
total: .word 0
.macro twice (%register)
	addu %register, %register, %register
	nop
.end_macro
.text
main: li $s0, 3
again: move $a0, $s0
	jal sum
	sw $v0, total
	twice ($v0)
	subi $s0, $s0, 1
	bnez $s0, again
	li $s1, 100000
spin: subi $s1, $s1, 1
	bnez $s1, spin
end: j end
sum: move $v0, $a0
	beqz $a0, back
	subi $sp, $sp, 4
	sw $ra, ($sp)
	subi $a0, $a0, 1
	jal sum
	addi $a0, $a0, 1
	add $v0, $v0, $a0
	lw $ra, ($sp)
	addi $sp, $sp, 4
back: jr $ra`

func TestMovingAbout(t *testing.T) {
	s := stop(t, replay.Record(consoletest.Boot(t, debugged, sums, 1), replay.Person, true))
	total := debug.Target{Range: core.Range{Base: consoletest.Address(t, s.machine, "total"), Size: 4}}
	for range 3 {
		s.Next()
		s.forwards()
	}
	s.isAt("sw $v0, total", "v0", 6)
	if !s.Changed("v0") || s.Changed("s0") {
		t.Error("only what the last move has changed should be marked")
	}

	s.must(s.Break("test.asm:24"))
	s.Continue()
	s.forwards()
	s.isAt("jal sum", "a0", 1)
	s.must(s.ToggleBreakpoint(core.Position{Line: 24}))
	s.Next()
	s.forwards()
	s.isAt("addi $a0, $a0, 1", "v0", 1) // not in a deeper call
	s.must(s.Out())
	s.forwards()
	s.isAt("sw $v0, total", "v0", 3)

	s.must(s.RunTo(core.Position{Line: 18}))
	s.forwards()
	s.must(s.WhoWrote(total))
	s.finishSearch()
	s.isAt("sw $v0, total", "v0", 1)

	s.must(s.ToggleWatchpoint(debug.Target{Register: "s0"}))
	s.ContinueBack()
	s.finishSearch()
	s.isAt("subi $s0, $s0, 1", "s0", 2)
	s.Continue()
	s.forwards()
	s.isAt("bnez $s0, again", "s0", 1)

	s.must(s.Edit(debug.Target{Register: "s0"}, 4))
	s.must(s.Break("12")) // a use of a macro stops once, at its start
	s.Continue()
	s.forwards()
	s.isAt("addu %register, %register, %register", "v0", 10)
	s.Continue()
	s.forwards()
	s.isAt("bnez $s0, again", "s0", 3)

	count := s.machine.Count()
	s.must(s.WhoWrote(debug.Target{Range: core.Range{Base: total.Base + 4, Size: 4}}))
	if s.finishSearch(); s.machine.Count() != count || s.Reason() != "No instruction has written total+4 before this." {
		t.Errorf("at instruction %d of %d: %s", s.machine.Count(), count, s.Reason())
	}
}

// BenchmarkStepBack runs 100 million instructions that keep writing all over
// 2 MiB, and then steps back.
func BenchmarkStepBack(b *testing.B) {
	const scribbles = `more: addiu $t0, $t0, 68
		andi $t1, $t0, 0x1ffffc
		sw $t0, 0x10010000($t1)
		j more`
	timeline := replay.Record(consoletest.Boot(b, debugged, scribbles, 1), replay.Person, true)
	timeline.Run(core.ToCount(100_000_000))
	s, slowest := stop(b, timeline), time.Duration(0)
	for b.Loop() {
		began := time.Now()
		s.Back()
		slowest = max(slowest, time.Since(began))
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "heap-MiB")
	runtime.KeepAlive(timeline)
}

const readsAFile = `.data
name: .asciiz "in.txt"
buffer: .word 0
.text
	la $a0, name
	li $v0, 13
	syscall
	move $a0, $v0
	la $a1, buffer
	li $a2, 4
	li $v0, 14
	syscall # reads
	nop
	li $v0, 10
	syscall`

func recordFileRead(t *testing.T) *replay.Timeline {
	config := consoletest.Config(t, debugged, readsAFile, 1)
	config.Files = t.TempDir()
	if err := os.WriteFile(filepath.Join(config.Files, "in.txt"), []byte("text"), 0o600); err != nil {
		t.Fatal(err)
	}
	timeline := replay.Record(consoletest.Start(t, debugged, config), replay.Person, true)
	timeline.WriteAll(io.Discard)
	timeline.Run(core.Unlimited())
	timeline.Close()
	return timeline
}

func TestWhoWroteStopsBeforeAFileRead(t *testing.T) {
	s := stop(t, recordFileRead(t))
	s.must(s.WhoWrote(debug.Target{Range: core.Range{Base: consoletest.Address(t, s.machine, "buffer"), Size: 4}}))
	s.finishSearch()
	s.isAt("syscall # reads", "v0", 14)
}

func TestSeekingNextToAFileReadDoesNotDiverge(t *testing.T) {
	recording := recordFileRead(t).Recording()
	timeline := replay.Play(consoletest.Start(t, debugged, recording.Config), recording)
	s := session.New(timeline, session.Options{})
	for tenths := range 10 {
		s.Viewer().Seek(float64(tenths) / 10)
		if s.Advance(time.Now()); timeline.Divergence() != nil {
			t.Fatal(timeline.Divergence())
		}
	}
}
