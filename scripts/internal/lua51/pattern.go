package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const (
	maxCaptures   = 32
	maxMatchDepth = 5000

	// A span has one of these for its end if it holds no text.
	unfinished   = -1
	positionOnly = -2
)

type span struct{ start, end int }

// A matcher matches Lua 5.1 patterns by backtracking, and pays for each step.
type matcher struct {
	span             // This is the last match.
	l                *lua.LState
	meter            *meter
	subject, pattern string
	captures         []span
	spent            int64 // This counts the steps of the present search.
}

func newMatcher(l *lua.LState) *matcher {
	m := &matcher{l: l, meter: &stateOf(l).meter, subject: stringArg(l, 1), pattern: stringArg(l, 2)}
	m.meter.charge(l, callCost+len(m.pattern)/8)
	return m
}

func (m *matcher) anchored() bool { return strings.HasPrefix(m.pattern, "^") }

// charge pays for steps. A search that has taken most of the budget is blamed for its end.
func (m *matcher) charge(steps int) {
	m.spent += int64(steps)
	if m.meter.stepsLeft() < int64(steps) && m.spent > m.meter.state.options.Budget/2 {
		m.meter.exceedSteps("a pattern that backtracks")
	}
	m.meter.charge(m.l, steps)
}

// search finds the first match at or after an offset.
func (m *matcher) search(from int) bool {
	m.spent = 0
	for m.start = from; m.start <= len(m.subject); m.start++ {
		m.captures = m.captures[:0]
		if m.anchored() {
			return m.match(m.start, m.pattern[1:], 0)
		}
		if m.match(m.start, m.pattern, 0) {
			return true
		}
	}
	return false
}

// match says whether pattern fits at offset i, and if so sets m.end.
func (m *matcher) match(i int, pattern string, depth int) bool {
	if depth++; depth > maxMatchDepth {
		fail(m.l, "pattern too complex")
	}
	for {
		m.charge(1)
		switch {
		case pattern == "" || pattern == "$":
			m.end = i
			return pattern == "" || i == len(m.subject)
		case pattern[0] == '(':
			return m.openCapture(i, pattern[1:], depth)
		case pattern[0] == ')':
			return m.closeCapture(i, pattern[1:], depth)
		case pattern[0] == '%' && len(pattern) > 1 && (pattern[1] == 'b' || pattern[1] == 'f' || isDigit(pattern[1])):
			if i, pattern = m.special(i, pattern[1], pattern[2:]); i < 0 {
				return false
			}
			continue
		}
		class, rest := m.cutClass(pattern)
		if rest != "" && (rest[0] == '?' || rest[0] == '*' || rest[0] == '+' || rest[0] == '-') {
			return m.repeat(i, class, rest[0], rest[1:], depth)
		}
		if !m.fits(i, class) {
			return false
		}
		i, pattern = i+1, rest
	}
}

func (m *matcher) repeat(i int, class string, how byte, rest string, depth int) bool {
	if how == '-' {
		for ; !m.match(i, rest, depth); i++ {
			if !m.fits(i, class) {
				return false
			}
		}
		return true
	}
	end := i
	for (how != '?' || end == i) && m.fits(end, class) {
		end++
	}
	if how == '+' {
		i++
	}
	for ; end >= i; end-- {
		if m.match(end, rest, depth) {
			return true
		}
	}
	return false
}

func (m *matcher) openCapture(i int, rest string, depth int) bool {
	if len(m.captures) == maxCaptures {
		fail(m.l, "too many captures")
	}
	capture := span{i, unfinished}
	if strings.HasPrefix(rest, ")") {
		capture.end, rest = positionOnly, rest[1:]
	}
	m.captures = append(m.captures, capture)
	if m.match(i, rest, depth) {
		return true
	}
	m.captures = m.captures[:len(m.captures)-1]
	return false
}

func (m *matcher) closeCapture(i int, rest string, depth int) bool {
	n := len(m.captures) - 1
	for n >= 0 && m.captures[n].end != unfinished {
		n--
	}
	if n < 0 {
		fail(m.l, "invalid pattern capture")
	}
	if m.captures[n].end = i; m.match(i, rest, depth) {
		return true
	}
	m.captures[n].end = unfinished
	return false
}

