package session

import (
	"fmt"
	"slices"
	"time"

	"minebus/core/replay"
)

// seekWork is how much of a seek is done between looks at the host's clock.
const seekWork = 8 * sliceWork

// A Viewer moves about in the recording that a session plays.
type Viewer struct {
	session    *Session
	recording  *replay.Recording
	events     []int                 // the places of the entries that are events
	times      []time.Duration       // when playing reaches each place, from 0
	gaps       map[int]time.Duration // waited after the events at some places, to give them a pace
	target     *replay.Position      // while a seek is under way
	takingOver bool                  // once the seek has arrived
	scouted    bool                  // there are checkpoints all the way to the end
	finder     *replay.GameFinder
	gameSteps  int // that wait until the games have been found
	commentary replay.Commentary
	hasPrints  bool
}

func newViewer(s *Session) *Viewer {
	recording := s.timeline.Recording()
	v := &Viewer{session: s, recording: recording, times: []time.Duration{0}, finder: s.timeline.FindGames(), hasPrints: recording.HasPrints()}
	v.gaps = map[int]time.Duration{}
	lastEvent := 0
	for i := range recording.Entries {
		e, from := &recording.Entries[i], recording.After(i).Clock
		passed := s.machine.Duration(max(e.Clock, from) - from)
		if e.IsEvent() {
			quiet := v.times[i] + passed - v.times[lastEvent]
			if gap := recording.Pace(quiet) - quiet; gap > 0 {
				v.gaps[lastEvent], passed = gap, passed+gap
			}
			v.events, lastEvent = append(v.events, i+1), i+1
		}
		v.times = append(v.times, v.times[i]+passed)
	}
	return v
}

// Viewer returns the session's viewer, or nil unless a recording is playing.
func (s *Session) Viewer() *Viewer {
	viewer, _ := s.driver.(*Viewer)
	return viewer
}

func (*Viewer) kind() Driver { return ByRecording }

func (v *Viewer) refusal() string {
	if v.session.debugging {
		return "A recording is playing: close the debugger, and press Enter to take over"
	}
	return "A recording is playing: press Enter to take over from here"
}

// said returns the prints and marks that the recording has where the machine is.
func (v *Viewer) said() *replay.Commentary {
	v.commentary.MoveTo(v.recording, v.session.timeline.Position().Entry)
	return &v.commentary
}

func (v *Viewer) length() time.Duration { return v.times[len(v.times)-1] }

func (v *Viewer) advance(now time.Time) (time.Duration, bool) {
	timeline, pacer := v.session.timeline, &v.session.pacer
	if v.target != nil {
		v.seekSome()
		return 0, true
	}
	// Playing ahead makes later seeks quick. A debugger's hooks would lose track of where they last fired.
	scouting := !v.scouted && v.session.debugger == nil
	for deadline := time.Now().Add(slice); scouting && !v.scouted && time.Now().Before(deadline); {
		v.scouted = timeline.Scout(seekWork)
	}
	finding := !v.finder.Done() && (v.scouted && v.session.debugger == nil || v.gameSteps != 0)
	if finding {
		v.findGames()
	}
	if v.target != nil {
		return 0, true
	}
	pacer.gaps = v.gaps
	pacer.catchUp(timeline, now)
	if scouting && !v.scouted || finding {
		return 0, true
	}
	return pacer.wait(timeline)
}

func (v *Viewer) seekSome() {
	s := v.session
	arrived := keepAt(func() bool { return s.timeline.Seek(*v.target, seekWork) })
	s.pacer.owed, s.pacer.last = 0, time.Time{}
	if !arrived {
		return
	}
	s.timeline.Finish()
	v.target = nil
	if v.takingOver {
		v.TakeOver()
	}
}

// Progress says where the viewer is.
type Progress struct {
	Elapsed, Length time.Duration
	Event, Events   int
	Ended           bool
	// Game is the present one, from 1, of the Games that have been found so far.
	Game, Games int
}

// Progress returns where the viewer is, or is on its way to.
func (v *Viewer) Progress() Progress {
	at := v.session.timeline.Position()
	if v.target != nil {
		at = *v.target
	}
	p := Progress{Length: v.length(), Events: len(v.events), Ended: v.target == nil && v.session.timeline.Ended()}
	p.Elapsed, p.Game, p.Games = v.timeAt(at), v.gameAt(at), len(v.finder.Games())
	p.Event, _ = slices.BinarySearch(v.events, at.Entry+1)
	return p
}

// timeAt returns when playing reaches a position.
func (v *Viewer) timeAt(at replay.Position) time.Duration {
	from := v.recording.After(at.Entry).Clock
	return min(v.times[at.Entry]+v.session.machine.Duration(max(at.Clock, from)-from), v.length())
}

// Step pauses, and goes so many events forward or back. It stops just before
// the event after that, so that what the last one did is on show.
func (v *Viewer) Step(events int) {
	v.session.SetPaused(true)
	v.session.leave()
	if next := max(v.Progress().Event+events, 0); next < len(v.events) {
		v.target = new(v.recording.JustBefore(v.events[next]))
	} else {
		v.target = new(v.recording.End())
	}
}

// Seek goes to a share of the recording's length, from 0 to 1.
func (v *Viewer) Seek(share float64) {
	// Going a little past an entry shows what it did.
	const margin = 20 * time.Millisecond
	v.session.leave()
	wanted := time.Duration(float64(v.length()) * max(share, 0))
	next, _ := slices.BinarySearch(v.times, wanted+1)
	if next == len(v.times) {
		v.target = new(v.recording.End())
		return
	}
	v.target = new(v.recording.JustBefore(next))
	v.target.Clock = min(v.target.Clock, v.recording.After(next-1).Clock+v.session.machine.Ticks(max(wanted-v.times[next-1], margin)))
}

// TakeOver lets the person play on from here, in a new recording. It refuses
// past a divergence, which the new recording would inherit.
func (v *Viewer) TakeOver() {
	s := v.session
	v.takingOver = v.target != nil
	if v.takingOver {
		v.seekSome()
		return
	}
	if d := s.timeline.Divergence(); d != nil && d.Place <= s.timeline.Position().Entry {
		s.Notify(fmt.Sprintf("Playback has diverged: go back to before event %d to take over", d.Place))
		return
	}
	s.timeline.GoLive()
	s.keeper.TakingOver()
	s.timeline.Recording().Created = time.Now().Truncate(time.Millisecond)
	s.timeline.Recording().Name = ""     // the moves from here on are not theirs
	s.timeline.Recording().Seeded = true // what comes next has been seen
	s.timeline.Recording().Challenge = ""
	s.timeline.Recording().Inherited = s.timeline.Position().Entry
	s.driver, s.pacer = person{s}, newPacer(s.options.FlatOut)
	if s.options.TookOver != nil {
		if err := s.options.TookOver(); err != nil {
			s.Notify("The game goes on, but is not recorded: " + err.Error())
		}
	}
}

// GoTo pauses just before an entry, counted from 1, or at the end if there is no such entry.
func (v *Viewer) GoTo(place int) {
	v.session.SetPaused(true)
	v.session.leave()
	v.target = new(v.recording.End())
	if place <= len(v.recording.Entries) {
		v.target = new(v.recording.JustBefore(max(place, 1)))
	}
	v.session.Wake()
}

// Share returns how far along the recording an entry lies, from 0 to 1.
func (v *Viewer) Share(place int) float64 {
	return float64(v.times[min(max(place, 0), len(v.times)-1)]) / float64(max(v.length(), 1))
}
