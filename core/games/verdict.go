package games

import (
	"cmp"
	"fmt"

	"minebus/core"
)

// judge brings the verdict up to date. An ending is judged once, before it is kept.
func (k *Keeper) judge(game core.Summary) {
	if game.Score != nil && k.history != nil && k.bestBefore != k.id(game.Game) {
		m := k.timeline.Machine()
		k.best, k.bestBefore = k.history.HighScore(m.Program().Name, m.Config().Cartridge), k.id(game.Game)
	}
	ended := game.Result != core.Playing
	switch {
	case game.Past || game.Score == nil && game.Result != core.Won:
		k.verdict = ""
	case ended && k.verdict != "" && k.judged.Result == game.Result && k.judged.Game == game.Game && k.judged.Seconds == game.Seconds:
	case game.Score != nil:
		k.verdict = k.rankScore(game)
	default:
		k.verdict = fmt.Sprintf("%.2f s, %s", game.Seconds, game.Remark)
		if k.history != nil && !k.conditions().ByRecording {
			k.verdict += ", " + k.rankTime(k.record(game))
		}
	}
	k.judged = game
}

// rankTime compares a win with the best time.
func (k *Keeper) rankTime(game Record) string {
	best, found := k.history.BestTime(game)
	standing := fmt.Sprintf("best %.2f s", best)
	if game.NotCounted == "" {
		if !found || game.Seconds < best {
			return "a new best time!"
		}
		return standing
	}
	why := cmp.Or(k.stands(game.Summary), Explain(game.NotCounted)+", so not counted")
	if !found { // the player may well have one in another mode, as after a race
		return why
	}
	return standing + " (" + why + ")"
}

// rankScore compares a game for points, over or not, with the high score.
func (k *Keeper) rankScore(game core.Summary) string {
	standing, best := "", 0.0
	if k.best != nil {
		standing, best = "best "+Points(*k.best), *k.best
	}
	if stands := k.stands(game); k.history != nil && stands != "" {
		return stands
	}
	if k.history == nil || *game.Score <= best {
		return standing
	}
	switch reason, ended := k.whyNot(game), game.Result != core.Playing; {
	case reason == "" && (ended || k.best != nil):
		return "a new high score!"
	case reason != "" && (ended || k.isDisqualified(game.Game)):
		return "not counted: " + Explain(reason)
	}
	return standing
}

// stands names the result that a game was kept with, if it has been taken back since, or is "".
func (k *Keeper) stands(game core.Summary) string {
	if k.standing.ID != k.id(game.Game) || !k.isDisqualified(game.Game) {
		return ""
	}
	return "your result of " + TimeOrScore(k.standing.Summary) + " stands"
}

// Verdict describes the timed win that is on show, or is "".
func (k *Keeper) Verdict() string {
	if k.judged.Score != nil {
		return ""
	}
	return k.verdict
}

// HighScore says how the game for points that is on show compares with the best, or is "".
func (k *Keeper) HighScore() string {
	if k.judged.Score == nil {
		return ""
	}
	return k.verdict
}
