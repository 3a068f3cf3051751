//go:build unix

package e2e

import (
	"flag"
	"fmt"
	"html"
	"image/color"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var picture = flag.String("picture", "", "save the screen of TestTerminalPicture as SVG in this file")

// halfAGame opens and flags what is certain at a person's pace, and stops short of the end.
const halfAGame = `local solver = require("solver")
local board = device("minesweeper")
board:left(8, 15)
for _ = 1, 7 do
  local view = solver.analyse(board)
  for row, col in view:mines() do
    if board:cell(row, col) == board.CLOSED then machine:run_for(0.3); board:right(row, col) end
  end
  for row, col in view:safe() do
    if board:cell(row, col) == board.CLOSED then machine:run_for(0.3); board:left(row, col) end
  end
end`

func TestTerminalPicture(t *testing.T) {
	folder := t.TempDir()
	script, recording := filepath.Join(folder, "half.lua"), filepath.Join(folder, "half.jsonl")
	if err := os.WriteFile(script, []byte(halfAGame), 0o600); err != nil {
		t.Fatal(err)
	}
	if out, err := exec.Command(binary(t), "script", script, "--board", "expert", "--mode", "noguess", "--seed", "25", "--record", recording).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	command := exec.Command(binary(t), "--resume", recording)
	command.Env = []string{"COLORTERM=truecolor"}
	s := startInTerminal(t, command)
	s.waitFor("30x16, 99 mines")
	s.waitFor("q quit")
	if flags := strings.Count(s.screen(), "⚑"); flags < 20 {
		t.Fatalf("only %d flags are on show:\n%s", flags, s.screen())
	}
	if *picture != "" {
		s.must(os.WriteFile(*picture, []byte(s.svg()), 0o644))
	}
}

func (s *terminal) svg() string {
	const width, height, margin = 10, 20, 10
	hex := func(c color.Color, otherwise string) string {
		if c == nil {
			return otherwise
		}
		r, g, b, _ := c.RGBA()
		return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var backs, texts strings.Builder
	for i := range 80 * 24 {
		cell, x, y := s.emulator.CellAt(i%80, i/80), margin+i%80*width, margin+i/80*height
		if back := hex(cell.Style.Bg, ""); back != "" {
			fmt.Fprintf(&backs, `<path d="M%d %dh%dv%dh-%[3]dz" fill="%[5]s"/>`, x, y, width, height, back)
		}
		if strings.TrimSpace(cell.Content) != "" {
			fmt.Fprintf(&texts, `<text x="%d" y="%d" fill="%s">%s</text>`, x, y+height*3/4, hex(cell.Style.Fg, "#bcbcbc"), html.EscapeString(cell.Content))
		}
	}
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">`+"\n"+
		`<rect width="%[1]d" height="%[2]d" rx="8" fill="#1c1c1c"/>`+"\n"+`<g shape-rendering="crispEdges">%s</g>`+"\n"+
		`<g font-family="DejaVu Sans Mono, Menlo, Consolas, monospace" font-size="16">%s</g>`+"\n</svg>\n",
		80*width+2*margin, 24*height+2*margin, &backs, &texts)
}
