package text

import (
	"fmt"
	"time"
)

// Minutes writes a time as a clock shows it, in minutes and whole seconds: 61:05.
func Minutes(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}
