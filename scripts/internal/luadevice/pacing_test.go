package luadevice

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
)

func TestABurstLosesNoEvent(t *testing.T) {
	const (
		latch = `return { base = 0xffff4000, size = 4, state = { key = 0 },
			read = function(s) return s.key end, write = function(s, _, _, value) s.key = value end,
			events = { press = function(s, key) s.key = key end } }`
		clearsOnRead = `return { base = 0xffff4000, size = 8, state = { key = 0 },
			read = function(s, offset) if offset == 4 then return 0 end local key = s.key s.key = 0 return key end,
			events = { press = function(s, key) s.key = key end } }`
		ram = `return { base = 0xffff4000, size = 4, events = { press = function(_, key) machine:write32(0xffff4000, key) end } }`
	)
	steps := map[string]string{
		"read":  "lw $s0, 0xffff4000\nbeqz $s0, none\nmove $a0, $s0\nli $v0, 1\nsyscall\nnone:",
		"clear": "sw $zero, 0xffff4000",
		"ack":   "beqz $s0, kept\nsw $zero, 0xffff4000\nkept:",
		"sleep": "li $a0, 20\nli $v0, 32\nsyscall",
		"count": "addiu $s1, $s1, 1",
		"time":  "li $v0, 30\nsyscall",
		"other": "lw $t0, 0xffff4004",
		"clock": "li $v0, 30\nsyscall\naddiu $s2, $a0, 2\ntick: li $v0, 30\nsyscall\nbne $a0, $s2, tick",
	}
	for _, test := range []struct{ name, device, loop string }{
		{"latch", latch, "read ack"},
		{"latch", latch, "read clear sleep"},
		{"latch", latch, "read ack sleep count"},
		{"latch", latch, "read sleep ack"},
		{"latch", latch, "read sleep clear"},
		{"latch", latch, "read clock ack"},
		{"latch", latch, "read time sleep clear"},
		{"clears on read", clearsOnRead, "read"},
		{"clears on read", clearsOnRead, "read sleep"},
		{"clears on read", clearsOnRead, "sleep count read"},
		{"clears on read", clearsOnRead, "read clock"},
		{"clears on read", clearsOnRead, "read count"},
		{"clears on read", clearsOnRead, "other time read sleep"},
		{"RAM", ram, "read ack"},
		{"RAM", ram, "read time clear sleep"},
		{"RAM", ram, "read clear sleep"},
		{"RAM", ram, "read clear sleep count"},
	} {
		t.Run(test.name+"/"+test.loop, func(t *testing.T) {
			program := "loop:\n"
			for step := range strings.FieldsSeq(test.loop) {
				program += steps[step] + "\n"
			}
			config := configWith(t, program+"j loop", test.device)
			config.Rate = 50_000
			m := consoletest.Start(t, catalogue, config)
			random, want := rand.New(rand.NewPCG(1, 2)), ""
			for range 6 {
				m.Run(core.ToCount(m.Count() + 30 + random.Uint64N(20))) // to any point of the loop
				for range 5 {
					key := 1 + random.IntN(3)
					want += fmt.Sprint(key)
					if err := m.Send(core.NewEvent("dev", "press", key)); err != nil {
						t.Fatal(err)
					}
				}
				m.Run(core.ToClock(m.Clock() + m.Ticks(time.Second/2)))
			}
			if got := consoletest.Output(m); got != want {
				t.Errorf("the program read %s, want %s", got, want)
			}
		})
	}
}
