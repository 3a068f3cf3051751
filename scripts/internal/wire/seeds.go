package wire

import (
	"encoding/json"
	"fmt"

	"minebus/core"
)

// Seeds is a series of games. The first has the seed that was given, and the rest are
// derived from it, so that series which begin at neighbouring seeds share no game.
type Seeds struct {
	First  int64
	played uint64
}

// Next returns the seed of the next game.
func (s *Seeds) Next() int64 {
	const inexactBits = 64 - 53 // many readers of JSON keep a number in a float64
	s.played++
	if s.played == 1 {
		return s.First
	}
	return int64(core.Mix(s.First, "next game", s.played) >> inexactBits)
}

// UnmarshalJSON begins a series at a signed or unsigned seed. After null the present one goes on.
func (s *Seeds) UnmarshalJSON(written []byte) error {
	var signed int64
	var unsigned uint64
	switch {
	case string(written) == "null":
	case json.Unmarshal(written, &signed) == nil:
		*s = Seeds{First: signed}
	case json.Unmarshal(written, &unsigned) == nil:
		*s = Seeds{First: int64(unsigned)}
	default:
		return fmt.Errorf("the seed %s is neither a whole number of 64 bits nor null", excerpt(written))
	}
	return nil
}
