package cli

import (
	"slices"
	"time"

	"minebus/core"
	"minebus/core/guard"
)

// Guard has the command run again in a child process with limits. There it
// returns nil. In the parent it waits, and returns how the command is to end.
func Guard(limits guard.Limits) error {
	if nested > 0 {
		return errNeedsProcess
	}
	child, status, err := guard.Supervise(limits)
	if child || err != nil {
		return err
	}
	return &ExitError{Status: status}
}

// guardDevices is Guard if any device is made from a file, and so runs a script.
func guardDevices(config core.Config) error {
	if !hasScriptedDevice(config) {
		return nil
	}
	return Guard(guard.Limits{Memory: 960 << 20, Stall: 8 * time.Second, Fixed: true})
}

func hasScriptedDevice(config core.Config) bool {
	return slices.ContainsFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Source != "" })
}
