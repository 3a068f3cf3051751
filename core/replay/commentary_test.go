package replay

import (
	"slices"
	"strings"
	"testing"

	"minebus/core"
)

func TestCommentaryFollowsSeeksAndIsBounded(t *testing.T) {
	live := &Timeline{live: true}
	r := &Recording{}
	move := func() { r.Entries = append(r.Entries, Entry{remark: live.commentator.take()}) }
	live.Print("first")
	live.Mark(core.Mark{Row: 1, Text: "a"})
	move()
	live.Print("second")
	live.ClearMarks()
	move()
	var c Commentary
	for _, step := range []struct{ place, lines, marks int }{{0, 1, 1}, {2, 2, 0}, {0, 1, 1}, {1, 2, 0}} {
		c.MoveTo(r, step.place)
		if marks := slices.Collect(c.Marks()); len(c.Printed()) != step.lines || len(marks) != step.marks {
			t.Errorf("after %d entries: %q and %v", step.place, c.Printed(), marks)
		}
	}
	for range 2 * mostCommentary / longestLine {
		live.Print(strings.Repeat("x", 2*longestLine))
		move()
	}
	c.MoveTo(r, len(r.Entries))
	if all := strings.Join(c.Printed(), ""); len(all) > mostCommentary || !strings.HasSuffix(all, "the limit is 4 MiB.") {
		t.Errorf("%d bytes were kept", len(all))
	}
}
