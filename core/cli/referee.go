package cli

import (
	"fmt"

	"minebus/core"
)

// RefereeKind is the kind of shelf that holds the built-in referees.
const RefereeKind = "referee"

// Referee finds the referee that a program names with "# minebus: referee FILE":
// a file in its folder, or a built-in. The program was assembled from first.
func (c *Catalogue) Referee(program *core.Program, first File) (_ File, named bool, err error) {
	for comment := range commentsOf(program) {
		if word, name := comment.directive(); word == RefereeKind {
			first.Path = comment.source
			file, err := c.fileBeside(first, RefereeKind, name, c.BuiltIns(RefereeKind))
			if name == "" {
				err = fmt.Errorf(`"%s %s" needs the name of a file`, directive, word)
			}
			return file, true, comment.blame(err)
		}
	}
	return File{}, false, nil
}
