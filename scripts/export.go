package scripts

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/extract"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/mines"
)

const atFunction = `
---Lets the machine run until its clock shows a time.
---@param seconds number
local function at(seconds)
  machine:run_for(math.max(seconds - machine:time(), 0))
end

`

// playFunction takes the name of the board's variable.
const playFunction = `
---Runs a part of the replay, which is too long to compile in one piece.
---@param part string
local function play(part)
  local variables = setmetatable({ at = at, %[1]s = %[1]s }, { __index = _G })
  setfenv(assert(loadstring(part, "=part of the replay")), variables)()
end

`

// The time to compile a function grows with the square of its constants, so the
// moves of a replay are cut into parts if they pass longReplay bytes.
const longReplay, partSize = 64 << 10, 8 << 10

// writeLua writes a recording as a script, without the moves that were undone.
// The script looks for its files by the names in config, and has any more requests.
func writeLua(c *load.Catalogue, timeline *replay.Timeline, config core.Config, w io.Writer, more ...string) error {
	recording, out := timeline.Recording(), bufio.NewWriter(w)
	fmt.Fprintln(out, "-- A click replay. Run it with: minebus script THIS.lua --show")
	for _, request := range append(requests(c, config), more...) {
		fmt.Fprintf(out, "-- minebus: %s\n", oneLine(request))
	}
	if needsPace(timeline) {
		fmt.Fprintf(out, "-- minebus: pace %g\n-- %s with --show.\n", replay.PacedGap.Seconds(), replay.PaceNote)
	} else {
		fmt.Fprintln(out, "-- minebus: pace 0")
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
	var moves strings.Builder
	for _, e := range entries {
		if e.Kind == replay.Delivery {
			fmt.Fprintln(&moves, at(e.Clock), timed(e.Event))
		}
	}
	writeMoves(out, moves.String())
	fmt.Fprintln(out, at(timeline.Machine().Clock()))
	return out.Flush()
}

// writeMoves writes lines of Lua, in parts if there are many.
func writeMoves(out io.Writer, moves string) {
	if len(moves) <= longReplay {
		fmt.Fprint(out, moves)
		return
	}
	fmt.Fprintf(out, playFunction, mines.Binding.Variable)
	for moves != "" {
		end := min(partSize, len(moves)) - 1
		end += strings.IndexByte(moves[end:], '\n') + 1
		part := moves[:end]
		moves = moves[end:]
		if len(part) > lua51.MaxSource { // One move has more text than loadstring takes.
			fmt.Fprint(out, part)
			continue
		}
		level := ""
		for strings.Contains(part, "]"+level+"]") {
			level += "="
		}
		fmt.Fprintf(out, "play([%s[\n%s]%s])\n", level, part, level)
	}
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

// needsPace reports whether any move took no time.
func needsPace(timeline *replay.Timeline) bool {
	recording, m := timeline.Recording(), timeline.Machine()
	var last *replay.Entry
	for _, e := range recording.Lineage() {
		switch {
		case e.IsReboot():
			last = nil
		case e.Kind != replay.Delivery || e.Event.Device == core.Controls:
		case last != nil && recording.Pace(m.Duration(e.Clock-last.Clock)) != m.Duration(e.Clock-last.Clock):
			return true
		default:
			last = &e
		}
	}
	return false
}

// requests returns what a script must ask for in comments, since Lua cannot set it up.
func requests(c *load.Catalogue, config core.Config) (lines []string) {
	folder, main, isCartridge := cartridgeOf(c, config)
	if isCartridge {
		lines = append(lines, "program "+folder, "main "+main)
	} else {
		for _, name := range c.MainFiles(config.Program) {
			lines = append(lines, "program "+name)
		}
	}
	if label := extract.StartLabel(config.Program); label != "" {
		lines = append(lines, "start "+label)
	}
	if config.Program.DelaySlots {
		lines = append(lines, "delay-slots true")
	}
	if config.Program.Dialect != "" {
		lines = append(lines, "dialect "+config.Program.Dialect)
	} else if _, asked := source.Directive("dialect", config.Program.Sources...); asked && len(c.Dialects()) > 0 {
		lines = append(lines, "dialect "+c.Dialects()[0]) // a flag overruled the comment
	}
	if config.Program.Memory != "" {
		lines = append(lines, "memory "+config.Program.Memory)
	}
	if config.Program.SelfModifying {
		lines = append(lines, "self-modifying true")
	}
	if config.Rate != core.DefaultRate {
		lines = append(lines, fmt.Sprint("clock ", config.Rate))
	}
	if mode := firstMode(config); mode != "" {
		lines = append(lines, "mode "+mode)
	}
	unasked := c.DevicesFor(config.Program)
	for _, spec := range config.Devices {
		standard := slices.ContainsFunc(unasked, func(other core.DeviceSpec) bool { return other.String() == spec.String() })
		// Only its own comments can name a file in a zip.
		zipped := isCartridge && source.IsZip(config.Cartridge) && strings.HasPrefix(filepath.ToSlash(spec.Name), folder+"/")
		if !standard && !zipped && spec.Name != minesweeper.Name && spec.Name != minesweeper.DealerName {
			lines = append(lines, "device "+spec.String())
		}
	}
	return lines
}

// cartridgeOf returns a program's cartridge as its command line named it, and the main file in that.
func cartridgeOf(c *load.Catalogue, config core.Config) (folder, main string, found bool) {
	if config.Cartridge == "" || len(config.Program.Sources) == 0 {
		return "", "", false
	}
	whole := filepath.ToSlash(config.Cartridge)
	parts := strings.Split(filepath.ToSlash(config.Program.Sources[0].Name), "/")
	up := 0
	for up < len(parts)-1 && parts[up] == ".." {
		up++
	}
	// The main file's path begins with the end of the cartridge's, unless that was "." or "..".
	end := len(parts) - 1
	for end > up && !strings.HasSuffix("/"+whole, "/"+strings.Join(parts[up:end], "/")) {
		end--
	}
	folder = cmp.Or(strings.Join(parts[:end], "/"), ".")
	if _, clashes := c.BuiltIn(load.ProgramKind, folder); clashes {
		folder = whole
	}
	return folder, strings.Join(parts[end:], "/"), true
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
func oneLine(request string) string {
	return text.Safe(strings.NewReplacer("\n", " ", "\r", " ").Replace(request))
}
