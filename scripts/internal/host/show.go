package host

import (
	"fmt"
	"io"
	"strings"

	"minebus/core/cli"
	"minebus/core/session"
	"minebus/core/text"
)

// Show has a function play a script on the front end, on a Timeline that is
// recorded. What it printed and how it ended are reported again afterwards,
// when the screen is gone.
func Show(c *cli.Catalogue, recorder *cli.Recorder, flatOut bool, options Options, stdout io.Writer, company cli.Company, play func(Options) error) error {
	const mostKept = 1 << 20
	if err := c.CheckFrontend(); err != nil {
		return err
	}
	s, err := recorder.NewSession(options.Timeline, flatOut)
	if err != nil {
		return err
	}
	defer company(s)()
	var printed strings.Builder
	var failure error
	s.Direct(func(stage *session.Stage) {
		options.Stage = stage
		options.Print = func(line string) {
			stage.Print(line)
			if printed.Len() < mostKept {
				printed.WriteString(text.Safe(line) + "\n")
			}
		}
		failure = play(options)
		if failure != nil {
			first, _, _ := strings.Cut(failure.Error(), "\n")
			s.Notify(first)
		}
	})
	err = c.Frontend.Show(s)
	fmt.Fprint(stdout, printed.String())
	if err != nil {
		return err
	}
	return failure
}
