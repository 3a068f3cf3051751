package companion

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"minebus/core/filewatch"
	"minebus/core/load"
	"minebus/core/session"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/store"
)

// A Company is all the Lua companions of one session. It starts them, and
// starts them again when their files are saved.
type Company struct {
	// Running, unless nil, returns the program whose own companions join in on a screen.
	Running func() *load.Loaded

	catalogue *load.Catalogue
	session   *session.Session
	options   host.Options // that its companions share
	stores    *store.Files
	members   []*member
	program   *load.Loaded // whose own companions have been admitted
	heir      *Companion   // the script that has handed over, if one has
	prompt    prompt
	offers    []offer // nil until they are asked for
	sent      bool    // one of them has queued an event
	untidy    bool    // one has left a lot of garbage
	told      int     // how many notices there have been in this turn
	headless  *bench  // nil on a screen
}

// A member is a companion's file, and what is running of it.
type member struct {
	file     source.File
	script   *host.Script
	running  *Companion
	summoned bool
	own      bool // the program names it
	watcher  *filewatch.Watcher
	saved    atomic.Bool
}

// Join is the load.Company for a session on a screen.
func (c *Company) Join(s *session.Session, running func() *load.Loaded) (leave func()) {
	c.Running = running
	return c.JoinShow(s, s.Print)
}

// JoinShow is Join for host.Show, which keeps what is printed.
func (c *Company) JoinShow(s *session.Session, show func(line string)) (leave func()) {
	c.options.Print = func(line string) { show(clip(line)) }
	c.join(s)
	for _, m := range c.members {
		c.watch(m)
	}
	c.admitProgramsOwn()
	return c.leave
}

func (c *Company) join(s *session.Session) {
	c.session = s
	s.Attach(c)
	for _, m := range c.members {
		c.start(m)
	}
}

// admitProgramsOwn starts, on a screen, the companions that the program's
// comments name. An edit to the program may name more.
func (c *Company) admitProgramsOwn() {
	if c.Running == nil || c.Running() == c.program {
		return
	}
	c.program = c.Running()
	files, err := c.program.Companions()
	if err != nil {
		c.warn(err.Error())
	}
	for _, file := range files {
		if c.member(file) != nil {
			continue
		}
		script, err := host.Load(file)
		if err != nil {
			c.report(file.Path, "is not loaded", err)
			continue
		}
		m := &member{file: file, script: script, own: true}
		c.members = append(c.members, m)
		c.start(m)
		c.watch(m)
	}
}

func (c *Company) leave() {
	for _, companion := range c.running() {
		companion.Close()
	}
	for _, m := range c.members {
		if m.watcher != nil {
			_ = m.watcher.Close() // nothing is lost by that
		}
	}
}

func (c *Company) member(file source.File) *member {
	for _, m := range c.members {
		if m.file.Path == file.Path && m.file.BuiltIn() == file.BuiltIn() {
			return m
		}
	}
	return nil
}

// running returns the companions that are not switched off.
func (c *Company) running() []*Companion {
	all := []*Companion{c.heir, c.prompt.running}
	for _, m := range c.members {
		all = append(all, m.running)
	}
	return slices.DeleteFunc(all, func(companion *Companion) bool { return companion == nil || companion.off })
}

func (c *Company) start(m *member) {
	if m.running != nil {
		m.running.Close()
	}
	kept, err := c.stores.Open(m.file)
	m.running = New(c, m.script, kept)
	m.running.own = m.own
	if err != nil {
		m.running.fail(err)
		return
	}
	m.running.run(m.summoned)
}

func (c *Company) watch(m *member) {
	if m.file.BuiltIn() {
		return
	}
	watcher, err := filewatch.New(func() { m.saved.Store(true); c.session.Wake() })
	if err != nil {
		c.report(m.file.Path, "will not be reloaded when it is saved", err)
		return
	}
	m.watcher = watcher
	watcher.Add(m.script.Paths()...)
}

// Observe implements session.Companion.
func (c *Company) Observe() {
	c.told = 0
	c.admitProgramsOwn()
	for _, m := range c.members {
		if saved := m.saved.Swap(false); saved {
			c.reload(m)
		}
		if !m.running.off && !m.running.running() {
			c.start(m)
			m.running.Jumped()
			c.session.Wake()
		}
	}
	if c.untidy {
		c.untidy = false
		releaseMemory()
	}
}

// reload keeps what is running unless the new version compiles.
func (c *Company) reload(m *member) {
	script, err := host.Load(m.file)
	if err != nil {
		c.report(m.file.Path, "is not reloaded", err)
		return
	}
	m.script = script
	if strings.HasPrefix(c.session.Information(), m.file.Path+" is ") {
		c.session.Inform("") // what was wrong with the last version
	}
	c.start(m)
	if !m.running.off {
		c.session.Tell("Reloaded " + m.file.Path)
	}
	m.watcher.Add(script.Paths()...)
	c.session.Wake() // for its first turn
}

var hasLine = text.Pattern(`:\d+: `)

// report says what has gone wrong. A screen has no room for the traceback.
func (c *Company) report(name, outcome string, err error) {
	first, traceback, _ := strings.Cut(err.Error(), "\n")
	err = errors.New(clip(first))
	if c.headless != nil {
		c.headless.warn(strings.TrimSpace(fmt.Sprintf("%s %s: %v\n%s", name, outcome, err, traceback)))
		return
	}
	message := fmt.Sprintf("%s %s: %v", name, outcome, err)
	c.session.Notify(message)
	if slices.ContainsFunc(c.members, func(m *member) bool { return m.file.Path == name && !m.file.BuiltIn() }) {
		c.session.Inform(message) // for someone who was in their editor when the notice came
	}
}

func (c *Company) warn(message string) {
	if c.headless != nil {
		c.headless.warn(message)
	} else {
		c.session.Notify(message)
	}
}

// tell drops the notices of a flood, which nobody could read.
func (c *Company) tell(notice string) {
	const most = 100
	if c.told++; c.told <= most {
		c.session.Tell(clip(notice))
	}
}

// clip bounds a text that Go keeps, where the limits of Lua do not see it.
func clip(text string) string {
	const longest = 2000
	return strings.Clone(text[:min(len(text), longest)])
}
