package companion

import (
	"io"
	"time"

	"minebus/core/session"
	"minebus/scripts/internal/host"
)

// This file has the group of a script that drives.

// Direct has a function run a script, which has the API of a companion too. On
// a screen, what the script has set up lives on when the person takes over.
func (g *Group) Direct(options host.Options, run func(*host.Host) error) error {
	options.Audience = Audience(g, options.Stage)
	script := newDriving(g, options)
	script.host.Lua.L.SetGlobal("companions", g.companionsClass(script.host).New(script.host.Lua.L, nil))
	// Until then only its marks show.
	marks := overlay{script}
	g.session.Attach(marks)
	defer g.session.Detach(marks)
	if err := run(script.host); err != nil || g.headless != nil {
		script.Close()
		return err
	}
	script.lookOn()
	g.mainScript = script
	g.session.Attach(script)
	return nil
}

type overlay struct{ session.Overlay }

func (overlay) Observe() {}

// Needed reports whether a script has companions, or may summon one by its key.
// One that has none runs faster, without a stage or a recording.
func (g *Group) Needed(script *host.Script) bool {
	return len(g.members) > 0 || script.Mentions("companions:press")
}

// Headless has a function play a script with no screen. Failures of companions go to stderr.
func (g *Group) Headless(options host.Options, stderr io.Writer, play func(host.Options) error) (err error) {
	s := session.New(options.Timeline, session.Options{FlatOut: true})
	g.options.Print, g.headless = options.Print, &fakeScreen{stderr: stderr}
	g.join(s)
	defer g.leave()
	if !g.Needed(options.Script) {
		return play(options)
	}
	s.Direct(func(stage *session.Stage) {
		options.Stage = stage
		err = play(options)
		g.leave() // nobody takes over
	})
	for s.Directed() {
		s.Advance(time.Now())
	}
	return err
}

// Audience returns the group as the host of a script or a bot on a stage has it.
func Audience(g *Group, stage *session.Stage) host.Audience {
	if stage == nil {
		return nil
	}
	return audience{g, stage}
}

type audience struct {
	*Group
	stage *session.Stage
}

func (a audience) Present() bool { return len(a.running()) > 0 }

func (a audience) Look() (sent bool) {
	a.stage.Observe()
	if a.headless != nil {
		a.actAsScreen()
	}
	sent, a.sent = a.sent, false
	return sent
}
