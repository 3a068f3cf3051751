package launch

import (
	"errors"
	"fmt"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

// LastGame stands for the number of a recording's last game, or for 0 if it has none.
const LastGame = -1

// gameNumber resolves LastGame, and 0 for an excerpt, which is about its one game.
func gameNumber(timeline *replay.Timeline, number int) int {
	if number == LastGame || number == 0 && timeline.Recording().Excerpt && len(timeline.Games()) == 1 {
		return len(timeline.Games())
	}
	return number
}

// findGame returns a game of a recording by its number.
func findGame(timeline *replay.Timeline, path string, number int) (replay.Game, error) {
	games := timeline.Games()
	if number >= 1 && number <= len(games) {
		return games[number-1], nil
	}
	has := fmt.Sprintf("it has %s, counted from 1", text.Count(len(games), "game"))
	if len(games) == 0 {
		has = "no game was begun in it"
	}
	err := fmt.Errorf("%s has no game %d: %s", path, number, has)
	if divergence := timeline.Divergence(); divergence != nil && number > 0 {
		return replay.Game{}, errors.Join(err, divergence)
	}
	return replay.Game{}, err
}

// goToGame takes a timeline to the start of a game, for a viewer. 0 leaves it where it is.
func goToGame(timeline *replay.Timeline, path string, number int) error {
	if number = gameNumber(timeline, number); number == 0 {
		return nil
	}
	game, err := findGame(timeline, path, number)
	if err == nil {
		timeline.Seek(timeline.LeadIn(game), core.Never)
	}
	return err
}

// CutToGame makes a timeline end with a game, for a verdict or an export. 0 leaves it whole.
func CutToGame(timeline *replay.Timeline, path string, number int) error {
	if number = gameNumber(timeline, number); number == 0 {
		return nil
	}
	_ = timeline.Verify() // the timeline keeps a divergence, if the game has it
	game, err := findGame(timeline, path, number)
	if err == nil {
		timeline.CutTo(game)
	}
	return err
}
