package scripts

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"minebus/scripts/internal/host"
)

// moveGap is a pace at which a person can follow a script's clicks.
const moveGap = 300 * time.Millisecond

// setAskedFlags sets the flags that a script's comments ask for, below those that were given.
func setAskedFlags(command *cobra.Command, script *host.Script) error {
	flags := command.Flags()
	asked := map[string]string{}
	for _, name := range []string{"mode", "clock", "start", "delay-slots", "dialect", "memory", "self-modifying"} {
		asked[name] = script.Asks(name)
	}
	// The main file is of the script's own program, and not of one that follows its name.
	if dash := command.ArgsLenAtDash(); dash == 1 || flags.NArg() == 1 {
		asked["main"] = script.Asks("main")
	}
	switch folder := script.Asks("files"); folder {
	case "":
	case ".":
		asked["files"] = script.Locate(folder)
	default:
		return fmt.Errorf(`%s: a script can ask only for "files .", which is its own folder; use --files for another`, script.Name())
	}
	for _, name := range slices.Sorted(maps.Keys(asked)) {
		if value, flag := asked[name], flags.Lookup(name); value != "" && flag != nil && !flag.Changed {
			if err := flags.Set(name, value); err != nil {
				return fmt.Errorf("%s: %w", script.Name(), err)
			}
		}
	}
	given, _ := flags.GetStringArray("device") // it is among the machine flags
	for _, device := range script.AsksAll("device") {
		name := deviceName(device)
		if !slices.ContainsFunc(given, func(other string) bool { return filepath.Base(deviceName(other)) == filepath.Base(name) }) {
			if filepath.Ext(name) != "" {
				device = script.Locate(name) + device[len(name):]
			}
			_ = flags.Set("device", device) // any text will do, and Load checks it
		}
	}
	return nil
}

// deviceName returns a --device value without its options.
func deviceName(written string) string {
	drive := filepath.VolumeName(written)
	name, _, _ := strings.Cut(written[len(drive):], ":")
	return drive + name
}

// askedPace returns the least time between two moves on show.
func askedPace(script *host.Script) (time.Duration, error) {
	const longest = 60
	written := cmp.Or(script.Asks("pace"), fmt.Sprint(moveGap.Seconds()))
	seconds, err := strconv.ParseFloat(written, 64)
	if err != nil || !(seconds >= 0 && seconds <= longest) {
		return 0, fmt.Errorf("%s: the pace must be 0 to %d seconds, not %.20q", script.Name(), longest, written)
	}
	return time.Duration(seconds * float64(time.Second)), nil
}
