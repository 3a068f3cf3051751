package core_test

import (
	"errors"
	"fmt"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
)

type journal []string

func (j *journal) Outside(func() []byte) []byte { return []byte("recorded") }

func (j *journal) Delivered(event core.Event, count, clock uint64) {
	*j = append(*j, fmt.Sprint(event, " ", count, " ", clock))
}

func set(device string, word int) core.Event { return core.NewEvent(device, "set", word) }

func TestEventsWaitOnlyForTheirOwnDevice(t *testing.T) {
	m, g := boot(t, napping, "other:base=0xffff5000")
	var delivered journal
	m.SetJournal(&delivered)
	g.shut = true
	send(t, m, set("gadget", 1), set("other", 2), set("gadget", 3), set("other", 4))
	m.Run(core.ToClock(100))
	same(t, "queued", m.Queued("gadget"), []core.Event{set("gadget", 1), set("gadget", 3)})
	g.shut = false
	send(t, m, set("other", 5))
	m.Run(core.ToClock(200))
	same(t, "journal", delivered, journal{
		"other:set(2) 0 0", "other:set(4) 0 0", "gadget:set(1) 3 100", "gadget:set(3) 3 100", "other:set(5) 3 100",
	})
}

func TestHoldKeepsEventsAndApplyDoesNotAsk(t *testing.T) {
	m, g := boot(t, spinning)
	send(t, m, set("gadget", 1))
	m.Run(core.Limit{Count: 100, Clock: core.Never, Work: core.Never, Hold: true})
	same(t, "word while held", g.word, 0)
	g.shut = true
	same(t, "error", m.Apply(set("gadget", 2)), nil)
	same(t, "word", g.word, 2)
	same(t, "still queued", len(m.Queued("gadget")), 1)
}

func TestBadEventsAreRefused(t *testing.T) {
	m, _ := boot(t, spinning)
	before := m.Digest()
	for want, event := range map[string]core.Event{
		`no device "gadgit"`:          set("gadgit", 1),
		"takes no events":             set(m.Processor().Name(), 1),
		`has no event "sett"`:         core.NewEvent("gadget", "sett", 1),
		"set() does not fit":          core.NewEvent("gadget", "set"),
		"set(1, 2) does not fit":      core.NewEvent("gadget", "set", 1, 2),
		"word must be a whole number": core.NewEvent("gadget", "set", 1.5),
		"name must be text":           core.NewEvent("gadget", "alarm", 1, 1),
	} {
		fails(t, m.Send(event), want)
		fails(t, m.Apply(event), want)
	}
	fails(t, m.Apply(core.WriteEvent(dataBase, 3, 1)), "1, 2 or 4 bytes")
	fails(t, m.Apply(core.WriteEvent(dataBase+2, 4, 1)), "not a multiple of 4")
	fails(t, m.Apply(core.WriteEvent(m.Program().Entry, 4, 1)), "holds an instruction")
	fails(t, m.Apply(core.SetRegisterEvent("t99", 1)), "t99")
	same(t, "digest", m.Digest(), before)
}

func TestARefusalIsReportedOnceAndNotRecorded(t *testing.T) {
	m, _ := boot(t, spinning)
	var delivered journal
	m.SetJournal(&delivered)
	send(t, m, core.NewEvent("gadget", "fail", "any", true), set("gadget", 1))
	m.Run(core.ToCount(1))
	same(t, "journal", delivered, journal{"gadget:set(1) 0 0"})
	fails(t, errors.Join(m.TakeRefusals()...), "it failed")
	same(t, "refusals", len(m.TakeRefusals()), 0)
}

func TestOnlyTheControlsWorkAfterTheEnd(t *testing.T) {
	m, _ := boot(t, "li $v0, 10\nsyscall")
	consoletest.Settle(t, m)
	same(t, "refused", errors.Is(m.Send(set("gadget", 1)), core.ErrHalted), true)
	consoletest.Settle(t, m, core.WriteEvent(dataBase, 2, 0x12345), core.SetRegisterEvent("$t0", 7))
	same(t, "word and register", []uint32{m.Bus().Peek(dataBase, 4), consoletest.Register(t, m, "t0")}, []uint32{0x2345, 7})
	send(t, m, core.RebootEvent(1, 0))
	same(t, "stop after a reboot", m.Run(core.ToCount(1)), core.Reached)
}

func TestTheQueueHasALimit(t *testing.T) {
	m, _ := boot(t, spinning)
	event := set("gadget", 1)
	for range 1 << 16 {
		send(t, m, event)
	}
	fails(t, m.Send(event), "65536 events")
}

func TestTheJournalAnswersForTheHost(t *testing.T) {
	m, _ := boot(t, spinning)
	ask := func() []byte { return []byte("live") }
	same(t, "with no journal", string(m.Outside(ask)), "live")
	m.SetJournal(new(journal))
	same(t, "with one", string(m.Outside(ask)), "recorded")
}

// Programs written against the release may leave out the names of the fields.
var _ = core.Event(struct {
	Device, Verb string
	Args         []any
}{})
