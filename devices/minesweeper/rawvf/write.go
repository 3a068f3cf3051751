package rawvf

import (
	"bufio"
	"cmp"
	"fmt"
	"io"

	"minebus/core/replay"
	"minebus/devices/minesweeper/internal/video"
)

// levels are the sizes that other tools know by name. Their Beginner is 8x8.
var levels = map[string]string{"8x8/10": "Beginner", "16x16/40": "Intermediate", "30x16/99": "Expert"}

func exportGame(timeline *replay.Timeline, w io.Writer) error {
	v, err := video.Export(timeline)
	if err != nil {
		return err
	}
	out, size := bufio.NewWriter(w), v.Size
	fmt.Fprint(out, "RawVF_Version: Rev6\nProgram: minebus\n")
	if v.Player != "" {
		fmt.Fprintf(out, "Player: %s\n", v.Player)
	}
	if v.Paced {
		fmt.Fprintf(out, "Comment: %s\n", replay.PaceNote)
	}
	fmt.Fprintf(out, "Level: %s\nWidth: %d\nHeight: %d\nMines: %d\nMarks: Off\n", cmp.Or(levels[size.String()], "Custom"), size.Cols, size.Rows, size.Mines)
	if name := modeName(v.Mode); name != "" {
		fmt.Fprintf(out, "Mode: %s\n", name)
	}
	fmt.Fprintf(out, "Time: %.3f\nBBBV: %g\nBoard:\n", v.Seconds, v.Summary.Measures["bbbv"])
	for row := range size.Rows {
		fmt.Fprintln(out, v.Layout[row*size.Cols:][:size.Cols])
	}
	fmt.Fprintln(out, "Events:")
	for _, a := range v.Actions {
		x, y := v.Pixel(a)
		fmt.Fprintf(out, "%.3f %s %d %d (%d %d)\n", a.Seconds, a.Kind, x/video.CellPixels+1, y/video.CellPixels+1, x, y)
	}
	return out.Flush()
}
