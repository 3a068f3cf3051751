package term

import (
	"strings"
	"testing"
	"time"

	"github.com/gdamore/tcell/v2"
)

// decode names the keys that some input comes to.
func decode(tty *TTY, input string) string {
	events := make(chan tcell.Event, 100)
	for _, b := range encodeLoneAlt([]byte(input)) {
		tty.translateByte(b)
	}
	tcell.NewInputProcessor(events).ScanUTF8(tty.unread)
	close(events)
	var names []string
	var lines lineEnds
	for event := range events {
		if change, ok := decodeChange(event).(*KeyChange); ok {
			names = append(names, map[bool]string{true: "+", false: "-"}[change.Down]+change.Modifier())
			continue
		}
		key, ok := lines.translate(event).(*tcell.EventKey)
		if ok && key.Key() == tcell.KeyRune && key.Modifiers()&tcell.ModAlt != 0 {
			names = append(names, "alt+"+BindingName(key))
		} else if ok {
			names = append(names, BindingName(key))
		}
	}
	return strings.Join(names, " ")
}

func TestSpecialKeysAreDecoded(t *testing.T) {
	// Here ^ is an escape.
	for input, want := range map[string]string{
		"^Op^Oq^Or^Os^Ot^Ou^Ov^Ow^Ox^Oy^OM":        "0 1 2 3 4 5 6 7 8 9 enter",
		"^Oj^Ok^Ol^Om^On^Oo^OX^O2k":                "* + , - . / = +",
		"^[H^OH^[1~^[7~^[F^OF^[4~^[8~":             "home home home home end end end end",
		"^OP^[11~^[P^[[A^OR^[13~^O2Q^[1;5S^[24~":   "f1 f1 f1 f1 f3 f3 f2 f4 f12",
		"^OA^[1;2B^O1;5C^Od^[3$x":                  "up down right left delete x",
		"^[57399u^[57408;129u^[57414u^[57416u":     "0 9 enter ,",
		"^[57441;2u^[57358u^[57427u^[57440u":       "",
		"^[E^OE^Oz^[99~^[?1u^[>0;1c^[1;2x^[0u":     "",
		"^[49;5u^[113;9u^[97;1:3u^[99999999999u":   "",
		"^[1089;5u^[968;5u^[27;5;1089~^[1089;133u": "ctrl+c ctrl+c ctrl+c ctrl+c",
		"^[1489::99;5u^[1103;5u^[99;6u^[91;5u":     "ctrl+c ctrl+z ctrl+c escape",
		"^[1079;3u^зз^[115;4u^[47:63;4u":           "alt+p alt+p з alt+S alt+?",
		"^]":                                       "alt+]",
		"^]unfinished\x03":                         "ctrl+c",
		"^[200~a\r\n\r\nb\n\nc\r^[201~":            "a enter enter b enter enter c enter",
	} {
		if got := decode(&TTY{}, strings.ReplaceAll(input, "^", "\x1b")); got != want {
			t.Errorf("%q gave %q, not %q", input, got, want)
		}
	}
}

func TestTheBackgroundIsHeard(t *testing.T) {
	for color, want := range map[string]bool{"ffff/ffff/dddd\a": true, "fd/f6/e3\x1b\\": true, "0000/2b2b/3636\x1b\\": false, "0/0/f\a": false} {
		tty := &TTY{}
		keys := decode(tty, "\x1b]11;rgb:"+color+"q")
		if light := tty.answers.light.Load(); keys != "q" || light == nil || *light != want {
			t.Errorf("%q gave the keys %q, and light is not %v", color, keys, want)
		}
	}
}

func TestCtrlCOvertakesALongPaste(t *testing.T) {
	arriving, events := make(chan tcell.Event), make(chan tcell.Event)
	go queueEvents(arriving, events, t.Context().Done())
	for range 5000 {
		arriving <- tcell.NewEventKey(tcell.KeyRune, 'x', 0)
	}
	arriving <- tcell.NewEventKey(tcell.KeyCtrlC, 0, 0)
	for range 4000 {
		if (<-events).(*tcell.EventKey).Key() == tcell.KeyCtrlC {
			return
		}
		time.Sleep(time.Millisecond)
	}
	t.Error("Ctrl+C waited for the paste")
}
