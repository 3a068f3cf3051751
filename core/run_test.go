package core_test

import (
	"errors"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
)

const napping = "nap: li $a0, 100\nli $v0, 32\nsyscall\nj nap"

func TestRunStopsAtItsLimit(t *testing.T) {
	for name, test := range map[string]struct {
		source       string
		limit        core.Limit
		stop         core.Stop
		count, clock uint64
	}{
		"zero":           {counting, core.Limit{}, core.Reached, 0, 0},
		"count":          {counting, core.ToCount(12_345), core.Reached, 12_345, 12_345},
		"work":           {counting, core.UntilInput(77), core.Exhausted, 77, 77},
		"in a sleep":     {napping, core.ToClock(500), core.Reached, 3, 500},
		"after a sleep":  {napping, core.ToCount(4), core.Reached, 4, 1_000_004},
		"read":           {"li $v0, 5\nsyscall", core.UntilInput(77), core.WantsInput, 1, 1},
		"time in a read": {"li $v0, 5\nsyscall", core.ToClock(500), core.Reached, 1, 500},
		"endless read":   {"li $v0, 5\nsyscall", core.Unlimited(), core.Idle, 1, 1},
		"exit":           {"li $v0, 10\nsyscall", core.Unlimited(), core.Halted, 2, 2},
	} {
		t.Run(name, func(t *testing.T) {
			m, _ := boot(t, test.source)
			same(t, "stop", m.Run(test.limit), test.stop)
			same(t, "count and clock", []uint64{m.Count(), m.Clock()}, []uint64{test.count, test.clock})
		})
	}
}

func TestAnIdleLoopCountsAsIfItHadRun(t *testing.T) {
	const turns = 1_000_000_000
	for source, turn := range map[string]core.Loop{
		spinning:                     {Instructions: 1, Ticks: 1},
		"a: lw $t0, 0xffff4000\nj a": {Instructions: 3, Ticks: 3},
		napping:                      {Instructions: 4, Ticks: 1_000_004},
	} {
		m, _ := boot(t, source)
		limit := core.ToClock(turns * turn.Ticks)
		limit.Work = 100_000
		same(t, "stop", m.Run(limit), core.Reached)
		same(t, "count", m.Count(), turns*turn.Instructions)
		same(t, "next change", m.NextChange(), core.Never)
		same(t, "stop with no limit", m.Run(core.Unlimited()), core.Idle)
	}
}

func TestALoopThatReadsTheTimeIsNotIdle(t *testing.T) {
	m, _ := boot(t, "a: li $v0, 30\nsyscall\nj a")
	same(t, "stop", m.Run(core.UntilInput(100_000)), core.Exhausted)
}

func TestTimersFireInOrderAtTheirTicks(t *testing.T) {
	m, g := boot(t, spinning)
	m.SetTimer(g, "moved", time.Microsecond)
	m.SetTimer(g, "first", time.Second)
	m.SetTimer(g, "second", time.Second)
	m.SetTimer(g, "cancelled", time.Second)
	m.SetTimer(g, "at once", 0)
	m.SetTimer(g, "moved", time.Hour)
	m.CancelTimer(g, "cancelled")
	m.Run(core.ToClock(m.Ticks(time.Minute)))
	same(t, "next change", m.NextChange(), m.Ticks(time.Hour))
	same(t, "stop", m.Run(core.Unlimited()), core.Idle)
	same(t, "log", g.log, []string{"at once at 1", "first at 10000000", "second at 10000000", "moved at 36000000000"})
	same(t, "a timer is left", m.HasTimer(g), false)
}

func TestATimerEndsAnIdleLoop(t *testing.T) {
	m, g := boot(t, "wait: lw $t0, 0xffff4000\nbeqz $t0, wait\nli $v0, 10\nsyscall")
	m.SetTimer(g, "bell", 3*time.Second)
	same(t, "stop", m.Run(core.Unlimited()), core.Halted)
	same(t, "clock", m.Clock(), 30_000_005)
}

func TestTicksFollowTheRate(t *testing.T) {
	config := consoletest.Config(t, catalogue, napping, 1)
	config.Rate = 1000
	m := consoletest.Start(t, catalogue, config)
	same(t, "ticks", []uint64{m.Ticks(2500 * time.Microsecond), m.Ticks(-time.Second)}, []uint64{2, 0})
	same(t, "duration", m.Duration(1500), 1500*time.Millisecond)
	m.Run(core.ToClock(250))
	same(t, "time of day", m.TimeOfDay(), config.Start+250)
}

func TestMaxStepsHaltsBusyAndIdleProgramsAlike(t *testing.T) {
	for _, source := range []string{counting, spinning, napping} {
		config := consoletest.Config(t, catalogue, source, 1)
		config.MaxSteps = 50_001
		m := consoletest.Start(t, catalogue, config)
		if stop := m.Run(core.ToCount(1_000_000)); stop != core.Halted {
			t.Fatalf("stop is %v", stop)
		}
		same(t, "count", m.Count(), config.MaxSteps)
		same(t, "it is a limit", errors.As(m.Halted().Err, new(core.LimitError)), true)
		fails(t, m.Halted().Err, "limit of 50001 instructions")
	}
}

func TestTheClockHasAnEnd(t *testing.T) {
	m, _ := boot(t, napping)
	if stop := m.Run(core.ToCount(1 << 60)); stop != core.Halted {
		t.Fatalf("stop is %v", stop)
	}
	fails(t, m.Halted().Err, "end of the virtual clock")
}
