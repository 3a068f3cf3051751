package lua51

import (
	"math"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
)

// rareNumeral is what C's strtod reads and parseNumber does not, or not with its sign.
var rareNumeral = text.Pattern(`(?i)^[-+]?(0+|inf|infinity|nan|0x([[:xdigit:]]+\.?[[:xdigit:]]*|\.[[:xdigit:]]+)(p[-+]?\d+)?)$`)

// asNumber converts a number or a numeral, by the rules of the state's edition.
func asNumber(l *lua.LState, value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		n, ok := parseNumber(string(value))
		if n != 0 || value == "0" || quirksOf(l).plainNumerals {
			return n, ok
		}
		if s := strings.Trim(string(value), spaces); rareNumeral().MatchString(s) {
			return parseRareNumeral(strings.ToLower(s)), true
		}
		return n, ok
	}
	return 0, false
}

func parseRareNumeral(s string) float64 {
	if strings.HasSuffix(s, "nan") {
		return math.NaN()
	}
	if strings.Contains(s, "x") && !strings.Contains(s, "p") {
		s += "p0"
	}
	n, _ := strconv.ParseFloat(s, 64) // Out of range is infinity, as in C.
	return n
}

// negateString is the __unm of strings, which the library reads by Go's rules.
func negateString(l *lua.LState) int {
	n, ok := asNumber(l, l.Get(1))
	if !ok {
		fail(l, "attempt to perform arithmetic on a string value")
	}
	return Push(l, lua.LNumber(-n))
}
