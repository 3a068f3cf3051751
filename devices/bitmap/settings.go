package bitmap

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"minebus/core"
)

// Most programs have no use for these, so they are compiled on demand.
var patterns = sync.OnceValue(func() (p struct{ setting, address *regexp.Regexp }) {
	// A few words with no digit may stand between a name and its number.
	p.setting = regexp.MustCompile(`\b(?:(unit|pixel|display|screen|bitmap)s?[ _-]*)?` +
		`(width\s*(?:and|&|/|x|,)\s*(?:unit |display )?height|width|height|size|dimensions?|resolution)\b[^\d\n]{0,24}?(\d+)(?:\s*(?:x|by|,|\*)\s*(\d+))?`)
	p.address = regexp.MustCompile(`0x[0-9a-f]{8}`)
	return p
})

// namedBases are the choices of MARS, by what its menu calls them.
var namedBases = [][2]string{{"gp", "0x10008000"}, {"global", "0x10000000"}, {"static", "0x10010000"}, {"heap", "0x10040000"}, {"memory map", "0xffff0000"}}

// readSettings finds the settings that games list for MARS in their comments,
// such as "Unit width in pixels: 8". The first mention of each counts.
func readSettings(comments []string) (core.Options, bool) {
	options, named := core.Options{}, false
	set := func(key, value string) {
		if _, known := options[key]; !known && strings.Trim(value, "0") != "" && (key == "base" || len(value) <= 4) {
			options[key] = value
		}
	}
	for _, comment := range comments {
		comment = strings.ToLower(comment)
		named = named || strings.Contains(comment, "bitmap")
		if strings.Contains(comment, "base") {
			set("base", baseIn(comment))
		}
		if slices.ContainsFunc([]string{"width", "height", "size", "dimension", "resolution"}, func(word string) bool { return strings.Contains(comment, word) }) {
			readSizes(comment, set)
		}
	}
	has := func(key string) bool { return options[key] != "" }
	// A width and a height alone could be those of anything.
	found := has("width") && has("height") && (has("unit_width") || has("unit_height") || has("base") || named)
	if unit := cmp.Or(options["unit_width"], options["unit_height"]); unit != "" && unit == cmp.Or(options["unit_height"], unit) {
		delete(options, "unit_width")
		delete(options, "unit_height")
		options["unit"] = unit
	}
	// A guess must never keep a program from running.
	_, err := newDevice(nil, core.DeviceSpec{Options: options})
	return options, found && err == nil
}

func baseIn(comment string) string {
	if !strings.Contains(comment, "display") && !strings.Contains(comment, "bitmap") && !strings.Contains(comment, "base addr") {
		return ""
	}
	if address := patterns().address.FindString(comment); address != "" {
		return address
	}
	for _, base := range namedBases {
		if strings.Contains(comment, base[0]) {
			return base[1]
		}
	}
	return ""
}

func readSizes(comment string, set func(key, value string)) {
	for _, match := range patterns().setting.FindAllStringSubmatch(comment, -1) {
		subject, what, first, second := match[1], match[2], match[3], match[4]
		if subject == "" && !strings.Contains(match[0], "pixel") {
			continue
		}
		prefix := ""
		if subject == "unit" || subject == "pixel" {
			prefix = "unit_"
		}
		switch {
		case what == "width" || what == "height":
			set(prefix+what, first)
		case second != "":
			set(prefix+"width", first)
			set(prefix+"height", second)
		case prefix != "" || strings.HasPrefix(what, "width"):
			set(prefix+"width", first)
			set(prefix+"height", first)
		}
	}
}
