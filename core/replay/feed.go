package replay

import (
	"errors"
	"fmt"

	"minebus/core"
)

// patience is how many instructions an edited program may take to wait again.
const patience = 20_000_000

// Catch runs an edited program up to where it would see an entry of a recording:
// to the entry's tick, so that it reads the same time, and then until it waits.
// It stops early at a count.
func (t *Timeline) Catch(e *Entry, count uint64) error {
	m := t.machine
	limit := core.ToClock(e.Clock)
	limit.Hold, limit.Work = true, e.Count-min(e.Count, m.Count())+patience
	limit.Count = count
	stop := t.runMachine(limit)
	for stop == core.Exhausted && m.Asleep() { // it is not stuck, but its frames are a lot of work
		stop = t.runMachine(limit)
	}
	if there := e.Kind == Delivery && m.Ready(e.Event.Device) || e.Kind == Stop && m.Pausing(); !there && stop != core.Paused {
		limit = core.UntilInput(patience)
		limit.Hold, limit.Count = true, count
		stop = t.runMachine(limit)
	}
	switch halt := m.Halted(); {
	case stop == core.Paused || m.Count() >= count:
		return ErrPaused
	case halt != nil && halt.Err != nil:
		return halt.Err
	case e.Kind != Delivery || m.Ready(e.Event.Device):
		return nil
	case halt != nil:
		return errors.New("the program has exited")
	case stop == core.Exhausted:
		return fmt.Errorf("%sthe program ran for %d instructions without waiting for input", m.Where(), patience)
	}
	return fmt.Errorf("%sthe program is not waiting for the %s device", m.Where(), e.Event.Device)
}

// Retrace returns the entries that bring an edited game from power-on to the present
// position: the last reboot, the events since, and a Stop.
func (t *Timeline) Retrace() (way []Entry) {
	for _, place := range t.recording.lineage(t.at) {
		switch e := t.recording.entry(place); {
		case e.IsReboot():
			way = []Entry{{Event: e.Event}}
		case e.Kind == Delivery:
			way = append(way, *e)
		}
	}
	return append(way, Entry{Kind: Stop, Moment: momentOf(t.machine)})
}

// ErrPaused says that a hook or the count has stopped Catch.
var ErrPaused = errors.New("paused")
