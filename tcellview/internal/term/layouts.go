package term

import (
	"slices"
	"strings"
)

// layouts pairs the letters of other keyboards with what a US one has in their places.
// Greek has a semicolon for q, which is left out: it would quit for everyone else.
var layouts = [][2]string{
	{"йцукенгшщзфывапролдячсмитьбю", "qwertyuiopasdfghjklzxcvbnm,."}, // Russian
	{"іў", "so"}, // Ukrainian and Belarusian, where they differ
	{"ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"}, // Greek
}

// ByPosition returns the Latin key in the place of a letter, or else the key itself.
func ByPosition(key string) string {
	lower := []rune(strings.ToLower(key))
	if len(lower) != 1 {
		return key
	}
	for _, layout := range layouts {
		switch i := slices.Index([]rune(layout[0]), lower[0]); {
		case i < 0:
		case string(lower) == key:
			return layout[1][i : i+1]
		default:
			return strings.ToUpper(layout[1][i : i+1])
		}
	}
	return key
}