// special matches %b, %f or a back reference. It returns the next offset, or
// -1, and what is left of the pattern.
func (m *matcher) special(i int, kind byte, rest string) (int, string) {
	switch kind {
	case 'b':
		if len(rest) < 2 {
			fail(m.l, "unbalanced pattern")
		}
		return m.balanced(i, rest[0], rest[1]), rest[2:]
	case 'f':
		if !strings.HasPrefix(rest, "[") {
			fail(m.l, "missing '[' after '%%f' in pattern")
		}
		set, rest := m.cutClass(rest)
		if m.charge(len(set) / 4); !inSet(m.byteAt(i-1), set) && inSet(m.byteAt(i), set) {
			return i, rest
		}
	default:
		n := int(kind) - '1'
		if n < 0 || n >= len(m.captures) || m.captures[n].end == unfinished {
			fail(m.l, "invalid capture index")
		}
		if c := m.captures[n]; c.end != positionOnly {
			if m.charge((c.end - c.start) / bytesPerStep); strings.HasPrefix(m.subject[i:], m.subject[c.start:c.end]) {
				return i + c.end - c.start, rest
			}
		}
	}
	return -1, ""
}

func (m *matcher) byteAt(i int) byte {
	if i < 0 || i >= len(m.subject) {
		return 0
	}
	return m.subject[i]
}

func (m *matcher) balanced(i int, opening, closing byte) int {
	if i == len(m.subject) || m.subject[i] != opening {
		return -1
	}
	for open := 1; i+1 < len(m.subject); {
		m.charge(1)
		switch i++; m.subject[i] {
		case closing:
			if open--; open == 0 {
				return i + 1
			}
		case opening:
			open++
		}
	}
	return -1
}

// cutClass splits off the part of a pattern that matches one byte.
func (m *matcher) cutClass(pattern string) (class, rest string) {
	n := 1
	switch pattern[0] {
	case '%':
		if n = 2; len(pattern) < 2 {
			fail(m.l, "malformed pattern (ends with '%%')")
		}
	case '[':
		if strings.HasPrefix(pattern, "[^") {
			n++
		}
		for first := n; n < len(pattern) && (n == first || pattern[n] != ']'); n++ {
			if pattern[n] == '%' {
				n++
			}
		}
		if n++; n > len(pattern) {
			fail(m.l, "malformed pattern (missing ']')")
		}
	}
	return pattern[:n], pattern[n:]
}

func (m *matcher) fits(i int, class string) bool {
	if m.charge(1 + len(class)/8); i >= len(m.subject) {
		return false
	}
	switch c := m.subject[i]; class[0] {
	case '.':
		return true
	case '%':
		return inClass(c, class[1])
	case '[':
		return inSet(c, class)
	default:
		return c == class[0]
	}
}

func inSet(c byte, set string) bool {
	set, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for found := false; set != ""; {
		switch {
		case set[0] == '%' && len(set) > 1:
			found, set = inClass(c, set[1]), set[2:]
		case len(set) > 2 && set[1] == '-':
			found, set = set[0] <= c && c <= set[2], set[3:]
		default:
			found, set = set[0] == c, set[1:]
		}
		if found {
			return !negated
		}
	}
	return negated
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

// inClass tests a class such as %d in the C locale. A capital negates it.
func inClass(c, class byte) bool {
	var in bool
	switch class | 0x20 {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = 'a' <= c && c <= 'z'
	case 'p':
		in = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = 'A' <= c && c <= 'Z'
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f'
	case 'z':
		in = c == 0
	default:
		return c == class
	}
	return in == (class >= 'a')
}

// capture returns capture n, counted from 0. Without any, the match stands in.
func (m *matcher) capture(n int) lua.LValue {
	c := m.span
	if n < len(m.captures) {
		c = m.captures[n]
	} else if n > 0 {
		fail(m.l, "invalid capture index")
	}
	switch c.end {
	case unfinished:
		fail(m.l, "unfinished capture")
	case positionOnly:
		return number(c.start + 1)
	}
	return lua.LString(m.subject[c.start:c.end])
}

func (m *matcher) pushCaptures() int {
	count := max(len(m.captures), 1)
	for n := range count {
		m.l.Push(m.capture(n))
	}
	return count
}
