package lua51

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"minebus/core"
)

// manyConstants pushes a function's charges past the constants that an operand can name.
var manyConstants = func() string {
	var source strings.Builder
	for i := range 300 {
		fmt.Fprintf(&source, "x = %d ", i)
	}
	return source.String()
}()

func TestChargesEndEveryLoop(t *testing.T) {
	for _, loop := range []string{
		"while true do end", "repeat until false", "for i = 1, math.huge do end", "for i = 1, 0, 0 do end",
		"for _ in rawequal, 1, 2 do end", "::top:: x = 1 goto top", "goto b ::a:: x = 1 ::b:: x = 2 goto a",
		"local function f() return f() end f()", "local a, b, c = 1 b = a ::top:: c = b a = c goto top",
		"local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(99)",
		"while true do pcall(function() while true do end end) end",
		"coroutine.wrap(function() while true do end end)()", "loadstring('while true do end')()",
		"table.sort({1, 2}, function() while true do end end)",
	} {
		for _, prefix := range []string{"", manyConstants} {
			_, err := run(prefix+"\n"+loop, Options{Budget: 20_000})
			if limit := core.LimitError(""); !errors.As(err, &limit) || !strings.Contains(err.Error(), "20000 Lua steps") {
				t.Errorf("%s: got %v, want the limit on steps", loop, err)
			}
		}
	}
}

// stepsOf counts a source's steps, by charges or one by one according to the edition.
func stepsOf(t *testing.T, source string, edition Edition) int64 {
	t.Helper()
	chunk, err := Compile("t.lua", source)
	if err != nil {
		t.Fatal(err)
	}
	s := New(Options{Edition: edition})
	defer s.Close()
	if _, err := s.Run(chunk); err != nil {
		t.Fatal(err)
	}
	s.meter.settle()
	return DefaultBudget - s.meter.reserve - threadCost
}

func TestChargesChargeMostStepsAndNoMore(t *testing.T) {
	long := strings.Repeat("x = x + 1 ", 50)
	for _, body := range []string{
		"", long, "if i > 0 then " + long + "end", "if i < 0 then " + long + "end",
		"if i < 0 then x = 1 else " + long + "end", strings.Repeat("if i > 0 then x = x + 1 end ", 50),
		"for j = 1, 2 do y = i < j end " + long, "local a, b = i, i a, b = b, a repeat a, b = b, a until true",
		"local function f(n) if n < 2 then return n end return f(n - 1) + f(n - 2) end f(5)",
	} {
		for _, prefix := range []string{"x = 0 ", manyConstants} {
			source := prefix + "for i = 1, 100 do " + body + " end"
			if paid, ran := stepsOf(t, source, Current), stepsOf(t, source, Released); paid > ran || paid < ran/3 {
				t.Errorf("%.60s: paid for %d steps of %d", body, paid, ran)
			}
		}
	}
}
