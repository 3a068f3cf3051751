package rawvf

import (
	"fmt"
	"slices"
	"strings"

	"minebus/devices/minesweeper/internal/video"
)

// modes has the names of the specification, and those that converters write for the same.
var modes = map[string]video.Mode{
	"": video.Standard, "classic": video.Standard, "normal": video.Standard, "standard": video.Standard,
	"ng": video.NoGuess, "noguess": video.NoGuess, "noguessing": video.NoGuess,
	"lucky":   video.Lucky,
	"density": video.Density,
	"upk":     video.KnownBoard,
	"win7":    video.Windows7,
	"cheat":   video.Cheat,
}

var separators = strings.NewReplacer(" ", "", "-", "", "_", "")

// otherRules are the switches that change what a click does.
var otherRules = []string{"Autoflag", "Lawnmower", "ElmarTechnique", "NonoMouse", "SuperFlag"}

// isOn takes any value for on that does not say off.
func isOn(value string) bool {
	return !slices.Contains([]string{"", "off", "0", "false", "no"}, strings.ToLower(value))
}

func (v *reader) readMode(name string) error {
	mode, known := modes[separators.Replace(strings.ToLower(name))]
	if !known {
		return video.Unsupported(fmt.Sprintf("the unknown mode %.40q", name))
	}
	v.Mode = mode
	return mode.Check()
}

// checkRules names a setting in the header by which the game is not a standard one.
func checkRules(header map[string]string) error {
	if lives := header["lives"]; isOn(lives) && lives != "1" {
		return video.Unsupported(fmt.Sprintf("the rule %.40q", "Lives: "+lives))
	}
	for _, rule := range otherRules {
		if isOn(header[strings.ToLower(rule)]) {
			return video.Unsupported(fmt.Sprintf("the rule %q", rule))
		}
	}
	return nil
}

// modeName returns the specification's name for a mode, or "" if there is nothing to say.
func modeName(mode video.Mode) string {
	switch {
	case mode == video.KnownBoard:
		return "UPK"
	case mode == video.Density:
		return "Density"
	case mode >= video.Guessable:
		return "Lucky"
	case mode >= video.NoGuess:
		return "NG"
	}
	return ""
}
