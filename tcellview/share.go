package tcellview

import (
	"context"
	"slices"
	"strings"
	"time"

	"minebus/core/library"
	"minebus/core/session"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/tcellview/internal/frame"
	"minebus/tcellview/internal/widget"
)

// This file has what a player does with a game once it is played: watch, review, share and export it.

const (
	// reviewKey is the coach's, which reviews the game in a viewer.
	reviewKey  = "i"
	clipLength = 10 * time.Second

	shareHelp  = "{share}\tshare the game: copy its result, or export it\n"
	endingHelp = "{watch}; {review}\tonce a game is over, watch it; review it with the coach\n" + shareHelp
	rewindHelp = "{hold_rewind}\thold it to play backwards\n{clip}\tsave the last ten seconds as a GIF\n"
)

func (v *view) canWatch() bool {
	return v.host.library != nil && v.session.Driver() == session.ByPerson && v.session.HasResult() && v.session.RecordingPath() != ""
}

func (v *view) canReview() bool { return v.canWatch() && v.isAid(reviewKey) }

func (v *view) canShare() bool {
	return v.session.HasResult() || v.session.Viewer() != nil && len(v.exportFormats()) > 0
}

func (v *view) canClip() bool { return v.host.library != nil && v.playsRealTime() }

// endingHints are what the end of a game offers, besides another game.
func (v *view) endingHints() (hints []string) {
	if v.canWatch() {
		hints = append(hints, "{watch}\twatch")
	}
	if v.canReview() {
		hints = append(hints, "{review}\treview")
	}
	if v.canShare() {
		hints = append(hints, "{share}\tshare")
	}
	return hints
}

// storedGame returns the game on show as the library knows it. Without one, it is the whole recording.
func (v *view) storedGame() library.Game {
	game, _ := v.session.Result()
	return library.Game{Recording: v.session.RecordingPath(), Number: game.Number, Program: v.session.Machine().Program().Name, Summary: game.Summary}
}

func (v *view) watchGame() { v.openAside(v.host.watch, v.storedGame()) }

func (v *view) reviewGame() {
	v.host.reviewing = true
	v.watchGame()
	v.host.reviewing = false
}

// startReview has the coach review the game of a viewer that has just opened.
func (v *view) startReview() {
	list := v.bindings()
	if i := slices.IndexFunc(list, func(b session.Binding) bool { return b.Key == reviewKey }); i >= 0 {
		v.consult(list[i].Do)
	}
}

func (v *view) exportFormats() []string {
	if v.host.library == nil || v.session.RecordingPath() == "" {
		return nil
	}
	return v.host.library.Formats(v.storedGame())
}

// share copies the game's result to the clipboard, shows it, and offers the exports.
func (v *view) share() {
	game, note := v.storedGame(), ""
	if line := v.resultLine(); line != "" {
		v.display.screen.SetClipboard([]byte(line))
		note = line + "\n\nThis was sent to your terminal's clipboard."
	}
	formats := v.exportFormats()
	if len(formats) == 0 {
		v.dialog = widget.NewHelp("Share", note, v.settings.Keys)
		return
	}
	v.dialog = widget.NewChooser("Share", strings.TrimSpace(note+" Export as:"), formats, v.settings.Keys, func(format string) {
		v.host.noteReplayed(game)
		v.export(format, func(ctx context.Context) (string, error) { return v.host.library.Export(ctx, game, format) })
	})
}

// resultLine tells a friend how the game on show went, and how to play the same one. It is "" without a game.
func (v *view) resultLine() string {
	game, found := v.session.Result()
	if !found {
		return ""
	}
	machine, board := v.session.Machine(), game.Board
	if v.host.library != nil && v.host.library.BoardNames()[board] != "" {
		board = v.host.library.BoardNames()[board]
	}
	line := strings.Join(strings.Fields("minebus "+source.Stem(machine.Program().Name)+" "+board), " ") + ": " + frame.Outcome(game)
	if game.Code != "" {
		line += ". Play it: minebus --code " + game.Code
	}
	return text.Safe(line)
}

// clip saves the last seconds of a real-time game. One that goes on waits afterwards until the player is ready.
func (v *view) clip() {
	v.export("gif", func(ctx context.Context) (string, error) {
		return v.host.library.ExportLast(ctx, v.session, clipLength)
	})
	v.setPaused(v.session.Paused() || !v.session.GameOver())
}
