package core_test

import (
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

func TestMemoryHooksSeeEachAccessUntilRemoved(t *testing.T) {
	m, _ := boot(t, counting)
	m.Run(core.ToCount(1 + 10*5))
	var seen []core.Access
	note := func(access core.Access) { seen = append(seen, access) }
	lastByte := core.Range{Base: dataBase + 3, Size: 1}
	removers := []func(){m.OnLoad(lastByte, note), m.OnStore(lastByte, note), m.OnStore(core.Range{Base: dataBase + 4, Size: 4}, note)}
	m.Run(core.ToCount(1 + 11*5))
	m.Bus().Peek(dataBase, 4)
	for _, remove := range removers {
		remove()
	}
	m.Run(core.ToCount(1000))
	same(t, "accesses", seen, []core.Access{{Address: dataBase, Size: 4, Value: 10}, {Address: dataBase, Size: 4, Value: 11, Store: true}})

	unwatched, _ := boot(t, counting)
	unwatched.Run(core.ToCount(1000))
	same(t, "digest", m.Digest(), unwatched.Digest())
}

func TestAStoreHookPausesAfterTheStore(t *testing.T) {
	m, _ := boot(t, counting)
	m.OnStore(core.Range{Base: dataBase, Size: 4}, func(core.Access) { m.Pause() })
	same(t, "stop", m.Run(core.ToCount(1000)), core.Paused)
	same(t, "count", m.Count(), 4)
}

func TestAnExecuteHookPausesBeforeEachExecution(t *testing.T) {
	m, _ := boot(t, counting)
	store := consoletest.Address(t, m, "store")
	remove, err := m.OnExecute(store, m.Pause)
	if err != nil {
		t.Fatal(err)
	}
	for turn := range uint32(3) {
		same(t, "stop", m.Run(core.ToCount(1000)), core.Paused)
		same(t, "PC and word", []uint32{m.Processor().PC(), m.Bus().Peek(dataBase, 4)}, []uint32{store, turn})
	}
	remove()
	same(t, "stop", m.Run(core.ToCount(1000)), core.Reached)
}

func TestAHookCanRemoveItself(t *testing.T) {
	m, _ := boot(t, counting)
	word := core.Range{Base: dataBase, Size: 4}
	var once, always int
	var remove func()
	remove = m.OnStore(word, func(core.Access) { once++; remove() })
	m.OnStore(word, func(core.Access) { always++ })
	m.Run(core.ToCount(1 + 3*5))
	same(t, "calls", []int{once, always}, []int{1, 3})
}

func TestAHookedLoopIsNotSkipped(t *testing.T) {
	const turns = 10_000
	var loads, executions int
	m, _ := boot(t, "spin: lw $t0, ($gp)\nj spin")
	m.Run(core.ToCount(2 * turns))
	remove := m.OnLoad(core.Range{Base: consoletest.Register(t, m, "gp"), Size: 4}, func(core.Access) { loads++ })
	m.Run(core.ToCount(4 * turns))
	remove()
	if _, err := m.OnExecute(m.Program().Entry, func() { executions++ }); err != nil {
		t.Fatal(err)
	}
	m.Run(core.ToCount(6 * turns))
	same(t, "calls", []int{loads, executions}, []int{turns, turns})
}
