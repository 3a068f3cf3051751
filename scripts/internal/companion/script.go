package companion

import (
	"io"
	"time"

	"minebus/core/session"
	"minebus/scripts/internal/host"
)

// This file has the company of a script that drives.

// Direct has a function run a script, which has the API of a companion too. On
// a screen, what the script has set up lives on when the person takes over.
func (c *Company) Direct(options host.Options, run func(*host.Host) error) error {
	options.Audience = Audience(c, options.Stage)
	script := newDriving(c, options)
	script.host.Lua.L.SetGlobal("companions", c.benchClass(script.host).New(script.host.Lua.L, nil))
	// Until then only its marks show.
	marks := overlay{script}
	c.session.Attach(marks)
	defer c.session.Detach(marks)
	if err := run(script.host); err != nil || c.headless != nil {
		script.Close()
		return err
	}
	script.lookOn()
	c.heir = script
	c.session.Attach(script)
	return nil
}

type overlay struct{ session.Overlay }

func (overlay) Observe() {}

// Needed reports whether a script has companions, or may summon one by its key.
// One that has none runs faster, without a stage or a recording.
func (c *Company) Needed(script *host.Script) bool {
	return len(c.members) > 0 || script.Mentions("companions:press")
}

// Headless has a function play a script with no screen. Failures of companions go to stderr.
func (c *Company) Headless(options host.Options, stderr io.Writer, play func(host.Options) error) (err error) {
	s := session.New(options.Timeline, session.Options{FlatOut: true})
	c.options.Print, c.headless = options.Print, &bench{stderr: stderr}
	c.join(s)
	defer c.leave()
	if !c.Needed(options.Script) {
		return play(options)
	}
	s.Direct(func(stage *session.Stage) {
		options.Stage = stage
		err = play(options)
		c.leave() // nobody takes over
	})
	for s.Directed() {
		s.Advance(time.Now())
	}
	return err
}

// Audience returns the company as the host of a script or a bot on a stage has it.
func Audience(c *Company, stage *session.Stage) host.Audience {
	if stage == nil {
		return nil
	}
	return audience{c, stage}
}

type audience struct {
	*Company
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
