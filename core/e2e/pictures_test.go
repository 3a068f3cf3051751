//go:build unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/vt"

	"minebus/core/replay"
)

// exporter records a script, and returns what exports that recording.
func exporter(t *testing.T, script, program string, flags ...string) func(format string, flags ...string) []byte {
	return exporterOf(t, "program.asm", script, program, flags...)
}

// exporterOf is exporter for a program in a file of any name.
func exporterOf(t *testing.T, file, script, program string, flags ...string) func(format string, flags ...string) []byte {
	folder := t.TempDir()
	for name, content := range map[string]string{"moves.lua": script, file: program} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	run := func(args ...string) []byte {
		var messages bytes.Buffer
		command := exec.Command(binary(t), args...)
		command.Dir, command.Stderr = folder, &messages
		out, err := command.Output()
		if err != nil {
			t.Fatalf("%v: %v\n%s", args, err, &messages)
		}
		return out
	}
	run(append([]string{"script", "moves.lua", "--record", "run.jsonl"}, flags...)...)
	return func(format string, flags ...string) []byte {
		return run(append([]string{"replay", "run.jsonl", "--export", format}, flags...)...)
	}
}

// lastPicture returns the end of a GIF and its delays, and checks that the PNG is the same.
func lastPicture(t *testing.T, gifFile, pngFile []byte) (*image.RGBA, []int) {
	film, err := gif.DecodeAll(bytes.NewReader(gifFile))
	if err != nil {
		t.Fatal(err)
	}
	screen := image.NewRGBA(image.Rect(0, 0, film.Config.Width, film.Config.Height))
	for _, part := range film.Image {
		draw.Draw(screen, part.Rect, part, part.Rect.Min, draw.Over)
	}
	still, err := png.Decode(bytes.NewReader(pngFile))
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(still.(*image.RGBA).Pix, screen.Pix) {
		t.Fatal("the GIF does not end as the PNG")
	}
	return screen, film.Delay
}

// castScreen returns a cast's title, and the text that it leaves on a terminal.
func castScreen(t *testing.T, cast []byte) (title, screen string) {
	var header struct {
		Version, Width, Height int
		Title                  string
	}
	lines := json.NewDecoder(bytes.NewReader(cast))
	if err := lines.Decode(&header); err != nil || header.Version != 2 {
		t.Fatalf("header %+v: %v", header, err)
	}
	terminal := vt.NewEmulator(header.Width, header.Height)
	for lines.More() {
		var event [3]any
		if err := lines.Decode(&event); err != nil {
			t.Fatal(err)
		}
		fmt.Fprint(terminal, event[2])
	}
	return header.Title, terminal.String()
}

func TestExportedBitmapIsExact(t *testing.T) {
	const program = `
      li $t0, 0x10010000
      li $t2, 12000
next: mul $t3, $t1, 1021
      sw $t3, ($t0)
      addiu $t0, $t0, 4
      addiu $t1, $t1, 1
      blt $t1, $t2, next
      li $v0, 10
      syscall`
	const width, height, scale, border = 200, 60, 3, 12
	export := exporter(t, "machine:run_for(1)", program, "program.asm", "--device", "bitmap:width=200,height=60")
	screen, _ := lastPicture(t, export("gif"), export("png"))
	for y := range height * scale {
		for x := range width * scale {
			rgb := (y/scale*width + x/scale) * 1021
			if got, want := screen.At(border+x, border+y), (color.RGBA{uint8(rgb >> 16), uint8(rgb >> 8), uint8(rgb), 0xff}); got != want {
				t.Fatalf("at %d, %d: %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestExportedGameIsPacedAndShortened(t *testing.T) {
	export := exporter(t, `local board = device("minesweeper")
board:right(0, 0); board:right(0, 1); board:left(8, 15)
machine:run_for(600)
board:right(0, 0)`, "", "--board", "expert", "--seed", "25")
	film := export("gif")
	_, delays := lastPicture(t, film, export("png"))
	if len(delays) > 10 || delays[1] != 15 || slices.Max(delays) != 300 || delays[len(delays)-1] != 300 {
		t.Errorf("the delays are %v", delays)
	}
	title, screen := castScreen(t, export("cast", "--with", "odds"))
	if !strings.Contains(title, replay.PaceNote) || !strings.Contains(title, "shortened") || !bytes.Contains(film, []byte(title)) {
		t.Errorf("the cast's title is %q; the GIF's comment should be the same", title)
	}
	if !strings.Contains(screen, "10:00") || !strings.Contains(screen, "Each dotted cell") || strings.Contains(screen, "event") {
		t.Errorf("the cast ends with:\n%s", screen)
	}
}

func TestExportedGameStandsAlone(t *testing.T) {
	export := exporter(t, `local board = device("minesweeper")
board:left(8, 15); machine:run_for(30); board:right(0, 0); board:reset()
machine:run_for(5); board:left(8, 15); machine:run_for(1.5); board:right(0, 0)`, "", "--board", "expert", "--seed", "25")
	if first, second := export("cast", "--game", "1"), export("cast", "--game", "2"); !bytes.Contains(first, []byte("shortened")) || bytes.Contains(second, []byte("shortened")) {
		t.Errorf("only the first game has a long pause:\n%.200s\n%.200s", first, second)
	}
}
