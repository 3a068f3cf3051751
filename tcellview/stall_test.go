package tcellview

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"minebus/devices/minesweeper"
)

func TestOnlyAHangCountsAsAStall(t *testing.T) {
	const takesAClick = "li $t0, 1\nsb $t0, 0xffff8000\nwait: beqz $t9, wait\nmore: "
	for rest, want := range map[string]bool{
		"j more":                    true,
		"addiu $t1, $t1, 1\nj more": true,
		"li $t9, 0\nj wait":         false,
		"li $v0, 32\nli $a0, 20\nsyscall\nj more":       false,
		"addiu $t1, $t1, 1\nsw $t1, 0xffff8000\nj more": false,
	} {
		path := filepath.Join(t.TempDir(), "program.asm")
		if err := os.WriteFile(path, []byte(takesAClick+rest), 0o600); err != nil {
			t.Fatal(err)
		}
		s, now := boot(t, []string{path}).session, time.Unix(1, 0)
		s.Advance(now)
		s.Send(now, minesweeper.LeftEvent(0, 0))
		s.Send(now, minesweeper.LeftEvent(0, 1))
		for range 6 {
			now = now.Add(time.Second)
			s.Advance(now)
		}
		if s.Stalled() != want {
			t.Errorf("%q: Stalled is %v", rest, !want)
		}
	}
}
