package term

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/gdamore/tcell/v2"
)

// keyNames takes a line feed as Enter, since some terminals paste a line end so.
var keyNames = map[tcell.Key]string{
	tcell.KeyEnter: "enter", tcell.KeyCtrlJ: "enter", tcell.KeyTab: "tab", tcell.KeyBackspace: "backspace", tcell.KeyEscape: "escape",
	tcell.KeyUp: "up", tcell.KeyDown: "down", tcell.KeyLeft: "left", tcell.KeyRight: "right",
}

var ordinaryNames = append(slices.Collect(maps.Values(keyNames)), "space")

// KeyName returns the name that core.Key has for an ordinary key, or "".
func KeyName(key *tcell.EventKey) string {
	switch {
	case key.Key() != tcell.KeyRune:
		return keyNames[key.Key()]
	case key.Rune() == ' ':
		return "space"
	}
	return string(key.Rune())
}

// BindingName returns the name that a settings.Keymap has for any key.
func BindingName(key *tcell.EventKey) string {
	return cmp.Or(KeyName(key), strings.Replace(strings.ToLower(tcell.KeyNames[key.Key()]), "-", "+", 1))
}

// IsOrdinary reports whether the named key is one that a program can receive.
func IsOrdinary(name string) bool {
	return utf8.RuneCountInString(name) == 1 || slices.Contains(ordinaryNames, name)
}

// PageDirection returns -1 for Page Up, 1 for Page Down, and 0 for any other key.
func PageDirection(key *tcell.EventKey) int { return pageKeys[key.Key()] }

var pageKeys = map[tcell.Key]int{tcell.KeyPgUp: -1, tcell.KeyPgDn: 1}
