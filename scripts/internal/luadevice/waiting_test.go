package luadevice

import (
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
)

// luaCalls bounds the calls so far, as long as the audit follows every one.
func luaCalls(t *testing.T, m *core.Machine, name string) int {
	return consoletest.Device[*Device](t, m, name).audit.checks.done
}

func TestSimonsFlashesCostLittle(t *testing.T) {
	m := consoletest.Start(t, catalogue, consoletest.Config(t, catalogue, "simon", 1, "../../devices/simon.lua"))
	m.Run(core.UntilInput(10_000))
	for round := range uint32(3) {
		for i := range round + 1 {
			colour := m.Bus().Peek(consoletest.Address(t, m, "sequence")+i, 1)
			if err := m.Send(core.NewEvent("simon", "press", int(colour))); err != nil {
				t.Fatal(err)
			}
			m.Run(core.UntilInput(10_000))
		}
	}
	if calls := luaCalls(t, m, "simon"); m.Count() != 55_000_197 || m.Work() > 15_000 || calls > 150 {
		t.Errorf("%d instructions took %d of work and %d calls of Lua", m.Count(), m.Work(), calls)
	}
}

func TestAWaitForATimerIsSkippedExactly(t *testing.T) {
	const device = `return {
		base = 0xffff4000, size = 4, state = { rung = 0 }, polls = { t8 = true },
		init = function() machine:set_register("t8", 1) machine:after(0.01, "ring") end,
		read = function(s) return s.rung end,
		timers = { ring = function(s) s.rung = 1 machine:set_register("t8", 0) machine:write32(0x10010000, 1) machine:interrupt(0) end },
	}`
	const sleep, handler = "li $a0, 0\nli $v0, 32\nsyscall\n", "\nli $v0, 10\nsyscall\n.ktext 0x80000180\nli $s0, 1\neret"
	for _, wait := range []string{
		"wait: bnez $t8, wait",
		"wait: " + sleep + "bnez $t8, wait",
		"wait: lw $t0, 0xffff4000\nbeqz $t0, wait",
		"wait: " + sleep + "lw $t0, 0xffff4000\nbeqz $t0, wait",
		"wait: lw $t0, 0x10010000\nbeqz $t0, wait",
		"wait: beqz $s0, wait",
	} {
		skipped := consoletest.Start(t, catalogue, configWith(t, wait+handler, device))
		spun := consoletest.Start(t, catalogue, configWith(t, wait+handler, device))
		if _, err := spun.OnExecute(spun.Program().Entry, func() {}); err != nil {
			t.Fatal(err)
		}
		skipped.Run(core.Unlimited())
		spun.Run(core.Unlimited())
		if skipped.Halted() == nil || skipped.Work() > 2000 || spun.Work() < spun.Count() {
			t.Errorf("%s\ntakes %d of work, and %d with a hook", wait, skipped.Work(), spun.Work())
		}
		if skipped.Count() != spun.Count() || skipped.Clock() != spun.Clock() || skipped.Digest().Differences(spun.Digest()) != nil {
			t.Errorf("%s\nends at %d if skipped and at %d if not, or in another state", wait, skipped.Count(), spun.Count())
		}
	}
}

func TestReadyFollowsAllThatItReads(t *testing.T) {
	const program = "li $t0, 1\nsw $t0, 0x10010000\nwait: beqz $t9, wait"
	for _, condition := range []string{
		"s.open", "machine:register('t0') == 1", "machine:read8(0x10010000) == 1", "machine:polling('t9')", "machine:time() > 0",
	} {
		m := consoletest.Start(t, catalogue, configWith(t, program, `return {
			polls = { t9 = true }, events = { press = function() end }, ready = function(s) return `+condition+` end,
			init = function() machine:after(0.0001, "open") end, timers = { open = function(s) s.open = true end },
		}`))
		start, before := m.Snapshot(), m.Ready("dev")
		m.Run(core.ToClock(50))
		early := m.Ready("dev")
		m.Run(core.ToClock(m.Ticks(time.Second)))
		late := m.Ready("dev")
		m.Restore(start)
		if before || early == (condition == "s.open") || !late || m.Ready("dev") {
			t.Errorf("%s: ready is %v, %v, %v, and %v once restored", condition, before, early, late, m.Ready("dev"))
		}
	}
}
