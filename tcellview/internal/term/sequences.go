package term

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"minebus/core/text"
)

// tcell loses some keys and decodes others wrongly. A TTY encodes those again in a
// form that tcell knows. An escape cancels the sequence that tcell is parsing, so the
// new sequence can replace just the last byte of the old one.

const (
	noKey = "\x1b[z"

	// The bits of a key's modifiers, which are sent with one added.
	shiftBit, altBit, ctrlBit, systemBits = 1, 2, 4, 8 | 16 | 32

	// kitty's codes for keys without a character are in Unicode's private area.
	firstKeypadCode, keypadCommaCode, lastKeypadCode = 57399, 57416, 57426
)

var (
	applicationKey = text.Pattern(`^\x1bO(?:1;)?(\d*)([ -/:-~]?)$`)
	kittyKey       = text.Pattern(`^\x1b\[(\d+)(?::(\d*))?(?::(\d*))?(?:;(\d*)(?::(\d*))?)?(?:;(\d*)[\d:]*)?u$`)
	xtermKey       = text.Pattern(`^\x1b\[27;(\d+);(\d+)~$`)
	rxvtShiftedKey = text.Pattern(`^\x1b\[(\d+)\$$`)
	falseKey       = text.Pattern(`^\x1b\[([=>?][0-?]*[@-~]|[0-?]*[ltu-x])$`)

	// controlKeys are the keys that are the same as Ctrl and a character.
	controlKeys = map[rune]rune{'h': 0x7f, 'i': '\t', 'm': '\r', '[': escape}
)

// rewriteLastByte takes the input since the last escape, and returns what tcell gets in place of its last byte.
func rewriteLastByte(sequence []byte) string {
	last := sequence[len(sequence)-1:]
	if last[0] == 0x03 { // no unfinished sequence may swallow Ctrl+C
		return "\x1b\\\x03"
	}
	if sequence[0] != escape || len(sequence) == 1 {
		return string(last)
	}
	if rest := sequence[1:]; rest[0] >= utf8.RuneSelf {
		switch r, size := utf8.DecodeRune(rest); {
		case !utf8.FullRune(rest):
			return ""
		case size == len(rest): // Alt, with a letter that is not ASCII
			return encodeKey(r, 0, 0, altBit)[1:]
		case r == utf8.RuneError && !utf8.FullRune(rest[:len(rest)-1]): // another encoding
			return string(rest)
		}
	}
	written := string(sequence)
	if parts := applicationKey().FindStringSubmatch(written); parts != nil && len(written) > 2 {
		return encodeApplicationKey(parts[2], modifierBits(parts[1]))
	}
	if parts := kittyKey().FindStringSubmatch(written); parts != nil && parts[5] != kittyRelease {
		if typed := keyCode(parts[6]); typed != 0 && modifierBits(parts[4])&(altBit|ctrlBit|systemBits) == 0 {
			return encodeKey(typed, 0, 0, 0)
		}
		return encodeKey(keyCode(parts[1]), keyCode(parts[2]), keyCode(parts[3]), modifierBits(parts[4]))
	}
	if parts := kittyFunctionKey().FindStringSubmatch(written); parts != nil && parts[3] == kittyRelease {
		return noKey
	} else if parts != nil && parts[3] != "" { // tcell does not know the type of an event
		return fmt.Sprintf("\x1b[%s;%d%s", parts[1], modifierBits(parts[2])+1, parts[4])
	}
	if parts := xtermKey().FindStringSubmatch(written); parts != nil {
		return encodeKey(keyCode(parts[2]), 0, 0, modifierBits(parts[1]))
	}
	if parts := rxvtShiftedKey().FindStringSubmatch(written); parts != nil {
		return "\x1b[" + parts[1] + ";2~"
	}
	if falseKey().MatchString(written) {
		return noKey
	}
	return string(last)
}

// keyCode parses a code point. It gives 0 for no digits, and an invalid rune for too many.
func keyCode(digits string) rune {
	code, _ := strconv.ParseInt(digits, 10, 32)
	return rune(code)
}

func modifierBits(digits string) rune { return max(keyCode(digits)-1, 0) }

// encodeApplicationKey encodes a key of the keypad, an arrow or F1 to F4, once its final byte has come.
func encodeApplicationKey(final string, modifiers rune) string {
	switch {
	case final == "":
		return ""
	case strings.ContainsAny(final, "ABCDFHPQRS"):
		return fmt.Sprintf("\x1b[1;%d%s", modifiers+1, final)
	case strings.ContainsAny(final, "abcd"): // rxvt's arrows with Ctrl
		return "\x1b[1;5" + strings.ToUpper(final)
	case strings.ContainsAny(final, "IMjklmnopqrstuvwxy"):
		return encodeKey(rune(final[0]-0x40), 0, 0, modifiers)
	case final == "X":
		return encodeKey('=', 0, 0, modifiers)
	}
	return noKey
}

// encodeKey encodes a key with modifiers. The terminal may have said what it gives
// with Shift, and which key a US keyboard has in its place; if not, those are 0.
func encodeKey(code, shifted, us, modifiers rune) string {
	if code > unicode.MaxASCII && modifiers&(ctrlBit|altBit) != 0 {
		if latin := cmp.Or(us, []rune(ByPosition(string(code)))[0]); latin <= unicode.MaxASCII {
			code, shifted = latin, 0
		}
	}
	switch lower := unicode.ToLower(code); {
	case modifiers&systemBits != 0:
		return noKey
	case code == keypadCommaCode:
		code = ','
	case code >= firstKeypadCode && code <= lastKeypadCode, strings.ContainsRune("\b\t\r\x1b\x7f", code):
	case !unicode.IsGraphic(code): // such as Shift alone, Caps Lock or Mute
		return noKey
	case modifiers&ctrlBit != 0 && controlKeys[lower] != 0:
		code, modifiers = controlKeys[lower], 0
	case modifiers&ctrlBit != 0 && lower >= 'a' && lower <= 'z':
		code, modifiers = lower, ctrlBit
	case modifiers&ctrlBit != 0:
		return noKey
	case modifiers&shiftBit != 0:
		code = cmp.Or(shifted, unicode.ToUpper(code))
	}
	return fmt.Sprintf("\x1b[%d;%du", code, modifiers+1)
}

// encodeLoneAlt encodes Alt with a character that would begin a sequence, if no more has come.
func encodeLoneAlt(input []byte) []byte {
	if len(input) == 2 && input[0] == escape && strings.ContainsRune("]NX^_", rune(input[1])) {
		return []byte(encodeKey(rune(input[1]), 0, 0, altBit))
	}
	return input
}
