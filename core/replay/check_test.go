package replay_test

import (
	"bytes"
	"regexp"
	"strings"
	"testing"

	"minebus/core"
	"minebus/core/consoletest"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/devices/minesweeper"
)

// everyKind records a lost game with a slot, an undo and a slot of the past. It
// begins to write only after the first move.
func everyKind(t *testing.T) string {
	m := consoletest.Boot(t, catalogue, "minesweeper", 1)
	live, out := replay.Record(m, replay.Person, true), &bytes.Buffer{}
	consoletest.Settle(t, m, minesweeper.RightEvent(7, 7))
	live.WriteAll(out)
	early := live.Position()
	live.SaveSlot(1)
	for range 2 {
		consoletest.Settle(t, m, minesweeper.LeftEvent(1, 1), minesweeper.ResetEvent())
	}
	consoletest.Settle(t, m, minesweeper.RightEvent(7, 6))
	live.Undo()
	for i := range 64 {
		m.Run(core.ToClock(m.Clock() + core.DefaultRate))
		consoletest.Settle(t, m, minesweeper.LeftEvent(i/8, i%8))
	}
	live.Seek(early, core.Never)
	live.SaveSlot(2)
	live.Close()
	return out.String()
}

func TestEveryClaimIsChecked(t *testing.T) {
	file := withoutMarks(everyKind(t))
	if d := open(t, file).Verify(); d != nil || strings.Count(file, `"digest"`) != strings.Count(file, "\n")-1 {
		t.Fatalf("it diverges, or lacks a digest: %v", d)
	}
	for _, c := range []struct{ pattern, edit, want string }{
		{`,"digest":{.*?}`, ``, "event 1, minesweeper:"},
		{`("summary".*),"digest":{.*?}`, `$1`, "no digest"},
		{`("slot":1),"digest":{.*?}`, `$1`, "no digest"},
		{`"digest":{.*?}`, `"digest":{}`, "the state of"},
		{`"cpu":"\w{8}",`, ``, "the state of cpu is"},
		{`"seconds":`, `"seconds":1`, "seconds, but"},
		{`"result":"lost"`, `"result":"won"`, `has result "won", but the game has "lost"`},
		{`"board":"8x8`, `"board":"9x8`, "has board"},
		{`"summary":{`, `"summary":{"mode":"noguess",`, "has mode"},
		{`"summary":{`, `"summary":{"daily":"2030-01-01",`, "has daily"},
		{`"bbbv":`, `"bbbv":1`, "has bbbv 1"},
		{`"bbbv":`, `"luck":`, `the measure "luck"`},
		{`"rate":10000000`, `"rate":20000000`, "seconds, but"},
		{`("rewind","args":\[\d+,)`, `${1}1`, "it goes back to"},
		{`"game":2`, `"game":1`, "game 2 is on show"},
		{`\d+\],"slot":1`, `0],"slot":1`, "the slot holds"},
		{`\d+\],"slot":2`, `0],"slot":2`, "the slot holds"},
		{`.*"summary".*\n`, `$0$0`, "dropped or moved"},
		{`,"measures":{.*?}`, ``, ""},
		{`("slot":2),"digest":{.*?}`, `$1`, ""},
	} {
		edited := regexp.MustCompile(c.pattern).ReplaceAllString(file, c.edit)
		d := open(t, edited).Verify()
		if edited == file || (d == nil) != (c.want == "") || d != nil && !strings.Contains(d.Error(), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.pattern, c.edit, d, c.want)
		}
	}
}

func TestOnlyAnUnfinishedLastLineIsTorn(t *testing.T) {
	header, _, _ := strings.Cut(everyKind(t), "\n")
	header = strings.Replace(header, `"name":"`, `"name":"é`, 1) + "\n"
	const line = `{"n":1,"count":1,"clock":1,"device":"console","verb":"type","args":["é€\u0001",-1.5e3,true]}`
	for cut := range len(line) + 1 {
		for _, padding := range []string{"", "\x00\x00\x00"} {
			decoded, _ := text.Decode([]byte(header + line[:cut] + padding))
			r, err := replay.Parse(decoded)
			entries, torn := cut/len(line), cut%len(line)+len(padding)
			if err != nil || len(r.Entries) != entries || r.Torn != int64(torn) || !strings.HasPrefix(r.Devices[0].Name, "é") {
				t.Fatalf("%q is misread: %v", line[:cut]+padding, err)
			}
		}
	}
	for _, last := range []string{line[:30] + "\n", line + "}", strings.Replace(line, ",", ";", 1), "notes", `"notes`, line[:30] + line, "\x00\n", "\x00" + line} {
		if _, err := replay.Parse(header + last); err == nil || !strings.Contains(err.Error(), "line 2 is damaged") {
			t.Errorf("%q: %v", last, err)
		}
	}
}
