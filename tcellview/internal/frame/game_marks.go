package frame

import (
	"fmt"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/text"
)

// Outcome says in a few words how a game went, and why it does not count.
func Outcome(game replay.Game) string {
	if game.NotCounted != "" {
		return result(game.Summary) + " (not counted: " + games.Explain(game.NotCounted) + ")"
	}
	return result(game.Summary)
}

func result(game core.Summary) string {
	switch {
	case game.Score != nil:
		return "score " + games.Points(*game.Score)
	case game.Result == core.Won:
		return fmt.Sprintf("won in %.2f s", game.Seconds)
	case game.Result == core.Lost:
		return fmt.Sprintf("lost after %.2f s", game.Seconds)
	}
	return fmt.Sprintf("left after %.2f s", game.Seconds)
}

// gameLabel is a game's time or score for the timeline, with a star if it does not count.
func gameLabel(game replay.Game) string {
	label := "left"
	switch {
	case game.Score != nil:
		label = games.Points(*game.Score)
	case game.Result == core.Won:
		label = fmt.Sprintf("%.1fs", game.Seconds)
	case game.Result == core.Lost:
		label = "lost"
	}
	if game.NotCounted != "" {
		label += "*"
	}
	return label
}

// markGames shows on the timeline where the games begin, if there are several and
// the marks would not hide it. Each has its time or score if there is room before the next.
func (c *Composer) markGames(canvas *core.Canvas) {
	viewer := c.session.Viewer()
	starts, right := viewer.GameStarts(), c.Timeline.X+c.Timeline.Width
	if len(starts) < 2 || len(starts) > c.Timeline.Width/2 {
		return
	}
	for i, game := range slices.Backward(viewer.Games()) {
		if !viewer.WasPlayed(game.Number) {
			continue
		}
		x := c.Timeline.X + int(float64(c.Timeline.Width-1)*starts[i])
		canvas.Text(x, c.Timeline.Y, c.Look.Pick("┃", "|"), Plain)
		if label := gameLabel(game); x+len(label) < right {
			canvas.Text(x+1, c.Timeline.Y, label, Plain)
		}
		right = x
	}
}

// information is the session's, or else in a viewer how the game on show went.
func (c *Composer) information() string {
	if line := c.session.Information(); line != "" || c.session.Viewer() == nil {
		return line
	}
	game, found := c.session.Result()
	if !found {
		return ""
	}
	return fmt.Sprintf("Game %d: %s", game.Number, Outcome(game))
}

// withCode adds the code of the game that the person has just finished or given up
// to a status message, if both fit a width. Sharing shows it anyway.
func (c *Composer) withCode(message string, width int) string {
	if c.session.Driver() != session.ByPerson || c.session.Paused() {
		return message
	}
	game, _ := c.session.Result()
	if both := strings.TrimSpace(message + "  Code " + text.Safe(game.Code)); game.Code != "" && TextWidth(both) <= width {
		return both
	}
	return message
}
