package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/session"
)

// A Library is the stored games, for a front end that is on show. Games and
// Export may be called from any goroutine.
type Library struct{ catalogue *Catalogue }

// Library returns the games in the state folder, without reading them yet.
func (c *Catalogue) Library() Library { return Library{c} }

// Games yields all games in batches, newest first.
func (l Library) Games() iter.Seq[[]session.StoredGame] {
	return func(yield func([]session.StoredGame) bool) {
		for batch := range l.catalogue.storedGames() {
			if !yield(forFrontend(batch)) {
				return
			}
		}
	}
}

func forFrontend(rows []storedGame) []session.StoredGame {
	games := make([]session.StoredGame, len(rows))
	for i, g := range rows {
		games[i] = session.StoredGame{
			Recording: g.Recording, Number: g.Number, When: g.When, Program: g.Program, Problem: g.Problem,
			Summary: core.Summary{Board: g.Board, Mode: g.Mode, Result: g.Result, Seconds: g.Seconds},
		}
	}
	return games
}

// gamesIn returns the games of one stored recording.
func (l Library) gamesIn(path string) []session.StoredGame {
	files := slices.DeleteFunc(storedRecordings(), func(f storedFile) bool { return f.path() != path })
	for outlines := range l.catalogue.outlines(files, true) {
		return forFrontend(outlines[0].rows())
	}
	return nil
}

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

// Find returns the stored game behind a score. That is sought by its time, since
// a recording may have moved, and the oldest scores name none.
func (l Library) Find(score session.StoredGame) (session.StoredGame, error) {
	matches := func(g session.StoredGame) bool {
		return g.Program == score.Program && g.Board == score.Board && g.Result == core.Won && math.Abs(g.Seconds-score.Seconds) <= 0.001
	}
	inRecording := l.gamesIn(score.Recording)
	if i := slices.IndexFunc(inRecording, matches); i >= 0 {
		return inRecording[i], nil
	}
	if _, err := os.Stat(score.Recording); err == nil {
		return score, nil
	}
	alike := slices.DeleteFunc(slices.Concat(slices.Collect(l.Games())...), func(g session.StoredGame) bool { return !matches(g) })
	switch {
	case len(alike) > 0:
		return slices.MinFunc(alike, func(a, b session.StoredGame) int {
			return cmp.Compare(a.When.Sub(score.When).Abs(), b.When.Sub(score.When).Abs())
		}), nil
	case score.Recording == "":
		return score, errors.New("no recording of this game was found")
	}
	return score, fmt.Errorf("the recording of this game is gone: %s", score.Recording)
}

// Watch shows a game in the viewer until the person leaves it. If its devices
// run scripts, the viewer is another process, which lend must run on the terminal.
func (l Library) Watch(game session.StoredGame, lend func(*exec.Cmd) error) error {
	return l.open(lend, replayArgs(game)...)
}

// Resume is like Watch, but goes on with the last game of a recording.
func (l Library) Resume(game session.StoredGame, lend func(*exec.Cmd) error) error {
	if slices.ContainsFunc(l.gamesIn(game.Recording), func(g session.StoredGame) bool { return g.Number > game.Number }) {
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

func replayArgs(game session.StoredGame) []string {
	if game.Number == 0 {
		return []string{"replay", game.Recording}
	}
	return []string{"replay", game.Recording, "--game", strconv.Itoa(game.Number)}
}

// Export writes a game to a new file in the working folder, and returns its path.
// It leaves no file if it fails or is cancelled. The work is another process's.
func (l Library) Export(ctx context.Context, game session.StoredGame, format string) (path string, err error) {
	stem := strings.TrimSuffix(filepath.Base(game.Recording), recordingExtension)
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
