package minesweeper

import (
	"slices"

	"minebus/core"
)

// Stage implements replay.Stager, for a program that takes a layout as its
// argument. A daily board is left to the dealer, which gives it its date and opening.
func (d *Device) Stage() (config core.Config, possible bool) {
	if _, refusal := d.layoutWords(); refusal != nil || d.opened() {
		return config, false
	}
	mines, known := d.Mines()
	layout := make([]byte, len(mines))
	for i, mine := range mines {
		if layout[i] = '0'; mine {
			layout[i] = '*'
		}
	}
	config = d.machine.Config()
	config.Seed = 0 // the run's would give its other boards away
	// An imported game has its mode after the layout.
	config.Args = append([]string{string(layout)}, config.Args[min(1, len(config.Args)):]...)
	config.Devices = slices.Clone(config.Devices)
	for i, spec := range config.Devices {
		switch spec.Name {
		case Name:
			config.Devices[i].Options = core.Options{boardOption: d.size.String()}
		case DealerName:
			config.Devices[i].Options = core.Options{"mode": string(d.mode())}
		}
	}
	return config, known
}

// IsMove implements replay.Stager.
func (*Device) IsMove(event core.Event) bool {
	return slices.Contains([]string{leftVerb, rightVerb, tallyVerb, uncoverVerb}, event.Verb)
}
