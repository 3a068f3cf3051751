package host

import (
	"errors"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// This file has what a host needs to be a companion, or to drive beside one.

var errNotDriving = errors.New(`a companion cannot run the machine, call into it or take it to another time, since someone else drives: wait with on("input"), on("frame") or a hook`)

// An Onlooker stands in for the driving of a host that only looks on.
type Onlooker interface {
	// Queue takes an event for later.
	Queue(core.Event) error
	// Hook calls a function in mid-instruction, and deals with its failure.
	Hook(*lua.LFunction, ...lua.LValue)
}

// LookOn makes the host leave the driving to someone else, for good.
func (h *Host) LookOn(onlooker Onlooker) {
	h.onlooker, h.startup = onlooker, startup{done: true}
	h.options.Stage, h.options.Audience = nil, nil
}

// mayDrive says why the machine cannot be run or moved to another time.
func (h *Host) mayDrive() error {
	switch {
	case h.onlooker != nil:
		return errNotDriving
	case h.hooks.running:
		return errInHook
	}
	return nil
}

// ReadMemory is what Options.Assisted is told of a look at memory, registers or a device's state.
const ReadMemory = "read memory"

// revealing marks a method that shows what a player cannot see.
func (h *Host) revealing(how string, method lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if h.onlooker != nil {
			h.Assisted(how)
		}
		return method(l)
	}
}

// An Audience is the companions of a script that drives.
type Audience interface {
	// Present reports whether any is running.
	Present() bool
	// Look lets them see the machine, and reports whether they have sent events.
	Look() (sent bool)
}

// runWithCompanions runs in parts that end with each frame, whatever the speed
// of the host, and goes on until the companions' own events have been dealt with.
func (h *Host) runWithCompanions(limit core.Limit) core.Stop {
	const partWork, mostAnswers, shortestFrame = 50_000, 10_000, 8 * time.Millisecond
	m, answers := h.machine, 0
	return m.RunInSlices(limit, func(part core.Limit) core.Stop {
		part.Work = min(part.Work, partWork)
		switch {
		case !m.Pausing():
			part.Frame = true
		case m.NextChange() > m.Clock(): // asleep
			part.Clock = min(part.Clock, m.NextChange())
			part.Clock += min(1, limit.Clock-part.Clock)
		default: // it watches the time, and each look is not worth a frame
			part.Clock = min(part.Clock, m.Clock()+m.Ticks(shortestFrame)+1)
		}
		stop := h.runInSlices(part)
		sent := h.options.Audience.Look()
		if sent && answers < mostAnswers && (stop == core.WantsInput || stop == core.Idle) {
			answers++
			return core.Exhausted
		}
		return stop
	})
}

// Settle lets the program deal with what has been queued.
func (h *Host) Settle() error {
	_, err := h.settle()
	return err
}

// ReadOnlyDevice returns a device of another machine, without its events.
func (h *Host) ReadOnlyDevice(device core.Device) lua.LValue {
	return h.classWith(h.Lua.L, device, map[string]lua.LGFunction{}).New(h.Lua.L, device)
}

// Hooks returns the functions that are hooked to the machine.
func (h *Host) Hooks() []lua.LValue {
	var functions []lua.LValue
	for hook := range h.hooks.set {
		functions = append(functions, hook.function)
	}
	return functions
}

// Paths returns the script's file and those of the modules that it has required.
func (s *Script) Paths() []string {
	paths := []string{s.file.Path}
	for name, module := range s.modules {
		if builtIn := strings.HasPrefix(name, ":"); module != nil && !builtIn {
			paths = append(paths, module.Name())
		}
	}
	return paths
}
