package session

import (
	"iter"

	"minebus/core"
)

// A Companion looks on, whoever drives. It is outside snapshots and digests, so
// a recording plays the same without it. The other interfaces here are optional.
type Companion interface {
	// Observe is called whenever the machine may have changed, and after Wake.
	Observe()
}

// A Listener is a companion that is told what has happened.
type Listener interface {
	// Handled is called once the program has dealt with an event.
	Handled(core.Event)
	// Finished is called when a game has been won or lost.
	Finished(core.Summary)
	// Jumped is called after a seek, an undo, a load or a reload.
	Jumped()
}

// An Overlay is a companion that draws over devices.
type Overlay interface {
	// Marks returns the marks on the Grid of a device. A bitmap's cells are its pixels.
	Marks(device string) iter.Seq[core.Mark]
}

// A Panel is a companion with a place of its own on the screen.
type Panel interface {
	// DrawPanel paints it, and may be called more than once for a frame. An empty
	// drawing takes no room.
	DrawPanel(*core.Canvas)
}

// A Binder is a companion with keys of its own.
type Binder interface{ Bindings() []Binding }

// A Binding is a key, named as in the settings file, and what it does.
type Binding struct {
	Key string
	// Label is a word for the key line and the help. Without one, the key is not listed.
	Label string
	Do    func()
}

// An Annotator is a companion that marks places on the viewer's timeline.
type Annotator interface{ Annotations() []Annotation }

// An Annotation is a remark on an entry of the recording, counted from 1. Its
// text is shown while the viewer stands just before or after that entry.
type Annotation struct {
	Place  int
	Symbol rune
	Color  core.Color
	Text   string
}

// A Worker is a companion that has a use for spare time.
type Worker interface {
	// Work does a few milliseconds of work at most, and reports whether any is left.
	Work() (more bool)
}

// A Prompt is a companion that evaluates what a person types.
type Prompt interface {
	// Eval runs source and returns what to show, unless more lines are needed.
	Eval(source string) (output string, complete bool)
	// Complete returns the names that can replace line[start:].
	Complete(line string) (start int, names []string)
}
