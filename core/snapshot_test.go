package core_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
)

func TestSnapshotsRestoreInAnyOrder(t *testing.T) {
	m, _ := boot(t, counting)
	var snapshots []*core.Snapshot
	for turns := range uint64(3) {
		m.Run(core.ToCount(1 + 5*10*turns))
		snapshots = append(snapshots, m.Snapshot())
	}
	for _, i := range []uint32{1, 0, 2, 1, 1} {
		m.Restore(snapshots[i])
		m.Run(core.ToCount(m.Count() + 5*7))
		same(t, "word", m.Bus().Peek(dataBase, 4), 10*i+7)
	}
}

func TestTheSizeOfASnapshotFollowsItsPages(t *testing.T) {
	m, _ := boot(t, spinning)
	empty := m.Snapshot()
	m.Bus().PokeBytes(dataBase, make([]byte, 10*core.PageSize))
	same(t, "growth", m.Snapshot().Size()-empty.Size(), 10*core.PageSize)
}

func TestRestoreBringsBackTimersAndDropsTheQueue(t *testing.T) {
	m, g := boot(t, spinning)
	m.SetTimer(g, "bell", time.Microsecond)
	snapshot := m.Snapshot()
	m.Run(core.ToClock(100))
	send(t, m, core.NewEvent("gadget", "set", 50))
	m.Halt(core.Halt{})
	m.Restore(snapshot)
	same(t, "stop", m.Run(core.ToClock(100)), core.Reached)
	same(t, "log", g.log, []string{"bell at 10"})
	same(t, "word", g.word, 1)
}

func TestARebootEqualsANewMachine(t *testing.T) {
	const source = "li $v0, 41\nsyscall\nli $v0, 1\nsyscall\nli $v0, 30\nsyscall\nsw $a0, 0xffff4000\n" + counting
	used, fresh := consoletest.Boot(t, catalogue, source, 1), consoletest.Boot(t, catalogue, source, 2)
	used.Run(core.ToCount(500))
	firstOutput := consoletest.Output(used)
	send(t, used, core.RebootEvent(2, fresh.Config().Start))
	used.Run(core.ToCount(100))
	fresh.Run(core.ToCount(100))
	same(t, "digest", used.Digest(), fresh.Digest())
	same(t, "the seed matters", consoletest.Output(used) != firstOutput, true)
}

func TestADigestNamesThePartThatChanged(t *testing.T) {
	m, g := boot(t, counting)
	changes := func(change func()) []string {
		before := m.Digest()
		change()
		return before.Differences(m.Digest())
	}
	same(t, "zero stored", changes(func() { m.Bus().Store(dataBase, 4, 0) }), nil)
	same(t, "one stored", changes(func() { m.Bus().Store(dataBase, 4, 1) }), []string{"memory"})
	same(t, "device", changes(func() { g.word++ }), []string{"gadget"})
	same(t, "timer", changes(func() { m.SetTimer(g, "bell", time.Hour) }), []string{core.Controls})
	for range 2 {
		before := m.Digest()["memory"]
		m.Run(core.ToCount(m.Count() + 50))
		same(t, "the program's stores show", m.Digest()["memory"] != before, true)
	}
	same(t, "missing parts", core.Digest{"a": "1", "b": "2"}.Differences(core.Digest{"b": "2", "c": "3"}), []string{"a", "c"})
}

func TestEventsTimersAndRebootsKeepTheRules(t *testing.T) {
	const follower = `
wait:	lw $t0, 0xffff4000
	beq $t0, $s0, wait
	move $s0, $t0
	li $v0, 30
	syscall
	sw $a0, ($gp)
	li $a0, 1
	li $v0, 32
	syscall
	j wait`
	for seed := range uint64(3) {
		devicetest.Check(t, devicetest.Subject{
			Seed: seed,
			Boot: func() *core.Machine { return consoletest.Boot(t, catalogue, follower, 1) },
			Event: func(random *rand.Rand, _ *core.Machine) core.Event {
				events := []core.Event{
					core.NewEvent("gadget", "set", random.IntN(3)),
					core.NewEvent("gadget", "alarm", "early", random.IntN(100)),
					core.NewEvent("gadget", "alarm", "late", random.IntN(5000)),
					core.NewEvent("gadget", "fail"),
					core.WriteEvent(gadgetBase, 4, random.Uint32()),
					core.SetRegisterEvent("s0", random.Uint32()),
					core.RebootEvent(random.Int64(), 0),
				}
				return events[random.IntN(len(events))]
			},
			Steps: 20,
		})
	}
}
