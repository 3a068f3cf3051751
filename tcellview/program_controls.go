package tcellview

import (
	"cmp"
	"strings"

	"minebus/core"
	"minebus/tcellview/internal/widget"
)

// programHints says what the keys do while a device passes them all to the program.
func (v *view) programHints() []string {
	if controls := v.ProgramControls(); len(controls) > 0 {
		return v.hintsFor(controls)
	}
	return []string{"Keys\tgo to the program"}
}

// programHelp is a paragraph with the program's controls, or none. Those of a Lua game come with its pad.
func (v *view) programHelp() []string {
	if controls := v.ProgramControls(); len(controls) > 0 && !v.session.RunsByFrames() {
		return []string{controlHelp(&core.Holding{Controls: controls})}
	}
	return nil
}

// hintsFor writes controls for the footer.
func (v *view) hintsFor(controls []core.Control) (hints []string) {
	arrows := map[string]string{"left": "←", "right": "→", "up": "↑", "down": "↓"}
	for _, control := range controls {
		var titles []string
		for _, key := range control.Keys {
			title := widget.KeyTitle(key)
			titles = append(titles, v.Look.Pick(cmp.Or(arrows[key], title), title))
		}
		hints = append(hints, strings.Join(titles, " ")+"\t"+control.Label)
	}
	return hints
}
