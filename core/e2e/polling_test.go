package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/devices/minesweeper"
)

// waysToPoll are loops that fall through once $t9 is not zero.
var waysToPoll = map[string]string{
	"branch to itself": "wait: beq $t9, $zero, wait",
	"sleep between looks": `
wait:	bne $t9, $zero, got
	li $a0, 200
	li $v0, 32
	syscall
	j wait
got:`,
	"count as it goes": `
wait:	addi $s7, $s7, 1
	beqz $t9, wait`,
}

// midClickUses are what programs do with $t9 once they have copied the click.
// Each leaves $s1 at zero unless something else has written the register.
var midClickUses = map[string]string{
	"leave it": "",
	"zero it and sleep": `
	move $t9, $zero
	li $a0, 50
	li $v0, 32
	syscall
	move $s1, $t9`,
	"count up in it": `
	move $t9, $zero
up:	addi $s2, $s2, 1
	addi $t9, $t9, 1
	blt $t9, 300, up
	addi $s1, $t9, -300`,
	"count down in it": `
	li $t0, 40
outer:	li $t9, 3
inner:	addi $t9, $t9, -1
	bnez $t9, inner
	or $s1, $s1, $t9
	addi $t0, $t0, -1
	bnez $t0, outer`,
	"branch on its zero": `
	move $t9, $zero
	li $t0, 400
turn:	beqz $t9, clean
	move $s1, $t9
clean:	addi $t0, $t0, -1
	bnez $t0, turn`,
}

// echoClicks prints each word that it is sent, with $s1 added.
func echoClicks(poll, midClick string) string {
	return poll + "\nmove $s0, $t9\n" + midClick + `
	addu $a0, $s0, $s1
	li $v0, 34
	syscall
	li $a0, '\n'
	li $v0, 11
	syscall
	move $t9, $zero
	j wait`
}

func randomClick(random *rand.Rand) (event core.Event, word int64) {
	row, col := random.IntN(8), random.IntN(8)
	if random.IntN(2) == 0 {
		return minesweeper.LeftEvent(row, col), 0x80000000 | int64(row<<8|col)
	}
	return minesweeper.RightEvent(row, col), 0x88000000 | int64(row<<8|col)
}

func TestABurstOfClicksLosesAndCorruptsNone(t *testing.T) {
	for pollName, poll := range waysToPoll {
		for useName, use := range midClickUses {
			t.Run(pollName+"/"+useName, func(t *testing.T) {
				m := consoletest.Boot(t, gameConsole, echoClicks(poll, use), 1)
				random := rand.New(rand.NewPCG(1, 2))
				var want strings.Builder
				// The first burst is there at power-on, and the second finds the program waiting.
				for range 2 {
					var burst []core.Event
					for range 100 {
						event, word := randomClick(random)
						burst = append(burst, event)
						fmt.Fprintf(&want, "0x%08x\n", word)
					}
					consoletest.Settle(t, m, burst...)
					if got := consoletest.Output(m); got != want.String() {
						t.Fatalf("got\n%swant\n%s", got, want.String())
					}
					m.Run(core.ToCount(m.Count() + 50_000))
				}
			})
		}
	}
}

func TestPollingKeepsTheRulesOfTheMachine(t *testing.T) {
	for name, poll := range waysToPoll {
		t.Run(name, func(t *testing.T) {
			config := consoletest.Config(t, gameConsole, echoClicks(poll, midClickUses["branch on its zero"]), 1)
			config.Rate = 1000 // so that many sleeps fit between two events
			devicetest.Check(t, devicetest.Subject{
				Boot: func() *core.Machine { return consoletest.Start(t, gameConsole, config) },
				Event: func(random *rand.Rand, _ *core.Machine) core.Event {
					event, _ := randomClick(random)
					return event
				},
				Steps: 15,
			})
		})
	}
}

func TestNothingIsDeliveredDuringAConsoleRead(t *testing.T) {
	for _, service := range []int{8, 12} {
		t.Run(fmt.Sprint("service ", service), func(t *testing.T) {
			read := fmt.Sprintf("li $a0, 0x10010000\nli $a1, 8\nli $v0, %d\nsyscall\nmove $t9, $zero\n", service)
			m := consoletest.Boot(t, gameConsole, read+echoClicks(waysToPoll["branch to itself"], ""), 1)
			if err := m.Send(minesweeper.LeftEvent(1, 1)); err != nil {
				t.Fatal(err)
			}
			m.Run(core.Unlimited())
			if refusals := m.TakeRefusals(); len(refusals) != 1 {
				t.Errorf("a click from before the read should be refused: %v", refusals)
			}
			if err := m.Send(minesweeper.RightEvent(1, 1)); err == nil || !strings.Contains(err.Error(), "answer it first") {
				t.Errorf("a click during the read: %v", err)
			}
			consoletest.Settle(t, m, minesweeper.ResetEvent(), minesweeper.ResizeEvent(parseBoard(t, "12x12")))
			m.Run(core.ToClock(m.Ticks(time.Minute)))
			if t9, queued := consoletest.Register(t, m, "t9"), m.Queued(minesweeper.Name); t9 != 0 || len(queued) != 2 {
				t.Fatalf("$t9 is %#x and the queue %v", t9, queued)
			}
			consoletest.Settle(t, m, consoletest.Type("\n"))
			if got, want := consoletest.Output(m), "0x400a0808\n0x200f0c0c\n"; got != want {
				t.Errorf("got %q, want %q", got, want)
			}
		})
	}
}
