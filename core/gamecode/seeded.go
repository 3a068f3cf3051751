package gamecode

import (
	"math/big"
	"strconv"

	"minebus/core"
	"minebus/core/source"
)

// rulesLimit is one more than the highest number that a game's rules can have.
const rulesLimit = 256

// Rules returns the number in a program's directive "rules N", which changes
// whenever the same seed would give another game. It is 0 if there is none.
func Rules(program *core.Program) int {
	comment, _ := source.Directive("rules", program.Sources...)
	rules, err := strconv.ParseUint(comment.Rest, 10, 8)
	if err != nil {
		return 0
	}
	return int(rules)
}

// OfSeed returns the code of a built-in game that depends only on its seed.
func OfSeed(name string, seed int64, rules int) string {
	code := New(name, new(big.Int).SetUint64(uint64(seed)))
	code.Push(rules, rulesLimit)
	return code.String()
}

// Seed reads the fields of a code that OfSeed has made.
func (c *Code) Seed() (seed int64, rules int, err error) {
	if rules = c.Pop(rulesLimit); !c.First().IsUint64() {
		return 0, 0, ErrMistyped
	}
	return int64(c.First().Uint64()), rules, nil
}
