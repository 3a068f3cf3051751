package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/atomicfile"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

// gameFormatName is the format that is a recording of one game.
const gameFormatName = "game"

// gameFormat writes the game that a timeline was cut to, or else its last.
func gameFormat(c *load.Catalogue) load.Format {
	const start = `\{"format":"minebus recording","version":\d+,"excerpt":true`
	return load.Format{Name: gameFormatName, Start: start, Export: func(timeline *replay.Timeline, w io.Writer) error {
		game, chosen := timeline.ChosenGame()
		if !chosen {
			games := timeline.Games()
			if len(games) == 0 {
				return errors.New("no game was begun in this recording, so there is none to export")
			}
			game = games[len(games)-1]
		}
		return timeline.WriteExcerpt(game, c.NewMachine, w)
	}}
}

// extensionOf returns the usual extension of a format's files.
func extensionOf(format string) string {
	if format == gameFormatName {
		return library.Extension
	}
	return "." + format
}

// FormatOfFile returns the name of the format that a file's extension stands for.
func FormatOfFile(c *load.Catalogue, path string) (string, error) {
	var extensions []string
	for _, name := range ExportFormats(c) {
		if strings.EqualFold(filepath.Ext(path), extensionOf(name)) {
			return name, nil
		}
		extensions = append(extensions, extensionOf(name))
	}
	return "", fmt.Errorf("%s names no format: end it in one of %s, or add --export FORMAT", path, strings.Join(extensions, ", "))
}

// CheckOutput says why an export could not be written to a file, or would destroy something else.
func CheckOutput(path string, format load.Format, recording string) error {
	start := cmp.Or(format.Start, `\z`)
	return atomicfile.CheckOutput(path, atomicfile.Format{Extension: extensionOf(format.Name), Start: start}, []string{recording})
}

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
	return slices.Concat(pictures, []string{gameFormatName}, others)
}

// ExportFormat finds one of the ExportFormats.
func ExportFormat(c *load.Catalogue, name string) (load.Format, error) {
	if names := ExportFormats(c); !slices.Contains(names, name) {
		return load.Format{}, fmt.Errorf("there is no format %q%s", name, text.Hint(name, names))
	}
	if name == gameFormatName {
		return gameFormat(c), nil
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
	return l.render(ctx, recording.Loaded, timeline, start, format, out)
}

// render shows a timeline from a position on.
func (l *Launcher) render(ctx context.Context, loaded *load.Loaded, timeline *replay.Timeline, start replay.Position, format load.Format, out io.Writer) error {
	timeline.Seek(start, core.Never)
	s := session.New(timeline, session.Options{})
	defer l.attachCompanions(s, func() *load.Loaded { return loaded })()
	return format.Render(load.Rendering{Context: ctx, Session: s, Messages: l.Recorder.Messages}, out)
}
