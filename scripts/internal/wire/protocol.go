// Package wire lets programs in any language play, in JSON lines. A Player runs
// such a program, and Serve is run by one.
package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"minebus/core/text"
	"minebus/scripts/internal/game"
)

// A turn is what the other side is told.
type turn struct {
	Observation any     `json:"observation"`
	Over        bool    `json:"over"`
	Won         bool    `json:"won"`
	Score       float64 `json:"score"`
	CutOff      string  `json:"cut_off,omitzero"` // the limit that ended the game
	Seed        *int64  `json:"seed,omitzero"`    // only in the answer to a reset
}

func turnOf(g game.Game) (turn, error) {
	observation, err := g.Observe()
	result := g.Result()
	t := turn{Observation: observation, Over: result.Over, Won: result.Won, Score: result.Score}
	if result.CutOff > 0 {
		t.CutOff = "the game has reached its limit of moves"
	}
	return t, err
}

func encodeLine(value any) ([]byte, error) {
	var line bytes.Buffer
	err := text.NewJSONEncoder(&line).Encode(value)
	return line.Bytes(), err
}

// A request is what the other side says. Other fields are ignored.
type request struct {
	Moves [][]any         `json:"moves"`
	Reset json.RawMessage `json:"reset"`
}

const movesExample = `{"moves":[["left",2,3]]}`

func parseRequest(line []byte) (r request, err error) {
	err = json.Unmarshal(line, &r)
	if syntax, bad := errors.AsType[*json.SyntaxError](err); bad {
		return r, fmt.Errorf("the line %s is not JSON: %w", excerpt(line), syntax)
	}
	if !isUnicode(line) {
		return r, fmt.Errorf(`the line %s has a string that is not UTF-8; write bytes as {"base64":"..."}`, excerpt(line))
	}
	wellFormed := err == nil && (r.Moves != nil) != (r.Reset != nil)
	for _, move := range r.Moves {
		wellFormed = wellFormed && moveName(move) != ""
	}
	if !wellFormed {
		return r, fmt.Errorf("the line %s is not a list of moves, such as %s", excerpt(line), movesExample)
	}
	return r, nil
}

// jsonEscape matches each escape of a line. Its group is half of a surrogate pair that stands alone.
var jsonEscape = text.Pattern(`(?i)\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f])|\\.`)

// isUnicode reports whether encoding/json can read a line without putting U+FFFD in it.
func isUnicode(line []byte) bool {
	return utf8.Valid(line) && !slices.ContainsFunc(jsonEscape().FindAllSubmatch(line, -1), func(match [][]byte) bool { return match[1] != nil })
}

// moveName returns "" unless the move begins with a name.
func moveName(move []any) (name string) {
	if len(move) > 0 {
		name, _ = move[0].(string)
	}
	return name
}

// makeMoves stops at the first that fails, and at the end of the game.
func makeMoves(g game.Game, moves [][]any) error {
	for i := 0; i < len(moves) && !g.Result().Over; i++ {
		if err := g.Move(moveName(moves[i]), moves[i][1:]); err != nil {
			written, _ := json.Marshal(moves[i]) // it came from JSON
			if len(moves) > 1 {
				return fmt.Errorf("move %d of %d, %s: %w", i+1, len(moves), excerpt(written), err)
			}
			return fmt.Errorf("the move %s: %w", excerpt(written), err)
		}
	}
	return nil
}

// excerpt quotes the start of a line.
func excerpt(line []byte) string {
	const longest = 80
	if len(line) > longest {
		return fmt.Sprintf("%#q...", line[:longest])
	}
	return fmt.Sprintf("%#q", line)
}
