package cli

import (
	"fmt"
	"io"

	"golang.org/x/term"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
)

// A Rendering is a recording that a Format is to show.
type Rendering struct {
	// Session has a Viewer that stands at the start, and the companions of --with.
	Session *session.Session
	// Messages is for progress and warnings.
	Messages io.Writer
}

func (f Format) exports() bool { return f.Export != nil || f.Render != nil }

// checkExport refuses what cannot work, before the recording is played.
func (r *replaying) checkExport(format Format) error {
	if r.withCompany && format.Render == nil {
		return fmt.Errorf("--with draws on pictures, and --export %s is not one", format.Name)
	}
	if file, ok := r.out.(*output); ok && format.Binary && term.IsTerminal(int(file.Fd())) {
		return fmt.Errorf("--export %s would garble the terminal; send it to a file: --export %[1]s > game.%[1]s", format.Name)
	}
	return nil
}

// write exports a timeline that has been played to its end.
func (r *replaying) write(format Format, timeline *replay.Timeline) error {
	if format.Render == nil {
		return format.Export(timeline, r.out)
	}
	company, err := r.findCompany()
	if err != nil {
		return err
	}
	var start replay.Position
	if game, chosen := timeline.ChosenGame(); chosen {
		start = timeline.LeadIn(game)
	}
	timeline.Seek(start, core.Never)
	s := session.New(timeline, session.Options{})
	defer company(s)()
	return format.Render(Rendering{s, r.messages()}, r.out)
}
