// Package debug moves a recorded machine forwards and backwards, to breakpoints
// and watchpoints. It knows the processor only as a core.Debuggable.
//
// Going forwards sets hooks and leaves the running to the caller, since that can
// take input and real time. Going backwards is seeking in the timeline.
package debug

import (
	"errors"
	"fmt"

	"minebus/core"
	"minebus/core/replay"
)

// A Debugger has no cost to its machine until a point or a goal is set.
type Debugger struct {
	timeline  *replay.Timeline
	machine   *core.Machine
	processor core.Debuggable
	points    []*stoppoint

	goal   goal
	search *search // nil unless it is looking backwards
	// left is where it last went on from, so that a breakpoint there is not hit again.
	left   replay.Position
	reason string
	before map[string]uint32 // the registers at the last stop
	nearby nearby            // kept while one step back follows another
}

// A nearby is a snapshot from a little earlier. Without one, each step back would
// play again, with the checks on, all that follows the timeline's last checkpoint.
type nearby struct {
	saved *replay.Saved
	count uint64
}

// A goal is where going forwards ends, if no point comes first.
type goal struct {
	count  uint64 // or core.Never
	remove func() // takes its hook off; it may be nil
}

// New makes a debugger for a timeline's machine.
func New(timeline *replay.Timeline) (*Debugger, error) {
	processor, ok := timeline.Machine().Processor().(core.Debuggable)
	if !ok {
		return nil, errors.New("this processor cannot be debugged")
	}
	d := &Debugger{timeline: timeline, machine: timeline.Machine(), processor: processor}
	d.Forget()
	return d, nil
}

// Processor returns the processor.
func (d *Debugger) Processor() core.Debuggable { return d.processor }

// Reason says why the machine is where it is, or is "".
func (d *Debugger) Reason() string { return d.reason }

// Changed reports whether a register has changed since the stop before.
func (d *Debugger) Changed(register string) bool {
	before, known := d.before[register]
	now, _ := d.machine.Processor().Register(register)
	return known && now != before
}

// depart is called before each move.
func (d *Debugger) depart() {
	d.Stop()
	d.nearby = nearby{}
	d.reason, d.left, d.before = "", d.timeline.Position(), map[string]uint32{}
	for _, group := range d.machine.Processor().Registers() {
		for _, name := range group.Names {
			d.before[name], _ = d.machine.Processor().Register(name)
		}
	}
}

// Stop gives up any goal or search.
func (d *Debugger) Stop() {
	if d.goal.remove != nil {
		d.goal.remove()
	}
	d.goal = goal{count: core.Never}
	d.abandonSearch()
}

// Forget is for when something else is about to move the machine. The goal, the
// reason and the marks on registers would be about a place that it has left.
func (d *Debugger) Forget() {
	d.Stop()
	d.reason, d.left, d.before, d.nearby = "", replay.Position{Entry: -1}, nil, nearby{}
}

// Limit returns the count at which running must stop for now.
func (d *Debugger) Limit() uint64 { return d.goal.count }

// Continue sets no goal, so that only a point stops the machine.
func (d *Debugger) Continue() { d.depart() }

// Step sets the goal of one instruction.
func (d *Debugger) Step() {
	d.depart()
	d.goal.count = d.machine.Count() + 1
}

// Next sets the goal of the next line, after any call on this one has returned.
func (d *Debugger) Next() {
	pc := d.machine.Processor().PC()
	origin, known := d.machine.Program().OriginOf(pc)
	if !known {
		d.Step()
		return
	}
	// Wherever the line leads, the first instruction there that is no deeper ends it.
	depth := d.processor.Depth()
	d.runTo(d.processor.Exits(core.Range{Base: origin.Address, Size: origin.Size}), func() bool { return d.processor.Depth() <= depth })
}

// Out sets the goal of returning from the routine.
func (d *Debugger) Out() error {
	calls, depth := d.processor.Calls(), d.processor.Depth()
	if len(calls) == 0 {
		return errors.New("nothing has called this code, so there is nothing to step out of")
	}
	d.runTo([]uint32{calls[len(calls)-1].Return}, func() bool { return d.processor.Depth() < depth })
	return nil
}

// RunTo sets the goal of a source line.
func (d *Debugger) RunTo(at core.Position) error {
	_, addresses, err := d.codeAt(at)
	if err == nil {
		d.runTo(addresses, func() bool { return true })
	}
	return err
}

func (d *Debugger) runTo(addresses []uint32, arrived func() bool) {
	d.depart()
	d.goal.remove = d.onExecute(addresses, nil, func() {
		if d.hasMoved() && arrived() {
			d.machine.Pause()
		}
	})
}

func (d *Debugger) hasMoved() bool {
	return d.timeline.Position().Count != d.left.Count || d.left.Entry < 0
}

func (d *Debugger) onExecute(addresses []uint32, holds func() bool, call func()) (remove func()) {
	var removers []func()
	for _, address := range addresses {
		remove, _ := d.machine.OnExecuteIf(address, holds, call) // New has checked the processor
		removers = append(removers, remove)
	}
	return func() {
		for _, remove := range removers {
			remove()
		}
	}
}

// Back goes one instruction back.
func (d *Debugger) Back() {
	const lead = 1 << 10
	near := d.nearby
	d.depart()
	from := d.timeline.Position()
	if from.Count == 0 {
		d.reason = "This is power-on."
		return
	}
	d.search = &search{origin: from, saved: d.timeline.Save()}
	if near.saved != nil && near.count < from.Count-1 {
		d.timeline.Revisit(*near.saved)
		d.nearby = near
	} else if arrived := d.timeline.Seek(d.timeline.AtCount(from, from.Count-min(lead, from.Count)), atOnce); arrived {
		d.nearby = nearby{new(d.timeline.Save()), d.machine.Count()}
	}
	d.goBack(d.timeline.AtCount(from, from.Count-1), "")
}

// BackToInput goes back to just after the last event before this instruction.
func (d *Debugger) BackToInput() {
	d.depart()
	at, event, found := d.timeline.LastDelivery()
	if !found {
		d.reason = "There was no input before this."
		return
	}
	d.goBack(at, fmt.Sprintf("Just after %s", event))
}

// Edit changes a register or a word, as a recorded event. What had happened
// after this point is left behind, as by an undo.
func (d *Debugger) Edit(target Target, value uint32) error {
	d.depart()
	if target.Register != "" {
		return d.timeline.Apply(core.SetRegisterEvent(target.Register, value))
	}
	return d.timeline.Apply(core.WriteEvent(target.Base, int(target.Size), value))
}
