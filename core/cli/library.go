package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core/library"
)

// A Library is the stored games, for a front end that is on show. Games and
// Export may be called from any goroutine.
type Library struct{ catalogue *Catalogue }

// Library returns the games in the state folder, without reading them yet.
func (c *Catalogue) Library() Library { return Library{c} }

// Games yields all games in batches, newest first.
func (l Library) Games() iter.Seq[[]library.Game] { return l.stored().Games() }

func (l Library) stored() *library.Library { return library.New(l.catalogue.NewMachine) }

// BoardNames returns the names that some boards have, such as "expert".
func (l Library) BoardNames() map[string]string { return l.catalogue.BoardNames }

// Formats returns the names of those that Export can write. Pictures come first,
// since they are what most people share.
func (l Library) Formats() []string {
	var pictures, others []string
	for _, format := range l.catalogue.Formats {
		if format.Render != nil {
			pictures = append(pictures, format.Name)
		} else if format.Export != nil {
			others = append(others, format.Name)
		}
	}
	return append(pictures, others...)
}

// Find returns the stored game behind a score.
func (l Library) Find(score library.Game) (library.Game, error) { return l.stored().Find(score) }

// Watch shows a game in the viewer until the person leaves it. If its devices
// run scripts, the viewer is another process, which lend must run on the terminal.
func (l Library) Watch(game library.Game, lend func(*exec.Cmd) error) error {
	return l.open(lend, replayArgs(game)...)
}

// Resume is like Watch, but goes on with the last game of a recording.
func (l Library) Resume(game library.Game, lend func(*exec.Cmd) error) error {
	if slices.ContainsFunc(l.stored().GamesIn(game.Recording), func(g library.Game) bool { return g.Number > game.Number }) {
		return errors.New("only the last game of a recording can be resumed; to play on in this one, watch it and take over")
	}
	return l.open(lend, "play", "--resume", game.Recording)
}

func (l Library) open(lend func(*exec.Cmd) error, args ...string) error {
	if l.catalogue.unrecorded {
		args = append(args, "--no-record")
	}
	return l.catalogue.runNested(lend, args...)
}

func replayArgs(game library.Game) []string {
	if game.Number == 0 {
		return []string{"replay", game.Recording}
	}
	return []string{"replay", game.Recording, "--game", strconv.Itoa(game.Number)}
}

// Export writes a game to a new file in the working folder, and returns its path.
// It leaves no file if it fails or is cancelled. The work is another process's.
func (l Library) Export(ctx context.Context, game library.Game, format string) (path string, err error) {
	stem := strings.TrimSuffix(filepath.Base(game.Recording), library.Extension)
	if game.Number > 0 {
		stem += fmt.Sprint("-game", game.Number)
	}
	file, err := createNumbered(stem, "."+format)
	if err != nil {
		return "", fmt.Errorf("cannot export to the working folder: %w", err)
	}
	write := func(process *exec.Cmd) error {
		process.Stdout = file
		return process.Run()
	}
	err = runProcess(ctx, write, append(replayArgs(game), "--export", format)...)
	if err = cmp.Or(err, file.Close()); err == nil {
		return filepath.Abs(file.Name())
	}
	if ctx.Err() != nil {
		err = errors.New("the export was stopped")
	}
	return "", errors.Join(err, os.Remove(file.Name()))
}

// createNumbered makes a file that did not exist, with a number after its stem if need be.
func createNumbered(stem, extension string) (*os.File, error) {
	for name, n := stem, 2; ; name, n = fmt.Sprintf("%s-%d", stem, n), n+1 {
		if file, err := os.OpenFile(name+extension, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644); !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}
