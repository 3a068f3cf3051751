package export

import (
	"fmt"
	"image"
	"sync"
	"time"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/progress"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

const (
	// frameTime is the time between looks at a program that is at work.
	frameTime = 40 * time.Millisecond
	// shortestFrame is the least that can be seen. A frame that lasts less gives way to the next.
	shortestFrame = shortestDelay * hundredth
	// longestStep is what that grows to while nothing changes.
	longestStep = 500 * time.Millisecond
	// longestFrame is how long a real-time game gets to finish drawing.
	longestFrame = 100 * time.Millisecond
	longestPause = 2 * time.Second
	// lastFrameTime lets the result be read before the film starts again.
	lastFrameTime = 3 * time.Second
)

// A film plays a recording as fast as it can, and keeps the time at which it is to be watched.
type film struct {
	load.Rendering
	timeline *replay.Timeline
	machine  *core.Machine
	viewer   *session.Viewer
	camera   *camera
	notes    *gameNotes
	bar      *progress.Bar

	owed             time.Duration // has passed since the frame on show appeared
	quiet            time.Duration // has passed since the last event
	seconds          int           // of the recording, as counted on the bar
	setup            int           // events to come that were queued at power-on, such as the size of the board
	paced, shortened bool
}

func newFilm(r load.Rendering, cellPixels image.Point) *film {
	s := r.Session
	f := &film{Rendering: r, timeline: s.Timeline(), machine: s.Machine(), viewer: s.Viewer(), camera: newCamera(s, cellPixels)}
	f.notes = newGameNotes(f.timeline)
	for _, device := range f.machine.Devices() {
		f.setup += len(f.machine.Queued(device.Name()))
	}
	at := f.viewer.Progress()
	f.seconds = int(at.Elapsed.Seconds())
	f.bar = progress.New(r.Messages, int64(at.Length.Seconds())-int64(f.seconds)+1, "seconds")
	return f
}

// roll calls show with each frame that differs from the last, and how long it lasts.
func (f *film) roll(show func(s shot, lasts time.Duration)) {
	defer f.bar.Clear()
	var shown shot
	for f.settle(); ; f.play(f.nextLook()) {
		next, ended := f.shoot(), f.timeline.Ended() || f.Context.Err() != nil
		if !next.equal(shown) && (ended || !f.camera.blank()) {
			if shown.canvas != nil && f.owed >= shortestFrame {
				f.shortened = f.shortened || f.owed > longestPause+frameTime
				show(shown, min(f.owed, longestPause))
				f.owed = 0
			}
			shown = next
		}
		if ended {
			show(shown, lastFrameTime)
			return
		}
	}
}

// rollAhead is roll with show on another goroutine, so that the machine plays on meanwhile.
func (f *film) rollAhead(show func(s shot, lasts time.Duration)) {
	const ahead = 8
	pending := make(chan func(), ahead)
	var showing sync.WaitGroup
	showing.Go(func() {
		for next := range pending {
			next()
		}
	})
	f.roll(func(s shot, lasts time.Duration) { pending <- func() { show(s, lasts) } })
	close(pending)
	showing.Wait()
}

func (f *film) shoot() shot { return f.camera.shoot().withNote(f.notes.current()) }

// nextLook returns the tick at which the next frame is due, unless an entry comes first.
func (f *film) nextLook() uint64 {
	m := f.machine
	if m.NextChange() == core.Never && f.quiet >= longestPause {
		return core.Never // a clock that ticks on is no reason to sit through a pause
	}
	next := m.NextChange()
	if after := f.camera.RedrawAfter(); after > 0 {
		next = min(next, m.Clock()+m.Ticks(after))
	}
	step := frameTime
	if f.owed > longestPause {
		step = min(f.owed/8, longestStep)
	}
	return max(next, m.Clock()+max(m.Ticks(step), 1))
}

// play runs to a tick or through the next entry, and on until there is something
// whole to show.
func (f *film) play(until uint64) {
	from, limit := f.timeline.Position(), core.Unlimited()
	skipping := until == core.Never && f.quiet >= longestPause
	limit.Clock = until
	f.viewer.Play(limit)
	at := f.timeline.Position()
	reached, moved := at.Clock, false
	if at.Entry != from.Entry {
		entry := &f.timeline.Recording().Entries[at.Entry-1]
		reached, moved = entry.Clock, entry.IsEvent() // a rewind has moved the clock since
	}
	passed := f.machine.Duration(max(reached, from.Clock) - from.Clock)
	if skipping && passed > frameTime {
		passed, f.shortened = frameTime, true
	}
	f.pass(passed)
	if moved {
		f.pace()
		f.settle()
	} else {
		f.finishFrame()
	}
	f.report()
}

// pace keeps the frame before a move on show, if the move took no time.
func (f *film) pace() {
	if f.setup > 0 {
		f.setup--
	} else if gap := f.timeline.Recording().Pace(f.quiet) - f.quiet; gap > 0 {
		f.owed, f.paced = f.owed+gap, true
	}
	f.quiet = 0
}

// settle lets the program deal with an event.
func (f *film) settle() {
	f.runOn(core.Limit{Input: true, Frame: true}, frameTime)
	f.finishFrame()
}

func (f *film) finishFrame() {
	if f.machine.InFrame() {
		f.runOn(core.Limit{Frame: true, Idle: true}, longestFrame)
	}
}

func (f *film) runOn(limit core.Limit, most time.Duration) {
	from := f.machine.Clock()
	limit.Count, limit.Clock, limit.Work = core.Never, from+f.machine.Ticks(most), core.Never
	f.viewer.PlayUpToNext(limit)
	f.pass(f.machine.Duration(f.machine.Clock() - from))
}

func (f *film) pass(d time.Duration) {
	f.owed, f.quiet = f.owed+d, f.quiet+d
}

// report shows the progress, and what has gone wrong with a companion.
func (f *film) report() {
	for _, notice := range f.Session.TakeNotices() {
		f.bar.Above(func() { fmt.Fprintln(f.Messages, text.Safe(notice)) })
	}
	f.Session.TakeNews() // is for someone at the keys
	if seconds := int(f.viewer.Progress().Elapsed.Seconds()); seconds > f.seconds {
		f.bar.Add(seconds - f.seconds)
		f.seconds = seconds
	}
}

// title says what was filmed, and how its time differs from the recording's.
func (f *film) title() string {
	title := "A minebus recording."
	if f.paced {
		title += " " + replay.PaceNote + "."
	}
	if f.shortened {
		title += fmt.Sprintf(" Pauses were shortened to %v.", longestPause)
	}
	return title
}
