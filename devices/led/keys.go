package led

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"minebus/core/text"
)

// keyCodes are Java's, by the names that events use. Letters and digits come on top.
var keyCodes = map[string]uint32{
	"backspace": 8, "tab": 9, "enter": 10, "shift": 16, "ctrl": 17, "alt": 18, "escape": 27, "space": 32,
	"left": 37, "up": 38, "right": 39, "down": 40,
	",": 44, "-": 45, ".": 46, "/": 47, ";": 59, "=": 61, "[": 91, "\\": 92, "]": 93, "`": 192, "'": 222,
}

// classicKeys are the keys of the classic keypad, from bit 0.
var classicKeys = [...]uint32{38, 40, 37, 39, 'B', 'Z', 'X', 'C'}

// latchCodes are what the first two generations give for a key. Arrows do as w, s, a and d.
var latchCodes = map[uint32]uint32{'W': 0xe0, 'S': 0xe1, 'A': 0xe2, 'D': 0xe3, 38: 0xe0, 40: 0xe1, 37: 0xe2, 39: 0xe3, 'B': 0x42}

func keyCode(key string) (uint32, error) {
	if code, named := keyCodes[key]; named {
		return code, nil
	}
	if len(key) == 1 && strings.ContainsAny(strings.ToLower(key), "abcdefghijklmnopqrstuvwxyz0123456789") {
		return uint32(strings.ToUpper(key)[0]), nil
	}
	return 0, fmt.Errorf("%q is not a key: give a letter, a digit, or a name such as up, space or enter%s", key, text.Hint(key, slices.Sorted(maps.Keys(keyCodes))))
}

func keyName(code uint32) string {
	for key, other := range keyCodes {
		if other == code {
			return key
		}
	}
	return strings.ToLower(string(rune(code)))
}

// A keySet has a bit for each key code.
type keySet [4]uint64

const codeCount = 256

func (s *keySet) bit(code uint32) uint32 {
	if code >= codeCount {
		return 0
	}
	return uint32(s[code/64] >> (code % 64) & 1)
}

func (s *keySet) add(code uint32) { s[code/64] |= 1 << (code % 64) }

func (s *keySet) remove(code uint32) {
	if code < codeCount {
		s[code/64] &^= 1 << (code % 64)
	}
}

// edges are the keys that went down, or up, in this frame.
type edges struct {
	Now   keySet
	Late  keySet // they came after the program had asked, and so count in the next frame too
	Asked bool
}

func (e *edges) add(code uint32) {
	e.Now.add(code)
	if e.Asked {
		e.Late.add(code)
	}
}

func (e *edges) ask(code uint32) uint32 {
	e.Asked = true
	e.Late.remove(code)
	return e.Now.bit(code)
}

func (e *edges) nextFrame() { *e = edges{Now: e.Late} }

type keys struct {
	Held              keySet
	Pressed, Released edges
}

func (k *keys) hold(code uint32) {
	if k.Held.bit(code) == 0 {
		k.Held.add(code)
		k.Pressed.add(code)
	}
}

func (k *keys) release(code uint32) {
	if k.Held.bit(code) != 0 {
		k.Held.remove(code)
		k.Released.add(code)
	}
}

func (k *keys) classicBits() (bits uint32) {
	for i, code := range classicKeys {
		bits |= k.Held.bit(code) << i
	}
	return bits
}

func (k *keys) heldNames() (names []string) {
	for code := range uint32(codeCount) {
		if k.Held.bit(code) != 0 {
			names = append(names, keyName(code))
		}
	}
	return names
}
