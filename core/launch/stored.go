package launch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"minebus/core/atomicfile"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/source"
)

// A Collection is the games that a front end's menu and browser offer, and starts them.
// The methods that show nothing may be called from any goroutine.
type Collection struct {
	*library.Library
	catalogue   *load.Catalogue
	preferences load.Preferences
}

// NewCollection returns the built-ins, cartridges and stored games, without reading them yet.
func NewCollection(c *load.Catalogue, p load.Preferences) *Collection {
	return &Collection{library.New(c.NewMachine), c, p}
}

// launch runs a function with a launcher of its own. The screen is in use, so its
// warnings become the error.
func (c *Collection) launch(run func(*Launcher) error) (err error) {
	var warnings strings.Builder
	l := &Launcher{Catalogue: c.catalogue, Mute: c.preferences.Mute, Recorder: &library.Recorder{Off: c.preferences.NoRecord, Messages: &warnings}}
	if c.catalogue.Companions != nil {
		if l.Companions, err = c.catalogue.Companions(c.catalogue, nil)(); err != nil {
			return err
		}
	}
	if err := run(l); err != nil || warnings.Len() == 0 {
		return err
	}
	return errors.New(strings.TrimPrefix(strings.TrimSpace(warnings.String()), "minebus: "))
}

// withRecording is launch for a stored game.
func (c *Collection) withRecording(game library.Game, run func(*Launcher, *load.Recording) error) error {
	recording, err := c.catalogue.LoadRecording(game.Recording, "")
	if err != nil {
		return err
	}
	return c.launch(func(l *Launcher) error { return run(l, recording) })
}

// BoardNames returns the names that some boards have, such as "expert".
func (c *Collection) BoardNames() map[string]string { return c.catalogue.BoardNames }

// Formats returns the names of those that Export can write for a game.
func (c *Collection) Formats(game library.Game) []string {
	return slices.DeleteFunc(ExportFormats(c.catalogue), func(name string) bool {
		format, _ := ExportFormat(c.catalogue, name) // each of these names has one
		return format.NeedsBoard && game.Board == ""
	})
}

// Watch shows a game in the viewer until the person leaves it.
func (c *Collection) Watch(game library.Game) error {
	return c.withRecording(game, func(l *Launcher, recording *load.Recording) error { return l.View(recording, game.Number) })
}

// Resume is like Watch, but goes on with the last game of a recording.
func (c *Collection) Resume(game library.Game) error {
	if slices.ContainsFunc(c.GamesIn(game.Recording), func(g library.Game) bool { return g.Number > game.Number }) {
		return errors.New("only the last game of a recording can be resumed; to play on in this one, watch it and take over")
	}
	return c.withRecording(game, func(l *Launcher, recording *load.Recording) error {
		_, err := l.Resume(recording, false)
		return err
	})
}

// Export writes a game to a new file in the working folder, and returns its path.
// It leaves no file if it fails or is cancelled.
func (c *Collection) Export(ctx context.Context, game library.Game, formatName string) (path string, err error) {
	stem := strings.TrimSuffix(filepath.Base(game.Recording), library.Extension)
	if game.Number > 0 {
		stem += fmt.Sprint("-game", game.Number)
	}
	return saveNew(ctx, stem, formatName, func(file *os.File) error { return c.export(ctx, game, formatName, file) })
}

// ExportLast is like Export for a GIF of the last part of a session, without what
// was taken back. It plays a copy, and the session must stand still meanwhile.
func (c *Collection) ExportLast(ctx context.Context, s *session.Session, d time.Duration) (path string, err error) {
	format, err := ExportFormat(c.catalogue, "gif")
	if err != nil {
		return "", err
	}
	clip := s.Timeline().SincePowerOn(gameOnShow(s.Timeline()))
	m, err := c.catalogue.NewMachine(clip.Config)
	if err != nil {
		return "", err
	}
	defer m.Close()
	return saveNew(ctx, source.Stem(clip.Program.Name)+"-clip", format.Name, func(file *os.File) error {
		l := &Launcher{Catalogue: c.catalogue, Recorder: &library.Recorder{Messages: io.Discard}}
		return l.render(ctx, nil, replay.Play(m, clip), clip.Before(m.Ticks(d)), format, file)
	})
}

// gameOnShow returns the last game to have begun, as it counts at present, or one with the number 0.
func gameOnShow(timeline *replay.Timeline) (game replay.Game) {
	at := timeline.Position().Entry
	for _, g := range timeline.Games() {
		if g.Start.Entry <= at {
			game = g
		}
	}
	if undone := timeline.Recording().UndoneAt(game); undone != 0 && undone <= at {
		game.NotCounted = cmp.Or(game.NotCounted, games.Undone)
	}
	return game
}

// saveNew fills a new file in the working folder, and removes it if that fails.
func saveNew(ctx context.Context, stem, formatName string, write func(*os.File) error) (path string, err error) {
	file, err := createNumbered(stem, extensionOf(formatName))
	if err != nil {
		return "", fmt.Errorf("cannot export to the working folder: %w", err)
	}
	if err = cmp.Or(write(file), file.Close(), ctx.Err()); err == nil {
		return filepath.Abs(file.Name())
	}
	if ctx.Err() != nil {
		err = errors.New("the export was stopped")
	}
	return "", errors.Join(err, os.Remove(file.Name()))
}

func (c *Collection) export(ctx context.Context, game library.Game, formatName string, file *os.File) error {
	format, err := ExportFormat(c.catalogue, formatName)
	if err != nil {
		return err
	}
	return c.withRecording(game, func(l *Launcher, recording *load.Recording) error {
		timeline, err := recording.Play()
		if err != nil {
			return err
		}
		defer timeline.Machine().Close()
		if err := CutToGame(timeline, recording.Path, game.Number); err != nil {
			return err
		}
		if divergence := timeline.Verify(); divergence != nil {
			return divergence
		}
		l.Recorder.Messages = io.Discard // notes on pace and progress are no failure
		return l.Export(ctx, recording, timeline, format, file)
	})
}

// createNumbered makes a file that did not exist, with a number after its stem if need be.
func createNumbered(stem, extension string) (file *os.File, err error) {
	atomicfile.FreeName(stem, func(name string) bool {
		file, err = os.OpenFile(name+extension, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
		return errors.Is(err, fs.ErrExist)
	})
	return file, err
}
