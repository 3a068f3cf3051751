package console_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/devicetest"
	"minebus/core/load"
	"minebus/devices/console"
	"minebus/mips"
)

var (
	catalogue  = load.NewCatalogue(mips.Plugin, console.Plugin)
	endOfInput = core.NewEvent("console", core.ConsoleClose)
)

// echo prints "> ", reads a line and prints it, for ever.
const echo = `
	.data
prompt:	.asciiz "> "
line:	.space 32
	.text
again:	la $a0, prompt
	li $v0, 4
	syscall
	la $a0, line
	li $a1, 32
	li $v0, 8
	syscall
	li $v0, 4
	syscall
	j again`

func TestReadTakesWhatItsModeSays(t *testing.T) {
	const blocks = "(blocks)"
	for _, test := range []struct {
		mode   core.ReadMode
		input  string
		closed bool
		want   string
	}{
		{core.ReadLine, "one\ntwo\n", false, "one\n"},
		{core.ReadLine, "one", false, blocks},
		{core.ReadLine, "one", true, "one"},
		{core.ReadLine, "", true, ""},
		{core.ReadCharacter, "one\ntwo", false, "one\n"},
		{core.ReadCharacter, "éa", false, "é"},
		{core.ReadCharacter, "", false, blocks},
		{core.ReadBytes, "a\nbcd", false, "a\nb"},
		{core.ReadBytes, "a", false, "a"},
		{core.ReadBytes, "", false, blocks},
		{core.ReadBytes, "", true, ""},
	} {
		m := consoletest.Boot(t, catalogue, echo, 1)
		events := []core.Event{consoletest.Type(test.input)}
		if test.closed {
			events = append(events, endOfInput)
		}
		for _, event := range events {
			if err := m.Apply(event); err != nil {
				t.Fatal(err)
			}
		}
		got, ok := m.Console().Read(test.mode, 3)
		if mode, reading := m.Console().Reading(); !ok && reading && mode == test.mode {
			got = blocks
		}
		if got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestInputAppearsInTheTranscriptWhereItWasRead(t *testing.T) {
	m := consoletest.Boot(t, catalogue, echo, 1)
	var teed []byte
	m.Console().Tee(func(text []byte) { teed = append(teed, text...) })
	stop := consoletest.Settle(t, m, consoletest.Type("on"), consoletest.Type("e\ntwo\n"))
	if stop != core.WantsInput || m.Waiting() != m.Console() {
		t.Errorf("stop is %v, waiting for %v", stop, m.Waiting())
	}
	if got, want := consoletest.Output(m), "> one\n> two\n> "; got != want || string(teed) != want {
		t.Errorf("output %q and teed %q, want %q", got, teed, want)
	}
	if got, _ := m.Console().Transcript(); string(got) != "> one\none\n> two\ntwo\n> " {
		t.Errorf("transcript %q", got)
	}
}

func TestOutputKeepsTheLast16Mebibytes(t *testing.T) {
	var digests []core.Digest
	for _, start := range []string{"abc", "xyz"} {
		m := consoletest.Boot(t, catalogue, echo, 1)
		kept := bytes.Repeat([]byte("0123456789abcdef"), 1<<20)
		m.Console().Print([]byte(start))
		m.Console().Print(kept)
		if text, dropped := m.Console().Output(); dropped != 3 || !bytes.Equal(text, kept) {
			t.Errorf("%d bytes were kept and %d dropped", len(text), dropped)
		}
		digests = append(digests, m.Digest())
	}
	if len(digests[0].Differences(digests[1])) == 0 {
		t.Error("the digest misses text that has scrolled away")
	}
}

func TestPrintingAfterARestoreSparesLaterSnapshots(t *testing.T) {
	m := consoletest.Boot(t, catalogue, echo, 1)
	m.Console().Print([]byte("a"))
	early := m.Snapshot()
	m.Console().Print([]byte("b"))
	late := m.Snapshot()
	m.Restore(early)
	m.Console().Print([]byte("c"))
	m.Restore(late)
	if transcript, _ := m.Console().Transcript(); consoletest.Output(m) != "ab" || string(transcript) != "ab" {
		t.Errorf("output %q, transcript %q", consoletest.Output(m), transcript)
	}
}

func TestItKeepsTheRulesOfTheMachine(t *testing.T) {
	devicetest.Check(t, devicetest.Subject{
		Boot: func() *core.Machine { return consoletest.Boot(t, catalogue, echo, 1) },
		Event: func(random *rand.Rand, _ *core.Machine) core.Event {
			return consoletest.Type([]string{"half", "line\n", "two\nlines\n", ""}[random.IntN(4)])
		},
		Gap: 30,
	})
}
