package companion

import (
	"maps"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/core/text"
	"minebus/scripts/internal/host"
)

var occasions = []string{"start", "input", "frame", "draw", "finish", "jump"}

// mostHandlers catches a handler that adds handlers.
const mostHandlers = 1000

// progress is how much of the run a companion has been told of.
type progress struct {
	started bool
	place   int    // of the last event
	changed bool   // since the last frame
	work    uint64 // of the machine at the last frame
	due     uint64 // the tick at which it was to change by itself after that
	wrote   bool   // to memory or a register, in that frame
	patched bool   // and nothing else has happened since
}

func (c *Companion) on(l *lua.LState) int {
	occasion, handler := l.CheckString(1), l.CheckFunction(2)
	switch {
	case !slices.Contains(occasions, occasion):
		l.RaiseError("there is no %q to handle%s", occasion, text.Hint(occasion, occasions))
	case len(c.handlers[occasion]) >= mostHandlers:
		l.RaiseError("there are %d handlers for %q already; call on once, at the top level", mostHandlers, occasion)
	}
	c.handlers[occasion] = append(c.handlers[occasion], handler)
	return 0
}

func (c *Companion) fire(occasion string, args ...lua.LValue) {
	c.start()
	for _, handler := range c.handlers[occasion] {
		c.call(handler, args...)
	}
}

func (c *Companion) start() {
	if !c.started {
		c.started, c.changed = true, true
		c.fire("start")
	}
}

// Observe implements session.Companion.
func (c *Companion) Observe() {
	// A program that never rests has started by then.
	const longestStart = 100 * time.Millisecond
	s, m := c.group.session, c.group.session.Machine()
	c.newTurn()
	c.save() // what its hooks have stored
	_, searching := s.Search()
	switch {
	case searching:
	case !s.Resting():
		c.changed = true
		if m.Duration(m.Clock()) > longestStart {
			c.start()
		}
	case !c.started || c.changed || m.Clock() >= c.due && m.Work() != c.work:
		c.start()
		c.changed, c.work, c.due = false, m.Work(), m.NextChange()
		if c.due == m.Clock() && !m.Pausing() && m.Waiting() != nil {
			c.due = core.Never // only a hook keeps the wait loop turning
		}
		c.endFrame()
	}
}

// endFrame makes no frame of a write in the last one, or a trainer would keep an idle game running.
func (c *Companion) endFrame() {
	if c.patched && !c.host.Machine().Pausing() {
		c.patched = false
		return
	}
	c.wrote = false
	c.fire("frame")
	c.patched = c.wrote
}

// Handled implements session.Listener.
func (c *Companion) Handled(event core.Event) {
	if !c.running() {
		return
	}
	timeline := c.group.session.Timeline()
	passed := timeline.Recording().Entries[:timeline.Position().Entry]
	c.place = min(c.place, len(passed))
	c.place += 1 + slices.IndexFunc(passed[c.place:], func(e replay.Entry) bool { return e.Kind == replay.Delivery && e.Event.Equal(event) })
	c.changed, c.patched = true, c.patched && event.Device == core.Controls
	c.echoes.hear()
	c.fire("input", c.eventTable(event, c.place))
}

func (c *Companion) eventTable(event core.Event, place int) *lua.LTable {
	table, args := c.host.Lua.L.NewTable(), c.host.Lua.L.NewTable()
	for _, arg := range host.EventValues(event) {
		args.Append(arg)
	}
	table.RawSetString("device", lua.LString(event.Device))
	table.RawSetString("verb", lua.LString(event.Verb))
	table.RawSetString("args", args)
	table.RawSetString("place", lua.LNumber(place))
	return table
}

// Finished implements session.Listener.
func (c *Companion) Finished(game core.Summary) {
	if !c.running() {
		return
	}
	table := c.host.Lua.L.NewTable()
	for _, name := range slices.Sorted(maps.Keys(game.Measures)) {
		table.RawSetString(name, lua.LNumber(game.Measures[name]))
	}
	table.RawSetString("result", lua.LString(game.Result))
	table.RawSetString("board", lua.LString(game.Board))
	table.RawSetString("mode", lua.LString(games.Mode(game)))
	table.RawSetString("seconds", lua.LNumber(game.Seconds))
	c.fire("finish", table)
}

// Jumped implements session.Listener.
func (c *Companion) Jumped() {
	c.place, c.changed, c.patched, c.echoes = c.group.session.Timeline().Position().Entry, true, false, echoes{}
	c.fire("jump")
}

// DrawPanel implements session.Panel.
func (c *Companion) DrawPanel(canvas *core.Canvas) {
	if panel := c.panel; c.running() && c.started {
		panel.Target = canvas
		c.fire("draw", panel.Value)
		panel.Target = &core.Canvas{} // in case Lua has kept hold of it
	}
}

type key struct {
	session.Binding
	function *lua.LFunction
}

// bind replaces what the key did. With no function, it frees the key.
func (c *Companion) bind(l *lua.LState) int {
	name, err := settings.KeyName(l.CheckString(1))
	c.host.Check(l, err)
	label, function := l.OptString(2, ""), l.OptFunction(3, nil)
	c.keys = slices.DeleteFunc(slices.Clone(c.keys), func(k key) bool { return k.Key == name })
	if function != nil {
		c.keys = append(c.keys, key{session.Binding{Key: name, Label: label, Do: func() { c.start(); c.call(function) }}, function})
	}
	return 0
}

// Bindings implements session.Binder.
func (c *Companion) Bindings() []session.Binding {
	var bindings []session.Binding
	for _, key := range c.keys {
		bindings = append(bindings, key.Binding)
	}
	return bindings
}
