package tcellview

import (
	"context"
	"errors"
	"iter"
	"slices"
	"time"

	"minebus/core/library"
	"minebus/core/session"
)

// A gameLibrary is the stored games. It is a launch.Collection, except in tests.
type gameLibrary interface {
	Games() iter.Seq[[]library.Game]
	BoardNames() map[string]string
	Formats(library.Game) []string
	Find(library.Game) (library.Game, error)
	Watch(game library.Game) error
	Resume(game library.Game) error
	Export(ctx context.Context, game library.Game, format string) (path string, err error)
	ExportLast(ctx context.Context, s *session.Session, d time.Duration) (path string, err error)
}

// watch shows a stored game in the viewer, and returns when that is left.
func (h *host) watch(game library.Game) error {
	h.noteReplayed(game)
	defer func(before bool) { h.watchOnly = before }(h.watchOnly)
	h.watchOnly = h.isPlaying(game)
	return h.library.Watch(game)
}

// resume goes on with a stored game, and returns when that is left.
func (h *host) resume(game library.Game) error {
	if h.isPlaying(game) {
		return errors.New("this is the recording that you are playing: leave the browser to go on with it")
	}
	return h.library.Resume(game)
}

// isPlaying reports whether a session that waits is writing a game's recording.
func (h *host) isPlaying(game library.Game) bool {
	return slices.ContainsFunc(h.aside, func(v *view) bool { return v.session.RecordsTo(game.Recording) })
}

func (h *host) noteReplayed(game library.Game) {
	for _, v := range h.aside {
		if v.session.RecordsTo(game.Recording) {
			v.session.NoteReplayed()
		}
	}
}

func (v *view) canBrowse() bool { return v.host.library != nil && !v.ConsoleOnly() }

// browse opens the browser, or goes back to the one that opened this viewer.
func (v *view) browse() {
	if v.host.browsers > 0 && v.session.Driver() == session.ByRecording {
		v.quit = true
		return
	}
	v.setAside(func() { v.host.browse("") })
}

// watchBest is watch for a game of the statistics.
func (h *host) watchBest(best library.Game) error {
	game, err := h.library.Find(best)
	if err != nil {
		return err
	}
	return h.watch(game)
}

// openAside gives the screen to a stored game, and then says what went wrong there.
func (v *view) openAside(how func(library.Game) error, game library.Game) {
	v.setAside(func() {
		if err := how(game); err != nil {
			v.notice = err.Error()
		}
	})
}
