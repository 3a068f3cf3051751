package cli

import (
	"minebus/core"
	"minebus/core/comments"
)

// RefereeKind is the kind of shelf that holds the built-in referees.
const RefereeKind = "referee"

// Referee finds the referee that a program names with "# minebus: referee FILE":
// a file in its folder, or a built-in. The program was assembled from first.
func (c *Catalogue) Referee(program *core.Program, first File) (_ File, named bool, err error) {
	comment, named := comments.First(RefereeKind, program.Sources...)
	if !named {
		return File{}, false, nil
	}
	file, err := c.namedBy(comment, first)
	return file, true, err
}
