package lua51

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// startArg is the offset at which a search begins.
func startArg(l *lua.LState, subject string) int {
	start := optionalInt(l, 3, 1)
	if start < 0 {
		start += len(subject) + 1
	}
	return min(max(start-1, 0), len(subject))
}

func stringFind(l *lua.LState) int {
	m := newMatcher(l)
	from := startArg(l, m.subject)
	if lua.LVAsBool(l.Get(4)) || !strings.ContainsAny(m.pattern, "^$*+?.([%-") {
		offset := strings.Index(m.subject[from:], m.pattern)
		if offset < 0 {
			charge(l, (len(m.subject)-from)/bytesPerStep)
			return Push(l, lua.LNil)
		}
		charge(l, offset/bytesPerStep)
		return Push(l, number(from+offset+1), number(from+offset+len(m.pattern)))
	}
	if !m.search(from) {
		return Push(l, lua.LNil)
	}
	if Push(l, number(m.start+1), number(m.end)); len(m.captures) == 0 {
		return 2
	}
	return 2 + m.pushCaptures()
}

func stringMatch(l *lua.LState) int {
	m := newMatcher(l)
	if !m.search(startArg(l, m.subject)) {
		return Push(l, lua.LNil)
	}
	return m.pushCaptures()
}

func stringGmatch(l *lua.LState) int {
	m, from := newMatcher(l), 0
	if m.anchored() {
		m.pattern = "%" + m.pattern // Here a caret is an ordinary character.
	}
	s := stateOf(l)
	made := s.restorable.frame
	return Push(l, l.NewFunction(func(l *lua.LState) int {
		s.requireFrame(l, made, staleIterator)
		if m.l = l; !m.search(from) {
			return 0
		}
		from = max(m.end, m.start+1)
		return m.pushCaptures()
	}))
}

func stringGsub(l *lua.LState) int {
	m, out := newMatcher(l), buffer{l: l}
	replacement, limit := l.Get(3), optionalInt(l, 4, len(m.subject)+1)
	if kind := replacement.Type(); kind != lua.LTTable && kind != lua.LTFunction && !lua.LVCanConvToString(replacement) {
		badArgument(l, 3, "string/function/table expected")
	}
	count, copied := 0, 0
	for from := 0; count < limit && m.search(from); from = max(m.end, m.start+1) {
		out.add(m.subject[copied:m.start])
		m.replace(&out, replacement)
		if count, copied = count+1, m.end; m.anchored() {
			break
		}
	}
	out.add(m.subject[copied:])
	return Push(l, out.value(), number(count))
}

func (m *matcher) replace(out *buffer, replacement lua.LValue) {
	whole := m.subject[m.start:m.end]
	if template, ok := asString(replacement); ok {
		charge(m.l, len(template)/4)
		for {
			plain, rest, _ := strings.Cut(template, "%")
			if out.add(plain); rest == "" {
				return
			}
			part := rest[:1]
			if part == "0" {
				part = whole
			} else if isDigit(rest[0]) {
				part, _ = asString(m.capture(int(rest[0] - '1')))
			}
			out.add(part)
			template = rest[1:]
		}
	}
	var value lua.LValue
	if replacement.Type() == lua.LTTable {
		value = patch.LookUp(m.l, replacement, m.capture(0))
	} else {
		m.l.Push(replacement)
		m.l.Call(m.pushCaptures(), 1)
		value = m.l.Get(-1)
		m.l.Pop(1)
	}
	if part, ok := asString(value); ok {
		out.add(part)
	} else if lua.LVIsFalse(value) {
		out.add(whole)
	} else {
		fail(m.l, "invalid replacement value (a %s)", value.Type())
	}
}
