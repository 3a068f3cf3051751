package lua51

import (
	"fmt"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = []function{
	{"byte", stringByte}, {"char", stringChar}, {"find", stringFind}, {"format", stringFormat},
	{"gmatch", stringGmatch}, {"gsub", stringGsub}, {"len", stringLen}, {"lower", changeCase('A', 'Z')},
	{"match", stringMatch}, {"rep", stringRep}, {"reverse", stringReverse}, {"sub", stringSub},
	{"upper", changeCase('a', 'z')},
}

// slice takes Lua's inclusive positions, which count from the end if negative.
func slice(s string, first, last int) string {
	if first < 0 {
		first += len(s) + 1
	}
	if last < 0 {
		last += len(s) + 1
	}
	if first, last = max(first, 1), min(last, len(s)); first > last {
		return ""
	}
	return s[first-1 : last]
}

func stringByte(l *lua.LState) int {
	first := optionalInt(l, 2, 1)
	s := slice(stringArg(l, 1), first, optionalInt(l, 3, first))
	makeRoom(l, len(s))
	for i := range len(s) {
		l.Push(number(int(s[i])))
	}
	return len(s)
}

func stringChar(l *lua.LState) int {
	bytes := make([]byte, l.GetTop())
	for i := range bytes {
		code := intArg(l, i+1)
		if code < 0 || code > 255 {
			badArgument(l, i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return Push(l, lua.LString(bytes))
}

func stringLen(l *lua.LState) int { return Push(l, number(len(stringArg(l, 1)))) }

// bytesArg copies the first argument, paying for a pass over it.
func bytesArg(l *lua.LState) []byte {
	s := stringArg(l, 1)
	allocate(l, float64(len(s)))
	charge(l, len(s)/8)
	return []byte(s)
}

func changeCase(from, to byte) lua.LGFunction {
	return func(l *lua.LState) int {
		bytes := bytesArg(l)
		for i, c := range bytes {
			if from <= c && c <= to {
				bytes[i] ^= 'a' - 'A'
			}
		}
		return Push(l, lua.LString(bytes))
	}
}

func stringRep(l *lua.LState) int {
	s, count := stringArg(l, 1), max(intArg(l, 2), 0)
	allocate(l, float64(len(s))*float64(count))
	return Push(l, lua.LString(strings.Repeat(s, count)))
}

func stringReverse(l *lua.LState) int {
	bytes := bytesArg(l)
	slices.Reverse(bytes)
	return Push(l, lua.LString(bytes))
}

func stringSub(l *lua.LState) int {
	return Push(l, lua.LString(slice(stringArg(l, 1), intArg(l, 2), optionalInt(l, 3, -1))))
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func stringFormat(l *lua.LState) int {
	const conversionCost = 15
	format, out := stringArg(l, 1), buffer{l: l}
	for arg := 2; ; {
		plain, rest, found := strings.Cut(format, "%")
		if out.add(plain); !found {
			return Push(l, out.value())
		}
		charge(l, conversionCost)
		if strings.HasPrefix(rest, "%") {
			out.add("%")
			format = rest[1:]
			continue
		}
		var c conversion
		c, format = parseConversion(l, rest)
		out.add(c.apply(l, arg))
		arg++
	}
}

// A conversion is one of C's "%-8.3f". Its precision is -1 if it has none.
type conversion struct {
	flags            string
	width, precision int
	verb             byte
}

func parseConversion(l *lua.LState, s string) (conversion, string) {
	rest := strings.TrimLeft(s, "-+ #0")
	c := conversion{flags: s[:len(s)-len(rest)], precision: -1}
	digits := func() (n int) {
		for ; rest != "" && isDigit(rest[0]); rest = rest[1:] {
			if n = n*10 + int(rest[0]-'0'); n > 99 {
				fail(l, "invalid format (width or precision too long)")
			}
		}
		return n
	}
	if c.width = digits(); strings.HasPrefix(rest, ".") {
		rest = rest[1:]
		c.precision = digits()
	}
	if rest == "" {
		fail(l, "invalid option '%%' to 'format'")
	}
	c.verb = rest[0]
	return c, rest[1:]
}

func (c conversion) apply(l *lua.LState, arg int) string {
	switch c.verb {
	case 'c':
		return c.pad(string([]byte{byte(intArg(l, arg))}))
	case 'd', 'i':
		return c.sprint('d', integer(numberArg(l, arg)))
	case 'u', 'o', 'x', 'X':
		x := numberArg(l, arg)
		n := uint64(integer(x))
		if x >= 1<<63 && x < 1<<64 {
			n = uint64(x)
		}
		if c.flags = strings.NewReplacer("+", "", " ", "").Replace(c.flags); n == 0 {
			c.flags = strings.ReplaceAll(c.flags, "#", "")
		}
		if c.verb == 'u' {
			return c.sprint('d', n)
		}
		if strings.Contains(c.flags, "#") && strings.Contains(c.flags, "0") && !strings.Contains(c.flags, "-") && c.verb != 'o' {
			c.width = max(c.width-2, 0) // C counts the 0x in the width.
		}
		return c.sprint(c.verb, n)
	case 'e', 'E', 'f', 'g', 'G':
		x := numberArg(l, arg)
		if math.IsInf(x, 0) || math.IsNaN(x) {
			return c.pad(c.nonFinite(l, x))
		}
		if c.precision < 0 {
			c.precision = 6
		}
		return c.sprint(c.verb, x)
	case 'q':
		s := stringArg(l, arg)
		allocate(l, float64(len(s)))
		return `"` + quoter.Replace(s) + `"`
	case 's':
		s := ToString(l, anyArg(l, arg)) // As in LuaJIT, any value will do.
		if c.precision >= 0 {
			s = s[:min(c.precision, len(s))]
		}
		return c.pad(s)
	}
	fail(l, "invalid option '%%%c' to 'format'", c.verb)
	return ""
}

// nonFinite writes inf or nan with the sign and the case that were asked for.
func (c conversion) nonFinite(l *lua.LState, x float64) string {
	s := formatNumber(x)
	switch {
	case quirksOf(l).plainFormat:
		return s
	case s[0] == '-':
	case strings.Contains(c.flags, "+"):
		s = "+" + s
	case strings.Contains(c.flags, " "):
		s = " " + s
	}
	if c.verb == 'E' || c.verb == 'G' {
		return strings.ToUpper(s)
	}
	return s
}

func integer(x float64) int64 {
	if math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

func (c conversion) sprint(verb byte, value any) string {
	if c.precision < 0 {
		return fmt.Sprintf("%"+c.flags+"*"+string(verb), c.width, value)
	}
	return fmt.Sprintf("%"+c.flags+"*.*"+string(verb), c.width, c.precision, value)
}

// pad counts bytes, where Go's formats count characters.
func (c conversion) pad(s string) string {
	padding := strings.Repeat(" ", max(c.width-len(s), 0))
	if strings.Contains(c.flags, "-") {
		return s + padding
	}
	return padding + s
}
