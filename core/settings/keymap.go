package settings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"minebus/core/text"
)

// A Keymap holds the keys that a person has bound, by action. A key is a character,
// a name such as "space" or "f5", or a letter after "ctrl+".
type Keymap map[string][]string

// For returns the keys of an action: those bound to it, or else those of its
// usual ones that no other action has taken.
func (k Keymap) For(action string, usual ...string) []string {
	if keys, bound := k[action]; bound {
		return keys
	}
	return slices.DeleteFunc(slices.Clone(usual), func(key string) bool { return k.owner(key) != "" })
}

func (k Keymap) owner(key string) string {
	for action, keys := range k {
		if slices.Contains(keys, key) {
			return action
		}
	}
	return ""
}

const namedKeys = "space enter tab backspace escape up down left right home end pgup pgdn insert delete " +
	"f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"

// KeyName returns the name by which a front end knows a key that a person has written.
func KeyName(written string) (string, error) {
	aliases := map[string]string{" ": "space", "esc": "escape", "return": "enter", "pageup": "pgup", "pagedown": "pgdn", "del": "delete"}
	name := strings.ToLower(written)
	name = cmp.Or(aliases[name], name)
	letter, control := strings.CutPrefix(strings.Replace(name, "-", "+", 1), "ctrl+")
	first, size := utf8.DecodeRuneInString(written)
	switch names := strings.Fields(namedKeys); {
	case slices.Contains(names, name):
		return name, nil
	case size > 0 && size == len(written) && unicode.IsGraphic(first):
		return written, nil
	case !control || len(letter) != 1 || letter < "a" || letter > "z":
		return "", fmt.Errorf("%q is not a key%s", written, cmp.Or(text.Hint(name, names), `; write a character, or a name such as "space", "f5" or "ctrl+r"`))
	case strings.ContainsAny(letter, "cdhijlmz"):
		return "", fmt.Errorf("%q cannot be bound: the terminal has its own use for it", written)
	}
	return "ctrl+" + letter, nil
}
