package text

import (
	"testing"
	"time"
)

func TestMinutesNeverRoundsUp(t *testing.T) {
	for d, want := range map[time.Duration]string{0: "0:00", 59999 * time.Millisecond: "0:59", time.Hour + 65*time.Second: "61:05"} {
		if got := Minutes(d); got != want {
			t.Errorf("%v is %s, want %s", d, got, want)
		}
	}
}
