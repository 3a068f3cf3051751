package plain

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/games"
	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

var resultKeys = []string{"over", "won", "score"}

// Standing reads what the function result has returned. A win without a score is one point.
func Standing(value lua.LValue) (games.Standing, error) {
	table, ok := value.(*lua.LTable)
	if !ok {
		return games.Standing{}, fmt.Errorf("result must return a table such as { over = false, won = false, score = 0 }, not %s", Describe(value))
	}
	for key, value := range lua51.Pairs(table) {
		name := key.String()
		if !slices.Contains(resultKeys, name) {
			return games.Standing{}, fmt.Errorf("in what result returns, there is no option %q%s", name, text.Hint(name, resultKeys))
		}
		// A 0 from memory would count as true.
		if name != "score" && value.Type() != lua.LTBool {
			return games.Standing{}, fmt.Errorf("result's %s must be true or false, not %s", name, Describe(value))
		}
	}
	const largest = 1 << 53
	value = table.RawGetString("score")
	score, isNumber := value.(lua.LNumber)
	if value != lua.LNil && !(isNumber && math.Abs(float64(score)) <= largest) {
		return games.Standing{}, fmt.Errorf("result's score must be a number from -2^53 to 2^53, not %s", Describe(value))
	}
	standing := games.Standing{Over: table.RawGetString("over") == lua.LTrue, Won: table.RawGetString("won") == lua.LTrue, Score: float64(score)}
	if value == lua.LNil && standing.Won {
		standing.Score = 1
	}
	return standing, nil
}
