package term

import (
	"os"
	"strconv"

	"minebus/core/text"
)

const askBackground = "\x1b]11;?\x1b\\"

var backgroundAnswer = text.Pattern(`^\x1b\]11;rgba?:([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})`)

// recordBackground notes whether the colour in an answer is light, if it has one.
func (a *answers) recordBackground(answer string) {
	parts := backgroundAnswer().FindStringSubmatch(answer)
	if parts == nil {
		return
	}
	var luma float64
	for i, weight := range []float64{0.299, 0.587, 0.114} {
		digits := parts[i+1]
		level, _ := strconv.ParseUint(digits, 16, 16) // the pattern allows nothing else
		luma += weight * float64(level) / float64(int(1)<<(4*len(digits))-1)
	}
	a.light.Store(new(luma > 0.5))
}

// QueryBackground asks for the terminal's background colour. TakeBackground gives the answer.
func (t *TTY) QueryBackground() {
	if os.Getenv("TERM") != "linux" { // whose console does not understand the query
		t.Query([]byte(askBackground))
	}
}

// TakeBackground reports whether the background is light. It gives each answer only once.
func (t *TTY) TakeBackground() (light, answered bool) {
	answer := t.answers.light.Swap(nil)
	return answer != nil && *answer, answer != nil
}
