package games

// AtStake reports whether a person's game is under way and can still set a best time or a high score.
func (k *Keeper) AtStake() bool {
	game, _ := k.source.latest()
	return k.history != nil && k.conditions().ByPerson && k.UnderWay() && !game.Practice && k.whyNot(game) == ""
}

// Scored reports whether the game on show is played for points.
func (k *Keeper) Scored() bool {
	game, ok := k.source.latest()
	return ok && game.Score != nil
}

// Finished returns the number, in a live recording, of the game that has just
// ended or been given up. It is 0 once the next has begun.
func (k *Keeper) Finished() int {
	game, ok := k.source.latest()
	if !ok || game.Practice || !game.Past && !k.Over() {
		return 0
	}
	return k.timeline.GameNumber(game)
}
