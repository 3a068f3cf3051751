// Package companion runs Lua beside whoever drives a session: overlays, panels,
// hot keys and hooks. docs/lua-api.md describes them for their writers.
//
// A companion shares the game's goroutine and process, so it runs under tight
// limits, and whatever goes wrong in it only switches it off.
package companion

import (
	"fmt"
	"maps"
	"runtime/debug"
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/text"
	"minebus/scripts/internal/bindings"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
	"minebus/scripts/internal/store"
)

// A Companion is one Lua state that looks on. It is good for one machine.
type Companion struct {
	group    *Group
	host     *host.Host
	store    *store.Store // unless its script's command keeps it
	name     string
	off      bool
	handlers map[string][]*lua.LFunction
	keys     []key
	marks    map[string]map[cell]core.Mark // by device
	panel    *host.Canvas
	refused  bool // an event of this turn has been
	helped   bool // the judge has heard of it in this turn
	own      bool // the program names it
	echoes   echoes
	progress
	annotations
}

// New makes a companion whose script has not run, and which is not attached.
func New(group *Group, script *host.Script, kept *store.Store) *Companion {
	options := group.options
	options.Timeline, options.Script, options.Store = group.session.Timeline(), script, kept
	group.setWaiting(kept)
	c := newDriving(group, options)
	c.store = kept
	c.lookOn()
	return c
}

// setWaiting bounds the wait for a store's lock on a screen, where it stops the game.
func (g *Group) setWaiting(kept *store.Store) {
	if g.headless != nil {
		kept.SetWaiting(g.warn, 0)
	} else {
		kept.SetWaiting(g.warn, 2*time.Second)
	}
}

// newDriving makes a companion whose script still drives the machine.
func newDriving(group *Group, options host.Options) *Companion {
	c := &Companion{group: group, name: options.Script.Name(), handlers: map[string][]*lua.LFunction{}, marks: map[string]map[cell]core.Mark{}}
	options.Bindings, options.Assisted = c.withMarks(bindings.All), c.assisted
	c.host = host.New(options)
	c.panel = host.NewCanvas(c.host.Lua, nil)
	l := c.host.Lua.L
	l.SetGlobal("on", l.NewFunction(c.on))
	l.SetGlobal("bind", l.NewFunction(c.bind))
	l.SetGlobal("notify", l.NewFunction(c.notify))
	l.SetGlobal("timeline", c.timelineClass().New(l, nil))
	return c
}

func (c *Companion) lookOn() {
	c.host.LookOn(onlooker{c})
	c.host.Lua.TakeTurns(c.roots)
	c.place = c.group.session.Timeline().Position().Entry
}

// roots returns the Lua that is kept alive from Go.
func (c *Companion) roots() []lua.LValue {
	roots := c.host.Hooks()
	for _, handler := range slices.Concat(slices.Collect(maps.Values(c.handlers))...) {
		roots = append(roots, handler)
	}
	for _, key := range c.keys {
		roots = append(roots, key.function)
	}
	for _, r := range c.reviews {
		roots = append(roots, r.each, r.done)
	}
	return roots
}

// run runs the top level of the script, and attaches the companion if that went well.
func (c *Companion) run(summoned bool) {
	l := c.host.Lua.L
	about := host.NewClass(l, "companion", nil)
	about.Constant("summoned", lua.LBool(summoned))
	l.SetGlobal("companion", about.New(l, nil))
	c.group.session.Attach(c)
	if err := c.host.RunScript(); err != nil {
		c.fail(err)
	}
}

// running reports whether Lua may be called. After --watch has replaced the
// machine, the group is about to replace the companion too.
func (c *Companion) running() bool {
	return !c.off && c.host.Machine() == c.group.session.Machine()
}

// call gives a function a turn of its own.
func (c *Companion) call(function *lua.LFunction, args ...lua.LValue) {
	c.newTurn()
	c.echoes.counted = false
	c.callInTurn(function, args...)
	c.echoes.counted = true
	c.save()
}

