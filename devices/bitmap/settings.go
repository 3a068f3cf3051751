package bitmap

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/text"
)

// The parts of the patterns.
const (
	subjectWord = `(unit|pixel|display|screen|bitmap|window)s?`
	sideWord    = `(?:width|height|heigth|hight|w|h)`
	bothSides   = sideWord + ` ?(?:and|&|/|x|,|by) ?(?:unit |display )?` + sideWord + `|size|dim(?:ension)?s?|resolution`
	times       = ` ?(?:px)? ?(?:x|×|by|,|\*|/|and) ?`
)

var (
	padding = text.Pattern(`[\s\p{Zs}._=:#-]+`)
	// A few words with no digit may stand between a name and its number.
	namedSize = text.Pattern(`\b(?:` + subjectWord + ` ?)?(?:(` + bothSides + `)|(` + sideWord + `))\b(?: of(?: the| an?| each)? ` + subjectWord + `)?\D{0,24}?(\d+)(?:` + times + `(\d+))?`)
	bareSize  = text.Pattern(`\b(\d+)(?: wide)?` + times + `(\d+)( units?)?`)
	bareUnit  = text.Pattern(`\b(?:units?|pixels?)\W{1,3}(\d+)(?:` + times + `(\d+))?|\b(\d+)` + times + `(\d+) (?:pixel )?units?\b`)
)

// These are the choices of MARS. A base goes by its address or by a name.
var (
	unitChoices = []string{"1", "2", "4", "8", "16", "32"}
	sideChoices = []string{"64", "128", "256", "512", "1024"}
	baseChoices = []struct {
		address string
		names   []string
	}{
		{"10008000", []string{"$gp", " gp", "(gp", "global pointer"}},
		{"10000000", []string{"global"}},
		{"10010000", []string{"static"}},
		{"10040000", []string{"heap"}},
		{"ffff0000", []string{"memory map"}},
	}
)

// nearby is how many comments after a mention of the display may be about it
// without saying so.
const nearby = 8

// mostExamined bounds the comments that meet the patterns, which are slow.
const mostExamined = 1000

// settings are the options found so far. The first mention of each counts.
type settings core.Options

func (s settings) set(key, value string) {
	if value = strings.TrimLeft(value, "0"); s[key] == "" && value != "" && len(value) <= 4 {
		s[key] = value
	}
}

func (s settings) setBoth(prefix, width, height string) {
	s.set(prefix+"width", width)
	s.set(prefix+"height", height)
}

// fill adds the settings that s lacks.
func (s settings) fill(from settings) {
	for key, value := range from {
		s[key] = cmp.Or(s[key], value)
	}
}

func (s settings) hasSize() bool { return s["width"] != "" && s["height"] != "" }
func (s settings) hasUnit() bool { return s["unit_width"]+s["unit_height"] != "" }
func (s settings) hasBase() bool { return s["base"] != "" }

// longestBlock finds the longest run of lines that each add settings and repeat none.
// To be a block, it must give two of the size, the unit and the base.
func longestBlock(lines []settings) settings {
	block, longest := settings{}, 0
	for start := range lines {
		run, length := settings{}, 0
		for _, line := range lines[start:] {
			longer := maps.Clone(run)
			if longer.fill(line); len(line) == 0 || len(longer) < len(run)+len(line) {
				break
			}
			run, length = longer, length+1
		}
		if length > longest && (run.hasSize() && (run.hasUnit() || run.hasBase()) || run.hasUnit() && run.hasBase()) {
			block, longest = run, length
		}
	}
	return block
}

