package session

import "time"

// A Search is a long way through a run: back in the debugger, or to another
// place in a recording. Until it has ended, the machine is nowhere in particular.
type Search struct {
	What  string
	Share float64 // of the way, from 0 to 1
}

// Search returns the search that is under way, if there is one.
func (s *Session) Search() (search Search, running bool) {
	if s.searchingBack() {
		return Search{"Searching backwards", s.debugger.Progress()}, true
	}
	if v := s.Viewer(); v != nil && v.target != nil {
		return Search{"Seeking", min(float64(v.timeAt(s.timeline.Position()))/float64(v.timeAt(*v.target)+1), 1)}, true
	}
	return Search{}, false
}

// StopSearch gives up a search. The debugger goes back to where it began, and a
// viewer pauses where it has got to.
func (s *Session) StopSearch() {
	if s.searchingBack() {
		s.debugger.Stop()
	}
	if v := s.Viewer(); v != nil && v.target != nil {
		v.target, v.takingOver = nil, false
		s.SetPaused(true)
	}
}

func (s *Session) searchingBack() bool { return s.debugger != nil && s.debugger.Searching() }

// keepAt calls a function until it reports that it is done, for a few slices at most.
func keepAt(step func() (done bool)) (done bool) {
	for deadline := time.Now().Add(4 * slice); !done && time.Now().Before(deadline); {
		done = step()
	}
	return done
}
