package host

import (
	"errors"
	"fmt"

	"minebus/core"
)

// RunToEnd runs the program on all of its console input, and returns its output.
func (h *Host) RunToEnd(input string) ([]byte, error) {
	m, console := h.machine, h.machine.Console()
	if console == nil {
		return nil, errors.New("this machine has no console")
	}
	events := []core.Event{core.NewEvent(console.Name(), core.ConsoleClose)}
	if input != "" {
		events = []core.Event{core.NewEvent(console.Name(), core.ConsoleSend, input), events[0]}
	}
	for _, event := range events {
		if err := h.enqueue(event); err != nil {
			return nil, err
		}
	}
	limit := core.Unlimited()
	limit.Work, limit.Idle = h.options.Limits.wait(), true
	_, err := h.runWithinMaxWait(limit, "ending")
	output, dropped := console.Output()
	switch {
	case err != nil:
	case m.Halted() == nil && m.Waiting() == nil:
		err = core.LimitError(m.Where() + "the program never ends: it is in an endless loop")
	case m.Halted() == nil:
		err = fmt.Errorf("the program never ends: %w", h.whyStuck())
	case dropped > 0:
		err = fmt.Errorf("the program printed %d bytes, which is more than the console keeps", dropped+uint64(len(output)))
	}
	return output, err
}
