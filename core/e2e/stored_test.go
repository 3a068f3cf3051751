//go:build unix

package e2e

import (
	"strings"
	"testing"
)

// TestStoredRecordingsStillPlay keeps the promise about stored data. The files
// were written by released versions: add to them, and never change one.
//
// Each v1-poll file pins a constant of mips/internal/cpu/poll.go from both
// sides. Its program prints how many turns each loop took until a device sensed
// the wait and ended it. The header holds the text of both, and it was made by
//
//	echo 'machine:run_for(60)' > wait.lua
//	minebus script wait.lua NAME.asm --device answer.lua --seed 1 --record v1-poll-NAME.jsonl
func TestStoredRecordingsStillPlay(t *testing.T) {
	for _, file := range frozenRecordings(t) {
		t.Run(file, func(t *testing.T) {
			t.Parallel()
			h := newHome(t)
			windows := h.write(t, "windows.jsonl", "\ufeff"+strings.ReplaceAll(readFrozen(t, file), "\n", "\r\n"))
			plain := strings.TrimPrefix(h.output(t, "replay", file, "--verify"), file)
			if converted := strings.TrimPrefix(h.output(t, "replay", windows, "--verify"), windows); converted != plain {
				t.Errorf("with CRLF and a byte-order mark, %q becomes %q", plain, converted)
			}
		})
	}
}
