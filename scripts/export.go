package scripts

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/replay"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
)

const atFunction = `
---Lets the machine run until its clock shows a time.
---@param seconds number
local function at(seconds)
  machine:run_for(math.max(seconds - machine:time(), 0))
end

`

// exportLua writes a recording as a script, without the moves that were undone.
func exportLua(timeline *replay.Timeline, w io.Writer) error {
	recording, out := timeline.Recording(), bufio.NewWriter(w)
	fmt.Fprintf(out, "-- A click replay. Run it with: minebus script THIS.lua --show%s\n", oneLine(neededFlags(recording.Config)))
	if len(recording.Program.Sources) > 0 {
		fmt.Fprintf(out, "-- minebus: program %s\n", oneLine(recording.Program.Sources[0].Name))
	}
	if mode := firstMode(recording.Config); mode != "" {
		fmt.Fprintf(out, "-- minebus: mode %s\n", oneLine(mode))
	}
	fmt.Fprint(out, atFunction)
	if board, err := minesweeper.Of(timeline.Machine()); err == nil && board.InUse() {
		fmt.Fprintf(out, "local %s = device(%q)\n", mines.Binding.Variable, board.Name())
	}
	at := func(clock uint64) string {
		return "at(" + strconv.FormatFloat(float64(clock)/float64(recording.Rate), 'f', -1, 64) + ")"
	}
	boot, entries := core.RebootEvent(recording.Seed, recording.Start, recording.Args...), recording.Lineage()
	if len(entries) > 0 && entries[0].IsReboot() {
		boot, entries = entries[0].Event, entries[1:]
	}
	fmt.Fprintln(out, timed(boot))
	for _, e := range entries {
		if e.Kind == replay.Delivery {
			fmt.Fprintln(out, at(e.Clock), timed(e.Event))
		}
	}
	fmt.Fprintln(out, at(timeline.Machine().Clock()))
	return out.Flush()
}

// timed returns a statement that does not run past the time of the next event.
// A real-time game can take several within one frame.
func timed(event core.Event) string {
	statement := bindings.All.Statement(event)
	switch {
	case event.Device == core.Controls && event.Verb == core.RebootVerb:
		return strings.TrimSuffix(statement, " })") + ", wait = false })"
	case strings.HasPrefix(statement, "device("):
		return "machine:queue(" + strings.Join(append([]string{host.Quote(event.Device), host.Quote(event.Verb)}, host.Arguments(event)...), ", ") + ")"
	}
	return statement
}

// neededFlags returns what a script cannot set up by itself.
func neededFlags(config core.Config) string {
	var flags string
	if config.Rate != core.DefaultRate {
		flags = fmt.Sprintf(" --clock %d", config.Rate)
	}
	for _, spec := range config.Devices {
		if spec.Name != minesweeper.Name && spec.Name != minesweeper.DealerName && (spec.Source != "" || len(spec.Options) > 0) {
			flags += " --device " + spec.String()
		}
	}
	return flags
}

// firstMode returns the mode that the dealer starts in, or "" if there is none.
// The choice of a daily board is among the events.
func firstMode(config core.Config) string {
	for _, spec := range config.Devices {
		switch {
		case spec.Name != minesweeper.DealerName:
		case spec.Options["daily"] != "":
			return string(minesweeper.NoGuess)
		default:
			return cmp.Or(spec.Options["mode"], string(minesweeper.Course))
		}
	}
	return ""
}

// oneLine keeps text from a recording inside its comment.
func oneLine(text string) string {
	return strings.NewReplacer("\n", " ", "\r", " ", "\x1b", "?").Replace(text)
}
