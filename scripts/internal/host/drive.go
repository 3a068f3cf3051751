package host

import (
	"errors"
	"fmt"

	"minebus/core"
	"minebus/core/guard"
)

var errInHook = errors.New("a hook may only look at the machine, or stop it with machine:stop()")

// run lets the machine go on, and turns whatever went wrong into an error.
func (h *Host) run(limit core.Limit) (core.Stop, error) {
	if err := h.mayDrive(); err != nil {
		return 0, err
	}
	if h.routines.barred() {
		h.routines.neededStart = true
		return 0, h.routines.brokenStart
	}
	m := h.machine
	if h.callLimit.spent() {
		return 0, h.callLimitError()
	}
	before, worked := m.Clock(), m.Work()
	limit.Work = h.callLimit.cap(limit.Work)
	left := h.options.MaxWork - min(m.Work()-h.began, h.options.MaxWork)
	capped := h.options.MaxWork > 0 && left < limit.Work
	if capped {
		limit.Work = left
	}
	runner := h.runInSlices
	if h.options.Audience != nil && !m.Trying() && h.options.Audience.Present() {
		runner = h.runWithCompanions
	}
	stop := runner(limit)
	h.callLimit.charge(m.Work() - worked)
	if m.Clock() != before && h.Lua != nil {
		h.Lua.Renew()
	}
	refusals, fault := m.TakeRefusals(), h.takeFault()
	switch {
	case h.hooks.failure != nil:
		return stop, h.hooks.takeFailure()
	case fault != nil:
		return stop, fault
	case len(refusals) > 0:
		return stop, refusals[0]
	case h.callLimit.spent():
		return stop, h.callLimitError()
	case capped && stop == core.Exhausted:
		return stop, core.LimitError(fmt.Sprintf("%sthe program has used up its limit of %d instructions in all", m.Where(), h.options.MaxWork))
	}
	return stop, nil
}

// runInSlices tells the watchdog now and then that a long run is no stall.
func (h *Host) runInSlices(limit core.Limit) core.Stop {
	const slice = 1 << 20
	if h.stage() != nil {
		return h.options.Stage.Run(limit)
	}
	return h.machine.RunInSlices(limit, func(rest core.Limit) core.Stop {
		defer guard.Beat()
		h.options.Store.ExitIfSignalled()
		rest.Work = min(rest.Work, slice)
		return h.options.Timeline.Run(rest)
	})
}

// runWithinMaxWait is run for something that ought to happen soon.
func (h *Host) runWithinMaxWait(limit core.Limit, without string) (core.Stop, error) {
	stop, err := h.run(limit)
	if err == nil && stop == core.Exhausted {
		flag := ""
		if h.options.Limits.hasFlags {
			flag = " (--max-wait)"
		}
		err = core.LimitError(fmt.Sprintf("%sthe program ran for %d instructions without %s, which is the limit%s: is it in an endless loop?",
			h.machine.Where(), h.options.Limits.wait(), without, flag))
	}
	return stop, err
}

// settle runs until the program wants input, is idle or has exited.
func (h *Host) settle() (core.Stop, error) {
	return h.runWithinMaxWait(core.UntilInput(h.options.Limits.wait()), "wanting input")
}

// Send gives the machine an event, and returns once the program has dealt with it.
func (h *Host) Send(event core.Event) error {
	h.beforeMove()
	return h.SendAtOnce(event)
}

func (h *Host) beforeMove() {
	if h.stage() != nil && !h.hooks.running {
		h.options.Stage.BeforeMove(h.options.MoveGap)
	}
}

// SendAtOnce is Send without the pause that someone who watches needs.
func (h *Host) SendAtOnce(event core.Event) error {
	if err := h.enqueue(event); err != nil || h.onlooker != nil {
		return err
	}
	typedAhead := h.isConsole(event.Device)
	if typedAhead && h.routines.barred() {
		return nil // a routine may read it
	}
	stop, err := h.settle()
	// A game may want input in the middle of a frame, or from another device.
	for err == nil && stop == core.WantsInput && h.awaitsProgram(event.Device) {
		stop, err = h.run(core.ToCount(h.machine.Count() + 1))
		if err == nil && stop == core.Reached {
			stop, err = h.settle()
		}
	}
	// Console input may be typed ahead, and anything may wait for a read to end.
	if err == nil && stop != core.WantsInput && stop != core.Paused && h.machine.HasQueued(event.Device) && !typedAhead {
		return fmt.Errorf("the program never took %s: %w", h.options.Bindings.Statement(event), h.whyStuck())
	}
	return err
}

func (h *Host) isConsole(device string) bool {
	return h.machine.Console() != nil && h.machine.Console().Name() == device
}

// An eventGuard is a device that knows which of its events the program has read.
type eventGuard interface {
	Holding() bool
	Unread() bool
}

// awaitsProgram reports whether the program must run on to get a device's events.
func (h *Host) awaitsProgram(name string) bool {
	m := h.machine
	device, _ := m.Device(name)
	guarded, ok := device.(eventGuard)
	return ok && !m.Blocked() && (guarded.Holding() || m.Pausing() && guarded.Unread())
}

// enqueue queues an event for a device.
func (h *Host) enqueue(event core.Event) error { return h.move(event, h.options.Timeline.Send) }

// apply delivers one of the machine's own events at once.
func (h *Host) apply(event core.Event) error { return h.move(event, h.options.Timeline.Apply) }

func (h *Host) move(event core.Event, send func(core.Event) error) error {
	if h.onlooker != nil {
		return h.onlooker.Queue(event)
	}
	if h.hooks.running {
		return errInHook
	}
	err := send(event)
	if errors.Is(err, core.ErrHalted) {
		if h.isConsole(event.Device) && event.Verb == core.ConsoleClose && h.machine.Halted().Err == nil {
			return nil // a program need not read its input to the end
		}
		return fmt.Errorf("%s cannot be delivered: %w", h.options.Bindings.Statement(event), h.whyStuck())
	}
	if err == nil {
		h.noteMove(event)
	}
	return err
}

// whyStuck explains a machine that has come to rest.
func (h *Host) whyStuck() error {
	switch m := h.machine; {
	case m.Halted() != nil && m.Halted().Err != nil:
		return Fault{m.Halted().Err}
	case m.Halted() != nil:
		return errors.New("the program has exited")
	case m.Waiting() != nil:
		return fmt.Errorf("%sit is waiting for input from the %s device", m.Where(), m.Waiting().Name())
	default:
		return fmt.Errorf("%sit is in a loop that changes nothing, and is not ready for input", m.Where())
	}
}

func (h *Host) noteMove(event core.Event) {
	const kept = 1 << 12
	h.moves = append(h.moves, event)
	if len(h.moves) > kept {
		h.moves = h.moves[1:]
	}
}
