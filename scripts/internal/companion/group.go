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

// A Group is all the Lua companions of one session. It starts them, and
// starts them again when their files are saved.
type Group struct {
	// Running, unless nil, returns the program whose own companions join in on a screen.
	Running func() *load.Loaded

	catalogue   *load.Catalogue
	session     *session.Session
	options     host.Options // that its companions share
	stores      *store.Files
	members     []*member
	program     *load.Loaded // whose own companions have been started
	mainScript  *Companion   // the script that drove, once the person has taken over
	prompt      prompt
	offers      []offer     // nil until they are asked for
	sent        bool        // one of them has queued an event
	mustCollect bool        // one has left a lot of garbage
	told        int         // how many notices there have been in this turn
	headless    *fakeScreen // nil on a screen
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

// Join is the load.AttachCompanions for a session on a screen.
func (g *Group) Join(s *session.Session, running func() *load.Loaded) (leave func()) {
	g.Running = running
	return g.JoinShow(s, s.Print)
}

// JoinShow is Join for host.Show, which keeps what is printed.
func (g *Group) JoinShow(s *session.Session, show func(line string)) (leave func()) {
	g.options.Print = func(line string) { show(clip(line)) }
	g.join(s)
	for _, m := range g.members {
		g.watch(m)
	}
	g.startProgramCompanions()
	return g.leave
}

func (g *Group) join(s *session.Session) {
	g.session = s
	s.Attach(g)
	for _, m := range g.members {
		g.start(m)
	}
}

// startProgramCompanions starts, on a screen, the companions that the program's
// comments name. An edit to the program may name more.
func (g *Group) startProgramCompanions() {
	if g.Running == nil || g.Running() == g.program {
		return
	}
	g.program = g.Running()
	files, err := g.program.Companions()
	if err != nil {
		g.warn(err.Error())
	}
	for _, file := range files {
		if g.member(file) != nil {
			continue
		}
		script, err := host.Load(file)
		if err != nil {
			g.report(file.Path, "is not loaded", err)
			continue
		}
		m := &member{file: file, script: script, own: true}
		g.members = append(g.members, m)
		g.start(m)
		g.watch(m)
	}
}

func (g *Group) leave() {
	for _, companion := range g.running() {
		companion.Close()
	}
	for _, m := range g.members {
		if m.watcher != nil {
			_ = m.watcher.Close() // nothing is lost by that
		}
	}
}

func (g *Group) member(file source.File) *member {
	for _, m := range g.members {
		if m.file.Path == file.Path && m.file.BuiltIn() == file.BuiltIn() {
			return m
		}
	}
	return nil
}

// running returns the companions that are not switched off.
func (g *Group) running() []*Companion {
	all := []*Companion{g.mainScript, g.prompt.running}
	for _, m := range g.members {
		all = append(all, m.running)
	}
	return slices.DeleteFunc(all, func(companion *Companion) bool { return companion == nil || companion.off })
}

func (g *Group) start(m *member) {
	if m.running != nil {
		m.running.Close()
	}
	kept, err := g.stores.Open(m.file)
	m.running = New(g, m.script, kept)
	m.running.own = m.own
	if err != nil {
		m.running.fail(err)
		return
	}
	m.running.run(m.summoned)
}

func (g *Group) watch(m *member) {
	if m.file.BuiltIn() {
		return
	}
	watcher, err := filewatch.New(func() { m.saved.Store(true); g.session.Wake() })
	if err != nil {
		g.report(m.file.Path, "will not be reloaded when it is saved", err)
		return
	}
	m.watcher = watcher
	watcher.Add(m.script.Paths()...)
}

// Observe implements session.Companion.
func (g *Group) Observe() {
	g.told = 0
	g.startProgramCompanions()
	for _, m := range g.members {
		if saved := m.saved.Swap(false); saved {
			g.reload(m)
		}
		if !m.running.off && !m.running.running() {
			g.start(m)
			m.running.Jumped()
			g.session.Wake()
		}
	}
	if g.mustCollect {
		g.mustCollect = false
		releaseMemory()
	}
}

// reload keeps what is running unless the new version compiles.
func (g *Group) reload(m *member) {
	script, err := host.Load(m.file)
	if err != nil {
		g.report(m.file.Path, "is not reloaded", err)
		return
	}
	m.script = script
	if strings.HasPrefix(g.session.Information(), m.file.Path+" is ") {
		g.session.Inform("") // what was wrong with the last version
	}
	g.start(m)
	if !m.running.off {
		g.session.Tell("Reloaded " + m.file.Path)
	}
	m.watcher.Add(script.Paths()...)
	g.session.Wake() // for its first turn
}

var hasLine = text.Pattern(`:\d+: `)

// report says what has gone wrong. A screen has no room for the traceback.
func (g *Group) report(name, outcome string, err error) {
	first, traceback, _ := strings.Cut(err.Error(), "\n")
	err = errors.New(clip(first))
	if g.headless != nil {
		g.headless.warn(strings.TrimSpace(fmt.Sprintf("%s %s: %v\n%s", name, outcome, err, traceback)))
		return
	}
	message := fmt.Sprintf("%s %s: %v", name, outcome, err)
	g.session.Notify(message)
	if slices.ContainsFunc(g.members, func(m *member) bool { return m.file.Path == name && !m.file.BuiltIn() }) {
		g.session.Inform(message) // for someone who was in their editor when the notice came
	}
}

func (g *Group) warn(message string) {
	if g.headless != nil {
		g.headless.warn(message)
	} else {
		g.session.Notify(message)
	}
}

// tell drops the notices of a flood, which nobody could read.
func (g *Group) tell(notice string) {
	const most = 100
	if g.told++; g.told <= most {
		g.session.Tell(clip(notice))
	}
}

// clip bounds a text that Go keeps, where the limits of Lua do not see it.
func clip(text string) string {
	const longest = 2000
	return strings.Clone(text[:min(len(text), longest)])
}
