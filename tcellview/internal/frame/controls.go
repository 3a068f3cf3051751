package frame

import (
	"strings"

	"minebus/core"
	"minebus/core/source"
)

// programControls remembers what a program says of its keys, since finding it reads all the source.
type programControls struct {
	program  *core.Program
	controls []core.Control
}

// ProgramControls returns what the program's comments say that its keys do, as
// in "minebus: control left,right move". It is for devices that pass on every key.
func (c *Composer) ProgramControls() []core.Control {
	if program := c.session.Machine().Program(); program != c.declared.program {
		c.declared = programControls{program: program}
		for comment := range source.Directives("control", program.Sources...) {
			// The keys may have a space after each comma.
			if keys, label := source.CutWord(strings.ReplaceAll(comment.Rest, ", ", ",")); label != "" {
				c.declared.controls = append(c.declared.controls, core.Control{Keys: strings.Split(keys, ","), Label: label})
			}
		}
	}
	return c.declared.controls
}
