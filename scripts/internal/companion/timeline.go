package companion

import (
	"cmp"
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/replay"
	"minebus/core/session"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// annotations are what a companion has to say about the recording, and its work on that.
type annotations struct {
	byPlace map[int]session.Annotation
	reviews []*review
}

// A review plays a copy of the recording on a machine of its own.
type review struct {
	timeline   *replay.Timeline
	next       int // the place to stop before
	each, done *lua.LFunction
	devices    map[string]lua.LValue
}

func (c *Companion) timelineClass() *host.Class {
	s := c.group.session
	return host.NewClass(c.host.Lua.L, "timeline", map[string]lua.LGFunction{
		"viewing":     func(l *lua.LState) int { return lua51.Push(l, lua.LBool(s.Viewer() != nil)) },
		"place":       func(l *lua.LState) int { return lua51.Push(l, lua.LNumber(s.Timeline().Position().Entry)) },
		"game":        func(l *lua.LState) int { return lua51.Push(l, gameOnShow(s.Timeline())) },
		"go_to":       c.goTo,
		"mark":        c.annotate,
		"clear_marks": func(*lua.LState) int { c.byPlace = nil; return 0 },
		"review":      c.review,
	})
}

func gameOnShow(t *replay.Timeline) lua.LNumber { return lua.LNumber(t.GameOnShow() + 1) }

func (c *Companion) goTo(l *lua.LState) int {
	place, viewer := int(host.Integer(l, 2)), c.group.session.Viewer()
	if viewer == nil {
		l.RaiseError("go_to works only in the replay viewer; ask timeline:viewing() first")
		return 0
	}
	viewer.GoTo(place)
	return 0
}

func (c *Companion) annotate(l *lua.LState) int {
	place, last := int(host.Integer(l, 2)), len(c.group.session.Timeline().Recording().Entries)
	if place < 1 || place > last {
		l.RaiseError("there is no place %d: the recording has %d entries, counted from 1", place, last)
	}
	if c.byPlace == nil {
		c.byPlace = map[int]session.Annotation{}
	}
	symbol := []rune(cmp.Or(clip(l.OptString(3, "")), "*"))[0]
	c.byPlace[place] = session.Annotation{Place: place, Symbol: symbol, Color: host.Color(l, l.Get(4)), Text: clip(l.OptString(5, ""))}
	return 0
}

// Annotations implements session.Annotator.
func (c *Companion) Annotations() []session.Annotation {
	return slices.SortedFunc(maps.Values(c.byPlace), func(a, b session.Annotation) int { return a.Place - b.Place })
}

func (c *Companion) review(l *lua.LState) int {
	const most = 16
	s := c.group.session
	r := &review{next: 1, each: l.CheckFunction(2), done: l.OptFunction(3, l.NewFunction(func(*lua.LState) int { return 0 })), devices: map[string]lua.LValue{}}
	if len(c.reviews) >= most {
		l.RaiseError("%d reviews are under way already; wait until one is done", most)
	}
	recording := *s.Timeline().Recording()
	recording.Entries, recording.Files = slices.Clone(recording.Entries), ""
	m, err := c.group.catalogue.NewMachine(recording.Config)
	c.host.Check(l, err)
	r.timeline = replay.Play(m, &recording)
	c.reviews = append(c.reviews, r)
	s.Wake()
	return 0
}

// Work implements session.Worker.
func (c *Companion) Work() (more bool) {
	const slice = 4 * time.Millisecond
	for began := time.Now(); len(c.reviews) > 0 && c.running() && time.Since(began) < slice; {
		c.reviewSome(c.reviews[0])
	}
	return len(c.reviews) > 0 && c.running()
}

func (c *Companion) reviewSome(r *review) {
	const work = 200_000
	recording := r.timeline.Recording()
	if r.next > len(recording.Entries) {
		c.reviews = c.reviews[1:]
		c.call(r.done)
		r.close()
		return
	}
	if entry := &recording.Entries[r.next-1]; entry.Kind == replay.Delivery {
		if arrived := r.timeline.Seek(recording.JustBefore(r.next), work); !arrived {
			return
		}
		event := c.eventTable(entry.Event, r.next)
		event.RawSetString("device_before", r.device(c.host, entry.Event.Device))
		event.RawSetString("game", gameOnShow(r.timeline))
		event.RawSetString("seconds", lua.LNumber(r.gameClock()))
		c.call(r.each, event)
	}
	r.next++
}

// gameClock returns the seconds of the game on show, which are 0 until it begins.
func (r *review) gameClock() float64 {
	if game, _ := r.timeline.Machine().Summary(false); !game.Past {
		return game.Seconds
	}
	return 0
}

func (r *review) device(h *host.Host, name string) lua.LValue {
	device, err := r.timeline.Machine().Device(name)
	if err != nil {
		return lua.LNil // the event was for the machine itself
	}
	if r.devices[name] == nil {
		r.devices[name] = h.ReadOnlyDevice(device)
	}
	return r.devices[name]
}

func (r *review) close() { _ = r.timeline.Machine().Close() } // it has no files

func (c *Companion) dropReviews() {
	for _, r := range c.reviews {
		r.close()
	}
}
