package host

import "cmp"

// A startup is the program's run from power-on until it first wants input. It
// is put off until Lua needs the machine, since Lua may want to watch it instead.
type startup struct {
	done     bool // or skipped
	required bool
	failure  error // kept only if it is required
}

// Start runs the program until it first wants input, unless that has been done.
func (h *Host) Start() error {
	s := &h.startup
	done := s.done
	s.done = true
	if done || s.failure != nil {
		return s.failure
	}
	_, err := h.settle()
	if s.required {
		s.failure = err
	}
	return err
}

// SkipStart leaves the program where it is.
func (h *Host) SkipStart() { h.startup.done = true }

// RequireStart makes a failure to start final: Start returns it ever after, so
// that pcall cannot hide it. Only Lua that begins with a reboot that does not
// wait is spared. A failure that is known from an equal run is not run into again.
func (h *Host) RequireStart(known error) { h.startup.required, h.startup.failure = true, known }

// Finish returns how Lua has fared that ended with an error, or with nil. Even
// if it never looked at the machine, the program must start and have no fault.
func (h *Host) Finish(err error) error { return cmp.Or(h.Start(), err, h.takeFault()) }

// beforeReboot starts the program if that is required. A reboot that does not
// wait needs no start, but does not excuse one that has failed.
func (h *Host) beforeReboot(wait bool) error {
	if h.startup.required && (wait || h.startup.done) {
		return h.Start()
	}
	return nil
}
