package host

import (
	"fmt"
	"io"
	"strings"

	"minebus/core/launch"
	"minebus/core/session"
	"minebus/core/text"
)

// Show has a function play a script on the front end, on a Timeline that is
// recorded. What it printed and how it ended are reported again afterwards,
// when the screen is gone.
func Show(launcher *launch.Launcher, options Options, stdout io.Writer,
	join func(s *session.Session, show func(line string)) (leave func()), play func(Options) error) error {
	const mostKept = 1 << 20
	if err := launch.CheckFrontend(launcher.Catalogue); err != nil {
		return err
	}
	s := launcher.Recorder.NewSession(options.Timeline, launcher.FlatOut)
	if err := launcher.Recorder.Record(s); err != nil {
		return err
	}
	var printed strings.Builder
	options.Print = func(line string) {
		s.Print(line)
		if printed.Len() < mostKept {
			printed.WriteString(line + "\n")
		}
	}
	defer join(s, options.Print)()
	var failure error
	s.Direct(func(stage *session.Stage) {
		options.Stage = stage
		failure = play(options)
		if failure != nil {
			s.Notify(text.FirstLine(failure))
		}
	})
	err := launcher.Show(s)
	fmt.Fprint(text.SafeWriter(stdout), printed.String())
	if err != nil {
		return err
	}
	return failure
}
