package session

import (
	"path/filepath"

	"minebus/core/games"
)

// History returns where the session keeps its games, or nil.
func (s *Session) History() *games.History { return s.options.History }

// RecordsTo reports whether the session is writing the recording at a path.
func (s *Session) RecordsTo(path string) bool {
	absolute, err := filepath.Abs(path)
	return err == nil && absolute == s.timeline.Path()
}
