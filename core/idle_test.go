package core_test

import (
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

// waiting comes to a loop of six instructions that changes only $t1 and the pc.
const waiting = `
start:	lui $s0, 0x1001
wait:	lw $t0, 0($s0)
	sw $t0, 4($s0)
	mult $t0, $t0
	li $t1, 1
	li $t1, 0
	j wait`

// A hookCase is a hook, and how often it fires in a turn of waiting.
type hookCase struct {
	perTurn int
	attach  func(m *core.Machine, call func()) (remove func(), err error)
}

func hookCases(t *testing.T) map[string]hookCase {
	execute := func(perTurn int, label string) hookCase {
		return hookCase{perTurn, func(m *core.Machine, call func()) (func(), error) {
			return m.OnExecute(consoletest.Address(t, m, label), call)
		}}
	}
	change := func(perTurn int, register string) hookCase {
		return hookCase{perTurn, func(m *core.Machine, call func()) (func(), error) {
			return m.OnChange(register, func(uint32) { call() })
		}}
	}
	access := func(perTurn int, on func(*core.Machine, core.Range, func(core.Access)) func(), offset uint32) hookCase {
		return hookCase{perTurn, func(m *core.Machine, call func()) (func(), error) {
			return on(m, core.Range{Base: dataBase + offset, Size: 4}, func(core.Access) { call() }), nil
		}}
	}
	load, store := (*core.Machine).OnLoad, (*core.Machine).OnStore
	return map[string]hookCase{
		"execute outside": execute(0, "start"), "execute inside": execute(1, "wait"),
		"lo": change(0, "lo"), "f0": change(0, "f0"), "epc": change(0, "epc"), "rewritten": change(0, "t0"),
		"changed and put back": change(2, "t1"), "pc": change(6, "pc"),
		"other load": access(0, load, 4), "load": access(1, load, 0),
		"other store": access(0, store, 0), "store": access(1, store, 4),
	}
}

func (c hookCase) mustAttach(t *testing.T, m *core.Machine, call func()) (remove func()) {
	remove, err := c.attach(m, call)
	if err != nil {
		t.Fatal(err)
	}
	return remove
}

func TestOnlyAHookThatFiresKeepsALoopFromBeingSkipped(t *testing.T) {
	const turns = 1000
	for name, hook := range hookCases(t) {
		t.Run(name, func(t *testing.T) {
			m, _ := boot(t, waiting)
			m.Run(core.ToCount(1 + 6*turns))
			var calls int
			run := func() []int {
				begun := m.Work()
				calls = 0
				m.Run(core.ToCount(m.Count() + 6*turns))
				return []int{calls, int(m.Work() - begun)}
			}
			remove := hook.mustAttach(t, m, func() { calls++ })
			want := []int{hook.perTurn * turns, min(hook.perTurn, 1) * 6 * turns}
			same(t, "calls and work", run(), want)
			same(t, "at rest", m.NextChange() == core.Never, hook.perTurn == 0)
			m.WithoutHooks(func() { same(t, "muted", run(), []int{0, 0}) })
			same(t, "unmuted", run(), want)
			remove()
			same(t, "removed", run(), []int{0, 0})
		})
	}
}

func TestHooksDoNotMoveTheEndOfAWait(t *testing.T) {
	plain, _ := boot(t, waiting)
	plain.Run(core.UntilInput(10_000))
	for name, hook := range hookCases(t) {
		m, _ := boot(t, waiting)
		m.Run(core.ToCount(100))
		hook.mustAttach(t, m, func() {})
		same(t, name+": stop", m.Run(core.UntilInput(10_000)), core.Idle)
		same(t, name+": count", m.Count(), plain.Count())
		same(t, name+": digest", m.Digest(), plain.Digest())
	}
}

func TestAHookInAnIdleLoopCanPauseAnEndlessRun(t *testing.T) {
	for name, hook := range hookCases(t) {
		m, _ := boot(t, waiting)
		m.Run(core.Unlimited())
		hook.mustAttach(t, m, m.Pause)
		same(t, name+": paused", m.Run(core.Unlimited()) == core.Paused, hook.perTurn > 0)
	}
}

func TestHooksFireAgainAfterABusyRunAside(t *testing.T) {
	m, _ := boot(t, counting)
	var stores, changes, executions int
	m.OnStore(core.Range{Base: dataBase, Size: 4}, func(core.Access) { stores++ })
	_, _ = m.OnChange("t0", func(uint32) { changes++ })
	_, _ = m.OnExecute(consoletest.Address(t, m, "load"), func() { executions++; m.Pause() })
	for range 3 {
		m.Run(core.ToCount(1000))
		m.Aside(func() { m.Run(core.ToCount(1000)) })
	}
	same(t, "calls", []int{stores, changes, executions}, []int{2, 2, 3})
}

func TestEveryWriterOfASpecialRegisterIsNoticed(t *testing.T) {
	const setUp = "li $t0, 0x40007\nli $t1, 3\nsw $t0, ($gp)\nmtc1 $t0, $f2\n"
	for register, writers := range map[string][]string{
		"lo":  {"mult $t0, $t0", "mul $t2, $t0, $t0", "div $t0, $t1", "madd $t0, $t0", "mtlo $t0"},
		"hi":  {"multu $t0, $t0", "divu $t0, $t1", "msubu $t0, $t0", "mthi $t0"},
		"f0":  {"mtc1 $t0, $f0", "lwc1 $f0, ($gp)", "ldc1 $f0, ($gp)", "mov.s $f0, $f2", "add.s $f0, $f2, $f2", "movn.s $f0, $f2, $t0", "li $v0, 43\nsyscall"},
		"fcc": {"c.eq.s $f2, $f2"},
	} {
		for _, writer := range writers {
			m, _ := boot(t, setUp+writer+"\nafter: nop\nnop\nnop")
			_, _ = m.OnChange(register, func(uint32) { m.Pause() })
			m.Run(core.Unlimited())
			same(t, writer, m.Processor().PC(), consoletest.Address(t, m, "after"))
		}
	}
}
