package replay

import "minebus/core"

// GoBack seeks along the present lineage to an earlier tick, and records nothing.
func (t *Timeline) GoBack(clock uint64) {
	to := t.Position()
	for to.Entry > 0 && t.recording.After(to.Entry).Clock > clock {
		to = t.recording.before(to.Entry)
	}
	to.Clock = min(to.Clock, clock)
	t.Seek(to, core.Never)
}
