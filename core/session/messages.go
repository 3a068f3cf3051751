package session

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"minebus/core"
)

// linesKept is how far back the prints can be scrolled.
const linesKept = 2000

// messages are what a session has to tell the player.
type messages struct {
	notices     []string
	news        []string
	information string
	printed     []string // by a script
	dropped     int      // lines that were printed before those
	marks       map[[2]int]core.Mark
}

// Notify leaves a message for the player.
func (s *Session) Notify(message string) { s.notices = append(s.notices, message) }

// Inform sets a line that is shown for as long as there is nothing else to say.
func (s *Session) Inform(line string) { s.information = line }

// Information returns that line.
func (s *Session) Information() string {
	if name := s.timeline.Recording().PlayerName(); s.information == "" && name != "" {
		return "Played by " + name
	}
	return s.information
}

// Printed returns the last lines that a script has printed, after those that the
// recording on show has up to here.
func (s *Session) Printed() []string {
	if v := s.Viewer(); v != nil && v.hasPrints {
		recorded := v.said().Printed()
		return slices.Concat(recorded[max(len(recorded)-linesKept, 0):], s.printed)
	}
	return s.printed
}

// PrintCount returns how many lines Printed would have if none were ever dropped.
func (s *Session) PrintCount() int {
	count := s.dropped + len(s.printed)
	if v := s.Viewer(); v != nil {
		count += len(v.said().Printed())
	}
	return count
}

// HasPrints reports whether anything has been printed, or will be as the recording plays.
func (s *Session) HasPrints() bool {
	return len(s.printed) > 0 || s.Viewer() != nil && s.Viewer().hasPrints
}

// Marks returns the marks of a script or a recording. They go when the person makes a move.
func (s *Session) Marks() iter.Seq[core.Mark] {
	if v := s.Viewer(); v != nil {
		return v.said().Marks()
	}
	return maps.Values(s.marks)
}

// TakeNotices returns, once, the messages for the player.
func (s *Session) TakeNotices() []string {
	notices := s.notices
	s.notices = nil
	return notices
}

// A warner is the companion that tells the player what has gone wrong.
type warner struct {
	session    *Session
	said       []string
	checked    *core.Machine
	violations int // how many of its violations have been told
}

func (w *warner) Observe() {
	s := w.session
	if !s.Directed() { // a script gets them as errors
		for _, err := range s.machine.TakeRefusals() {
			s.Notify(err.Error())
		}
	}
	w.tellViolations()
	w.retryRecording()
	if notice := s.timeline.Recording().TornNotice(); notice != "" {
		w.once(s, "The recording was cut short: "+notice)
	}
	if divergence := s.timeline.Divergence(); divergence != nil {
		w.once(s, divergence.Error())
	}
}

// retryRecording writes what the recording lacks, and says when that begins to fail or to work.
func (w *warner) retryRecording() {
	s := w.session
	err := s.timeline.Flush()
	switch {
	case err != nil && !s.unwritten:
		s.Notify("The game goes on, but its recording cannot be written: " + err.Error())
	case err == nil && s.unwritten:
		s.Notify("The recording has caught up")
	}
	s.unwritten = err != nil
}

// tellViolations tells the first of those that are new, which is often the cause of the rest.
func (w *warner) tellViolations() {
	s := w.session
	if w.checked != s.machine {
		w.checked, w.violations = s.machine, 0
	}
	fresh := s.machine.Violations()[w.violations:]
	if len(fresh) == 0 || !s.debugging && !s.machine.Config().Check {
		return
	}
	w.violations += len(fresh)
	message := fresh[0].Brief(s.machine.Program())
	if len(fresh) > 1 {
		message += fmt.Sprintf(" (and %d more)", len(fresh)-1)
	}
	s.Notify(message)
}

func (w *warner) once(s *Session, message string) {
	if !slices.Contains(w.said, message) {
		w.said = append(w.said, message)
		s.Notify(message)
	}
}

// Tell leaves a message for the player that is no alert, such as a companion's notice.
func (s *Session) Tell(message string) { s.news = append(s.news, message) }

// TakeNews returns, once, what Tell has left.
func (s *Session) TakeNews() []string {
	news := s.news
	s.news = nil
	return news
}

// Print shows a line from a script or a companion.
func (s *Session) Print(line string) {
	s.printed = append(s.printed, strings.Split(line, "\n")...)
	extra := max(len(s.printed)-linesKept, 0)
	s.printed, s.dropped = s.printed[extra:], s.dropped+extra
}
