package games

import "minebus/core"

// Refereed returns the game on show, if a referee scores it and it has begun.
func (k *Keeper) Refereed() (game core.Summary, ok bool) {
	r, ok := k.source.(*referee)
	if !ok || !r.hasGames() || !r.begun() {
		return core.Summary{}, false
	}
	return r.game, true
}