// save switches off a companion whose store holds what cannot be saved.
func (c *Companion) save() {
	if err := c.store.SaveSoon(); err != nil && c.isPrompt() {
		c.group.noteUnsaved(err)
	} else if err != nil {
		_ = c.store.Close() // which would say the same again
		c.store = nil
		c.fail(err)
	}
	for _, note := range c.store.TakeNotes() {
		c.group.warn(note)
	}
}

func (c *Companion) newTurn() {
	if c.running() {
		c.refused, c.helped = false, false
		c.host.Lua.NewTurn()
	}
}

func (c *Companion) callInTurn(function *lua.LFunction, args ...lua.LValue) {
	if !c.running() {
		return
	}
	err := c.store.Acquire()
	if err == nil {
		_, err = c.host.Lua.Call(function, args...)
	}
	if err != nil && c.isPrompt() {
		c.dropFunction(function, placed(err, function))
	} else if err != nil {
		c.fail(placed(err, function))
	}
}

// placed gives an error that names no line, such as that of error("x", 0), the function's.
func placed(err error, function *lua.LFunction) error {
	if function.Proto == nil || hasLine().MatchString(text.FirstLine(err)) {
		return err
	}
	return fmt.Errorf("%s:%d: %w", function.Proto.SourceName, function.Proto.LineDefined, err)
}

// fail switches the companion off, and says why.
func (c *Companion) fail(err error) {
	c.group.report(c.name, "is switched off", err)
	c.Close()
	if core.IsLimit(err) {
		c.group.mustCollect = true
	}
}

// Close takes away the companion, with its hooks, marks and keys.
func (c *Companion) Close() {
	if c.off {
		return
	}
	c.group.session.Detach(c)
	if err := c.store.Close(); err != nil {
		c.group.warn(err.Error())
	}
	c.host.Close()
	c.dropReviews()
	// Whoever still points here must not keep the Lua state alive.
	*c = Companion{group: c.group, name: c.name, off: true}
}

// releaseMemory gives the system what a companion has hoarded.
func releaseMemory() { go debug.FreeOSMemory() }

func (c *Companion) assisted(how string) {
	// A game's own companion shows its score from memory. Where a device judges the game, that could give the mines away.
	if c.own && how == host.ReadMemory {
		if _, judged := c.group.session.Machine().Summary(false); !judged {
			return
		}
	}
	if !c.helped {
		c.helped = true
		c.group.session.Assisted(how)
	}
}

func (c *Companion) notify(l *lua.LState) int {
	c.group.tell(lua51.ToString(l, l.CheckAny(1)))
	return 0
}

// An onlooker is the companion as its host has it.
type onlooker struct{ *Companion }

// Hook shares one turn among all the hooks of a slice, since many slow calls
// would stop the game as surely as an endless one.
func (o onlooker) Hook(function *lua.LFunction, args ...lua.LValue) {
	o.assisted("hooked the program")
	// A hook may write as often as a busy program sets it off, but a wait loop has no end.
	o.echoes.counted = o.group.session.Machine().Waiting() == nil
	o.callInTurn(function, args...)
}

func (o onlooker) Queue(event core.Event) error {
	s := o.group.session
	switch {
	case s.Viewer() != nil:
		o.refuse("cannot change a recording: press Enter to take over from here")
	case s.Machine().Halted() != nil && event.Device != core.Controls:
		o.refuse("cannot send an event: the program has ended")
	default:
		if err := o.echoes.send(s.Machine()); err != nil {
			return err
		}
		o.wrote = o.wrote || event.Device == core.Controls
		if err := s.Queue(event); err != nil {
			return err
		}
		o.assisted("sent an event")
		o.group.sent = true
	}
	return nil
}

func (o onlooker) refuse(why string) {
	if !o.refused {
		o.refused = true
		o.group.session.Notify(o.name + " " + why)
	}
}
