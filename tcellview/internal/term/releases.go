package term

import (
	"fmt"
	"strings"

	"github.com/gdamore/tcell/v2"

	"minebus/core/text"
)

// kitty's keyboard protocol and win32-input-mode say when a key comes up, but tcell
// drops that. So a TTY sends each such report through tcell as a key with a code
// beyond Unicode, and the Decoder makes a KeyChange of it.

const (
	// kitty's flags. Without allKeysFlag, keys that type text have no releases.
	disambiguateFlag, eventTypesFlag, alternatesFlag, allKeysFlag, textFlag = 1, 2, 4, 8, 16

	usualFlags   = disambiguateFlag | alternatesFlag
	releaseFlags = eventTypesFlag | allKeysFlag

	kittyRelease = "3" // the type of the event

	// kitty's codes for the modifiers. Those on the right are rightModifier higher.
	shiftCode, ctrlCode, altCode, rightModifier = 57441, 57442, 57443, 6

	// A physical key is known by its code in kitty's protocol, or else by one of
	// these plus an arrow's final byte or a virtual-key code of Windows.
	firstArrowKey, firstWindowsKey = 0x110000, 0x120000

	// These bits make the code of a KeyChange from that of its key.
	changeBit, downBit = 1 << 24, 1 << 23
)

var (
	flagsAnswer = text.Pattern(`^\x1b\[\?(\d+)u$`)
	// kittyFunctionKey is a key that keeps its usual sequence, such as an arrow.
	kittyFunctionKey = text.Pattern(`^\x1b\[(\d*)(?:;(\d*)(?::(\d))?)?([ABCDFHPQRS~])$`)
	// windowsKey has the virtual-key code, and whether the key is down.
	windowsKey = text.Pattern(`^\x1b\[(\d+);\d*;\d*;(\d*)(?:;\d*){0,2}_$`)

	windowsModifiers = map[rune]rune{0x10: shiftCode, 0x11: ctrlCode, 0x12: altCode}
	modifierNames    = map[rune]string{
		shiftCode: "shift", ctrlCode: "ctrl", altCode: "alt",
		shiftCode + rightModifier: "shift", ctrlCode + rightModifier: "ctrl", altCode + rightModifier: "alt",
	}
)

// A KeyChange says that a physical key has gone down, repeats, or has come up. One that
// is Down comes just before the key's own event, if it has any, and promises a release.
type KeyChange struct {
	tcell.EventTime
	Key  rune // only tells one key from another
	Down bool
}

// Modifier returns "shift", "ctrl" or "alt" for those keys, which have no events of their own, and else "".
func (c *KeyChange) Modifier() string { return modifierNames[c.Key] }

// ReportReleases asks a terminal with kitty's protocol to begin or stop reporting releases.
// They are not always on, because the terminal then sends typed text as keys, which
// some input methods cannot do. win32-input-mode always has them.
func (t *TTY) ReportReleases(on bool) {
	if !t.flagsPushed.Load() || t.releasesAsked.Swap(on) == on {
		return
	}
	flags := usualFlags
	if on {
		flags |= releaseFlags | textFlag
	}
	// This changes the flags that tcell has pushed, so its pop undoes it.
	t.Query(fmt.Appendf(nil, "\x1b[=%du\x1b[?u", flags))
}

// rewriteKey is rewriteLastByte, with the KeyChange that a whole sequence reports.
func (t *TTY) rewriteKey(sequence []byte) string {
	rewritten := rewriteLastByte(sequence)
	if sequence[0] != escape {
		return rewritten
	}
	written := string(sequence)
	if parts := flagsAnswer().FindStringSubmatch(written); parts != nil {
		t.releasesOn = keyCode(parts[1])&releaseFlags == releaseFlags
	} else if parts := windowsKey().FindStringSubmatch(written); parts != nil && keyCode(parts[1]) != 0 { // 0 is pasted text
		key, isModifier := windowsModifiers[keyCode(parts[1])]
		if !isModifier {
			key = firstWindowsKey + keyCode(parts[1])
		}
		return encodeChange(key, parts[2] == "1") + written
	} else if parts := kittyKey().FindStringSubmatch(written); parts != nil && t.releasesOn && keyCode(parts[1]) != 0 {
		return encodeChange(keyCode(parts[1]), parts[5] != kittyRelease) + rewritten
	} else if parts := kittyFunctionKey().FindStringSubmatch(written); parts != nil && t.releasesOn && strings.ContainsAny(parts[4], "ABCD") {
		if !strings.HasPrefix(rewritten, "\x1b") { // tcell has all but this byte, and the change cancels that
			rewritten = written
		}
		return encodeChange(firstArrowKey+rune(parts[4][0]), parts[3] != kittyRelease) + rewritten
	}
	return rewritten
}

func encodeChange(key rune, down bool) string {
	code := changeBit | key%downBit
	if down {
		code |= downBit
	}
	return fmt.Sprintf("\x1b[%du", code)
}

// decodeChange returns the KeyChange that an event stands for, or else the event.
func decodeChange(event tcell.Event) tcell.Event {
	key, ok := event.(*tcell.EventKey)
	if !ok || key.Rune()&changeBit == 0 {
		return event
	}
	change := &KeyChange{Key: key.Rune() % downBit, Down: key.Rune()&downBit != 0}
	change.SetEventTime(key.When())
	return change
}