// readSettings finds the settings that games list for MARS in their comments,
// such as "Unit width in pixels: 8". A block of them goes first, then those that
// stand alone, and last looser wordings, such as "512x256".
func readSettings(comments []string) (core.Options, load.Evidence) {
	var lines []settings // what each says plainly, apart from blank ones
	loose := settings{}
	mentioned, examined, toolNamed, saysDefault := -nearby-1, 0, false, false
	for i, comment := range comments {
		comment = strings.ToLower(comment)
		if containsAny(comment, "bitmap", "bit map") {
			mentioned = i
			toolNamed = toolNamed || containsAny(comment, "map display", "map setting", "map config")
		}
		isNear := i-mentioned <= nearby
		if strings.TrimSpace(comment) == "" {
			continue
		}
		if !isNear && !maySet(comment) {
			lines = append(lines, nil)
			continue
		}
		if examined++; examined > mostExamined {
			break
		}
		comment = padding().ReplaceAllString(comment, " ")
		saysDefault = saysDefault || isNear && containsAny(comment, "default setting", "default config", "default bitmap")
		line := settings{}
		lines = append(lines, line)
		line.readSizes(comment, isNear)
		if containsAny(comment, "base a", "display base", "display addr") || strings.Contains(comment, "base") && containsAny(comment, "display", "bitmap") {
			line.readBase(comment)
		}
		if isNear {
			loose.readBareSizes(comment)
			loose.readBase(comment)
		}
	}
	found := longestBlock(lines)
	hasBlock := len(found) > 0
	for _, line := range append(lines, loose) {
		found.fill(line)
	}
	hasSize, hasUnit, hasBase := found.hasSize(), found.hasUnit(), found.hasBase()
	// A width and a height alone could be those of anything.
	isGame := hasSize && (hasUnit || hasBase || mentioned >= 0) || hasUnit && hasBase || toolNamed && (hasUnit || hasBase || saysDefault)
	options := found.options()
	// A guess must never keep a program from running.
	_, err := newDevice(nil, core.DeviceSpec{Options: options})
	switch {
	case err == nil && hasBlock:
		return options, load.SettingsBlock
	case err == nil && isGame:
		return options, load.LooseSettings
	case mentioned >= 0:
		return nil, load.Mention
	}
	return nil, load.NoMention
}

// maySet is a quick test, which spares most programs the patterns. Only a base needs no number.
func maySet(comment string) bool {
	return containsAny(comment, "base", "unit", "width", "heig", "size", "dim", "resolution", "display") &&
		(strings.ContainsAny(comment, "0123456789") || containsAny(comment, "base", "addr"))
}

// options shortens a square unit to one option.
func (s settings) options() core.Options {
	if unit := cmp.Or(s["unit_width"], s["unit_height"]); unit != "" && unit == cmp.Or(s["unit_height"], unit) {
		delete(s, "unit_width")
		delete(s, "unit_height")
		s["unit"] = unit
	}
	return core.Options(s)
}

func containsAny(comment string, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(comment, word) })
}

// readBase prefers an address to a name. The keyboard has a base address too.
func (s settings) readBase(comment string) {
	isKeyboard := containsAny(comment, "key", "mmio", "receiver", "transmitter", "input")
	for _, byName := range []bool{false, true} {
		for _, base := range baseChoices {
			said := strings.Contains(strings.ReplaceAll(comment, " ", ""), base.address) || byName && containsAny(comment, base.names...)
			if said && s["base"] == "" && (!isKeyboard || base.address != "ffff0000") {
				s["base"] = "0x" + base.address
			}
		}
	}
}

// readSizes reads sizes that have a name. In "unit width 8, height 8" the
// subject carries over.
func (s settings) readSizes(comment string, isNear bool) {
	subject := ""
	for _, match := range namedSize().FindAllStringSubmatch(comment, -1) {
		subject = cmp.Or(match[1], match[4], subject)
		both, side, first, second := match[2], match[3], match[5], match[6]
		if subject == "" && !strings.Contains(match[0], "pixel") && (!isNear || !slices.Contains(sideChoices, first)) {
			continue
		}
		prefix := ""
		if size, _ := strconv.Atoi(first); subject == "unit" || (subject == "pixel" || subject == "") && size <= 32 {
			prefix = "unit_"
		}
		switch {
		case strings.HasPrefix(side, "w"):
			s.set(prefix+"width", first)
		case side != "":
			s.set(prefix+"height", first)
		case second != "" && strings.HasPrefix(both, "h"):
			s.setBoth(prefix, second, first)
		case second != "" || prefix != "" || both[0] == 'w' || both[0] == 'h':
			s.setBoth(prefix, first, cmp.Or(second, first))
		}
	}
}

// readBareSizes reads sizes such as "512x256, units 8x8", if MARS offers them.
func (s settings) readBareSizes(comment string) {
	for _, match := range bareSize().FindAllStringSubmatch(comment, -1) {
		countsUnits := strings.HasSuffix(match[3], "s")
		if slices.Contains(sideChoices, match[1]) && slices.Contains(sideChoices, match[2]) && !countsUnits {
			s.setBoth("", match[1], match[2])
		}
	}
	for _, match := range bareUnit().FindAllStringSubmatch(comment, -1) {
		width := cmp.Or(match[1], match[3])
		if height := cmp.Or(match[2], match[4], width); slices.Contains(unitChoices, width) && slices.Contains(unitChoices, height) {
			s.setBoth("unit_", width, height)
		}
	}
}
