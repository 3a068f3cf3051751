package tcellview

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestHeldKeys(t *testing.T) {
	const repeating = "0:left 250:left 280:left 310:left "
	const slowHolds, held = "0:up 500:up 530:up 600:left 1100:left 1130:left ", "0:[up] 150:[] 500:[up] 600:[left] 750:[] 1100:[left] 1260:[] "
	for presses, want := range map[string]string{
		"0:left":                              "0:[left] 150:[]",
		"0:left 50:right":                     "0:[left] 50:[right] 200:[]",
		"0:left 50:up":                        "0:[left] 50:[up] 200:[]",
		"0:left 50:z":                         "0:[left] 50:[left z] 150:[z] 200:[]",
		"0:z 120:z":                           "0:[z] 120:[] 160:[z] 310:[]",
		"0:up 500:up 530:up 900:up":           "0:[up] 150:[] 500:[up] 660:[] 900:[up] 1050:[]",
		repeating + "430:left":                "0:[left] 150:[] 250:[left] 560:[]",
		repeating + "330:z":                   "0:[left] 150:[] 250:[left] 330:[left z] 480:[left] 730:[]",
		repeating + "600:up 850:up":           "0:[left] 150:[] 250:[left] 440:[] 600:[up] 1140:[]",
		repeating + "330:z 500:right":         "0:[left] 150:[] 250:[left] 330:[left z] 480:[left] 500:[right] 790:[]",
		repeating + "600:left 750:left ":      "0:[left] 150:[] 250:[left] 440:[] 600:[left] 750:[] 790:[left] 1080:[]",
		slowHolds + "1400:up 1900:up 1930:up": held + "1400:[up] 2060:[]",
		slowHolds + "1400:up 2200:left":       held + "1400:[up] 1940:[] 2200:[left] 2350:[]",
	} {
		var h heldKeys
		var changes, before []string
		for ms := 0; ms < 3000; ms += 10 {
			now := time.UnixMilli(int64(ms))
			for press := range strings.FieldsSeq(presses) {
				if key, due := strings.CutPrefix(press, fmt.Sprint(ms, ":")); due {
					h.press(key, now, 0)
				}
			}
			if down := h.down(now); !slices.Equal(down, before) {
				changes, before = append(changes, fmt.Sprint(ms, ":", down)), down
			}
		}
		if got := strings.Join(changes, " "); got != want {
			t.Errorf("%s\n got %s\nwant %s", presses, got, want)
		}
	}
}
