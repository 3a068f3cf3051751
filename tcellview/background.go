package tcellview

import (
	"os"
	"strconv"

	"minebus/core"
	"minebus/core/text"
)

const askBackground = "\x1b]11;?\x1b\\"

var backgroundAnswer = text.Pattern(`^\x1b\]11;rgba?:([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})/([[:xdigit:]]{1,4})`)

// hearBackground notes whether the colour in an answer is light, if it has one.
func (a *answers) hearBackground(answer string) {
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

// askForBackground does not wait: until the answer comes, COLORFGBG decides.
func (h *host) askForBackground() {
	if tty := h.display.reporting(); tty != nil && chosenTheme(h.settings) == "" && !h.look.Mono && os.Getenv("TERM") != "linux" {
		tty.ask([]byte(askBackground), true)
	}
}

// followBackground applies the terminal's answer, once, unless a theme has been chosen meanwhile.
func (h *host) followBackground(look *core.Look) {
	tty := h.display.reporting()
	if tty == nil {
		return
	}
	if light := tty.answers.light.Swap(nil); light != nil && chosenTheme(h.settings) == "" {
		look.Light = *light
	}
}
