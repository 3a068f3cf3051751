package load

import (
	"context"
	"io"
	"io/fs"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/settings"
)

// This file has the parts that plug-ins bring, other than devices and processors.

// A Frontend shows sessions to a person.
type Frontend interface {
	// Check says why Show could not work, such as there being no terminal.
	Check() error
	// Show returns when the person quits. It may be called while something else of
	// the front end's is on show, which then waits.
	Show(*session.Session, Preferences) error
}

// Preferences are the choices of a command line that also hold for the games that
// a person opens from inside it.
type Preferences struct{ Mute, NoRecord bool }

// AttachCompanions attaches companions to a session, and returns what to call when that is
// over. It asks for the program that is running, since --watch may load it again.
type AttachCompanions func(s *session.Session, running func() *Loaded) (leave func())

// A Personalizer fits a built-in program to the person who plays it in the terminal.
// It changes in the configuration only what flags have left open, and with a seed
// takes nothing from the settings. After the run, choices says what to remember.
type Personalizer func(config *core.Config, s *settings.Settings, seeded bool) (choices func(*core.Machine) map[string]string)

// A Format is another way to write a recording.
type Format struct {
	Name string
	// Extensions are those of the files that Import reads.
	Extensions []string
	Import     func(c *Catalogue, content []byte) (*replay.Recording, error)
	// Export gets a timeline that has been played to its end.
	Export func(*replay.Timeline, io.Writer) error
	// Render stands instead of Export for a format that shows what was on the screen.
	Render func(Rendering, io.Writer) error
	// Start is a regular expression for the first bytes of every export, by which --output knows an earlier one.
	Start string
	// Binary keeps an export from being written to a terminal.
	Binary bool
	// NeedsBoard is set if it holds only games that have a Summary.Board.
	NeedsBoard bool
}

// A Rendering is a recording that a Format is to show.
type Rendering struct {
	// Context ends the work early.
	Context context.Context
	// Session has a Viewer that stands at the start, and the companions of --with.
	Session *session.Session
	// Messages is for progress and warnings.
	Messages io.Writer
}

// A Template is a short working file to start from. In Text and Next, {name}
// stands for the name without its extension, and {file} for the path.
type Template struct {
	Kind, Extension, Text string
	// Next is the command to try it with.
	Next string
	// Support, unless nil, returns files for editors by their paths, which are written beside it
	// unless they are there already.
	Support func() map[string][]byte
	// Unedited, unless nil, reports whether a support file is just as some version wrote it.
	// Such a file is brought up to date.
	Unedited func(content []byte) bool
	// Folder, unless nil, stands instead of Text for a cartridge: its files go in a new folder.
	Folder fs.FS
}
