package marking

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/expect"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

const (
	maxTests    = 10_000
	maxPoints   = 1e9
	longestName = 500
)

// A suite is the globals test, expect and fail, and the tests that they declare.
type suite struct {
	host    *host.Host
	tests   []test
	running bool // a test's body has begun
}

type test struct {
	question
	wait, convention bool
	body             func() error
}

var testOptions = []string{"convention", "group", "points", "wait"}

func (s *suite) install(h *host.Host) {
	s.host = h
	expect.Install(h)
	for name, function := range s.globals() {
		h.Lua.L.SetGlobal(name, h.Lua.L.NewFunction(function))
	}
}

func (s *suite) globals() map[string]lua.LGFunction {
	return map[string]lua.LGFunction{
		"test": s.declare,
		"fail": func(l *lua.LState) int {
			s.host.Lua.Raise(l, expect.Unmet(l.OptString(1, "the test failed")))
			return 0
		},
	}
}

func (s *suite) declare(l *lua.LState) int {
	const usage = `write test("name", function() ... end), or test("name", { points = 2 }, function() ... end)`
	name, named := l.Get(1).(lua.LString)
	options, hasOptions := l.Get(2).(*lua.LTable)
	body, hasBody := l.Get(l.GetTop()).(*lua.LFunction)
	switch {
	case s.running:
		l.RaiseError("a test cannot be declared inside another")
	case len(s.tests) == maxTests:
		l.RaiseError("a scenario has a limit of %d tests", maxTests)
	case !named || name == "" || !hasBody || l.GetTop() > 3 || l.GetTop() == 3 && !hasOptions && l.Get(2) != lua.LNil:
		l.RaiseError("%s", usage)
	}
	t := test{question: question{Name: label(name), Possible: 1}, wait: true}
	t.body = func() error {
		_, err := s.host.Lua.Call(body)
		return err
	}
	if hasOptions {
		for key, value := range lua51.Pairs(options) {
			t.set(l, key.String(), value)
		}
	}
	s.tests = append(s.tests, t)
	return 0
}

// label returns a name in a form that JSON carries unchanged.
func label(name lua.LString) string { return clip(strings.ToValidUTF8(string(name), "?"), longestName) }

func (t *test) set(l *lua.LState, option string, value lua.LValue) {
	require := func(ok bool, what string) {
		if !ok {
			l.RaiseError("the option %s must be %s, not %s", option, what, expect.Show(value))
		}
	}
	switch option {
	case "points":
		points, ok := value.(lua.LNumber)
		require(ok && points >= 0 && points <= maxPoints, "a number from 0 to a billion")
		t.Possible = float64(points)
	case "wait":
		require(value.Type() == lua.LTBool, "true or false")
		t.wait = value == lua.LTrue
	case "convention":
		require(value.Type() == lua.LTBool, "true or false")
		t.convention = value == lua.LTrue
	case "group":
		group, ok := value.(lua.LString)
		require(ok, "a string")
		t.Group = label(group)
	default:
		l.RaiseError("a test has no option %q%s", option, text.Hint(option, testOptions))
	}
}

// selected returns the tests that --only leaves. The whole name of a group
// stands for that group alone, or "Part I" would bring "Part II" with it.
func (s *suite) selected(only string) []test {
	inGroup := func(t test) bool { return only != "" && strings.EqualFold(t.Group, only) }
	namesGroup := slices.ContainsFunc(s.tests, inGroup)
	return slices.DeleteFunc(slices.Clone(s.tests), func(t test) bool {
		if namesGroup {
			return !inGroup(t)
		}
		return !strings.Contains(strings.ToLower(t.Name+"\n"+t.Group), strings.ToLower(only))
	})
}
