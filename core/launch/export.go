package launch

import (
	"context"
	"fmt"
	"io"
	"slices"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

// ExportFormats returns the names of the formats that can be written. Pictures come
// first, since they are what most people share.
func ExportFormats(c *load.Catalogue) []string {
	var pictures, others []string
	for _, format := range c.Formats {
		if format.Render != nil {
			pictures = append(pictures, format.Name)
		} else if format.Export != nil {
			others = append(others, format.Name)
		}
	}
	return append(pictures, others...)
}

// ExportFormat finds one of the ExportFormats.
func ExportFormat(c *load.Catalogue, name string) (load.Format, error) {
	if names := ExportFormats(c); !slices.Contains(names, name) {
		return load.Format{}, fmt.Errorf("there is no format %q%s", name, text.Hint(name, names))
	}
	return c.Formats[slices.IndexFunc(c.Formats, func(f load.Format) bool { return f.Name == name })], nil
}

// Export writes a recording, whose timeline has been played to its end, in another format.
func (l *Launcher) Export(ctx context.Context, recording *load.Recording, timeline *replay.Timeline, format load.Format, out io.Writer) error {
	if format.Render == nil {
		return format.Export(timeline, out)
	}
	var start replay.Position
	if game, chosen := timeline.ChosenGame(); chosen {
		start = timeline.LeadIn(game)
	}
	timeline.Seek(start, core.Never)
	s := session.New(timeline, session.Options{})
	defer l.attachCompanions(s, func() *load.Loaded { return recording.Loaded })()
	return format.Render(load.Rendering{Context: ctx, Session: s, Messages: l.Recorder.Messages}, out)
}
