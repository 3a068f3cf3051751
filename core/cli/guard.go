package cli

import (
	"slices"
	"time"

	"minebus/core"
	"minebus/core/guard"
)

// ScriptLimits are for a command that runs a program's scripts, and has no flags for limits.
var ScriptLimits = guard.Limits{Memory: 960 << 20, Stall: 8 * time.Second, Fixed: true}

// Guard has the command run again in a child process with limits. There it
// returns nil. In the parent it waits, and returns how the command is to end.
func Guard(limits guard.Limits) error {
	child, status, err := guard.Supervise(limits)
	if child || err != nil {
		return err
	}
	return &ExitError{Status: status}
}

// GuardScripts is Guard if a machine runs scripts. Nothing may be printed before it.
func GuardScripts(config core.Config) error {
	if !config.IsLuaGame() && !slices.ContainsFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Source != "" }) {
		return nil
	}
	return Guard(ScriptLimits)
}
