package rawvf

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
	"minebus/devices/minesweeper/internal/video"
)

const mouseMove = "mv"

var (
	mouseKinds = []string{"lc", "lr", "rc", "rr", "mc", "mr", "sc", "mt", mouseMove}
	timed      = text.Pattern(`^(-?\d|-$)`)
	// otherKind matches what happens to the board, the game or the window.
	otherKind = text.Pattern(`^(number\d|flag|pressed|pressedqm|closed|questionmark|blast|start|won|boom|nonstandard|sx|sy)$`)
	// position matches the pixels, and then perhaps the buttons that are held.
	position = text.Pattern(`^[^(]*\(\s*([^\s()]+)\s+([^\s()]+)\s*\)[^(]*(\([^()]*\)[^(]*)*$`)
)

// readEvent skips any line that is not about the mouse.
func (v *reader) readEvent(line string) error {
	fields := strings.Fields(strings.ToLower(line))
	kind := ""
	if len(fields) > 1 {
		kind, _, _ = strings.Cut(fields[1], "(")
	}
	switch {
	case slices.Contains(mouseKinds, kind):
		return v.readMouse(line, fields[0], video.Kind(kind))
	case slices.Contains(mouseKinds, fields[0]):
		return fmt.Errorf("%.40q has no time", line)
	case fields[0] == "reset" || kind == "reset":
		return video.Unsupported(`the event "reset", which lays mines anew in mid-game,`)
	case !timed().MatchString(line) || otherKind().MatchString(kind):
		return nil
	case len(fields) == 1 || len(fields) == 2 && len(kind) == 1:
		return fmt.Errorf("%.40q is cut short", line)
	case len(kind) <= 2 || strings.Contains(line, "("):
		return fmt.Errorf("%.20q is not a mouse event; those are %s", kind, strings.Join(mouseKinds, ", "))
	}
	return nil
}

func (v *reader) readMouse(line, when string, kind video.Kind) error {
	const longest = 1e6 // seconds
	seconds, err := strconv.ParseFloat(strings.Replace(when, ",", ".", 1), 64)
	switch {
	case err != nil || !(math.Abs(seconds) <= longest):
		return fmt.Errorf("%.20q is not a time in seconds", when)
	case seconds < v.latest:
		return fmt.Errorf("time runs backwards, from %g s to %g s", v.latest, seconds)
	}
	v.latest = seconds
	action := video.Action{Seconds: seconds, Kind: kind}
	if kind != video.ToggleMarks {
		if action.Row, action.Col, err = v.cellIn(line); err != nil {
			return err
		}
	}
	if kind != mouseMove {
		v.Actions = append(v.Actions, action)
	}
	return nil
}

func (v *reader) cellIn(line string) (row, col int, err error) {
	if pixels := position().FindStringSubmatch(line); pixels != nil {
		x, errX := strconv.ParseFloat(pixels[1], 64)
		y, errY := strconv.ParseFloat(pixels[2], 64)
		if errX == nil && errY == nil {
			return video.CellAt(y, v.cellPixels), video.CellAt(x, v.cellPixels), nil
		}
	}
	return 0, 0, fmt.Errorf("%.40q is cut short, or has no position such as (8 24)", line)
}
