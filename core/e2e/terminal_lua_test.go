//go:build unix

package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// counterGame shows its presses, the frame of the last one, and the present frame.
const counterGame = `local frame, presses, last = 0, 0, 0
function update()
  frame = frame + 1
  if pad:pressed("a") or pad:pressed("b") then presses, last = presses + 1, frame end
end
function draw()
  screen:clear("black")
  screen:text(0, 0, ("first: presses %d, last %d, frame %d."):format(presses, last, frame))
end
`

// waitForMatch waits until the screen matches a pattern, and returns the first group.
func (s *terminal) waitForMatch(pattern string) string {
	s.t.Helper()
	var match []string
	expression := regexp.MustCompile(pattern)
	s.waitUntil(pattern, func() bool {
		match = expression.FindStringSubmatch(s.screen())
		return match != nil
	})
	return match[1]
}

func TestTerminalWatchLandsOnTheSameFrame(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "game.lua")
	save(t, path, counterGame)
	s := startTerminal(t, "play", path, "--watch")
	s.waitFor("presses 0")
	s.send("z")
	s.waitFor("presses 1")
	s.send(".")
	s.waitForMatch("(?i)(paused)")
	place := s.waitForMatch(`first: (presses 1, last \d+, frame \d+\.)`)

	for _, edit := range []struct{ broken, problem, word string }{
		{word: "second"},
		{"x = = 1", "game.lua:10:", "third"},
		{`function update() error("no good") end`, "no good", "fourth"},
	} {
		if edit.broken != "" {
			save(t, path, counterGame+edit.broken)
			s.waitFor(edit.problem)
		}
		save(t, path, strings.Replace(counterGame, "first", edit.word, 1))
		s.waitFor(edit.word + ": " + place)
	}
}

func TestTerminalLuaGameKeepsItsSlotsAndFilesOnResume(t *testing.T) {
	t.Parallel()
	folder, recording := t.TempDir(), filepath.Join(t.TempDir(), "run.jsonl")
	save(t, filepath.Join(folder, "main.lua"), `require("counter")`)
	save(t, filepath.Join(folder, "counter.lua"), counterGame)
	s := startTerminal(t, "play", folder, "--record", recording)
	s.waitFor("presses 0")
	s.send("z")
	saved := s.waitForMatch(`(presses 1, last \d+,)`)
	s.send("\x13") // Ctrl+S
	s.waitForMatch("(?i)(saved)")
	s.send("x")
	s.waitFor("presses 2")
	s.send("q")
	s.exitStatus()

	s.must(os.RemoveAll(folder))
	s = startTerminal(t, "--resume", recording)
	s.waitFor("presses 2")
	s.send("\x0f") // Ctrl+O
	s.waitFor(saved)
}
