package lua51

import (
	"strings"
	"testing"
)

func TestLongChains(t *testing.T) {
	const prelude = `local x, no, t = 1, false, {n = 0}
		t.t, t[1] = t, t
		function t:add() self.n = self.n + 1 return self end
		local function f() return f end
		`
	for _, test := range []struct {
		start, link string
		links       int
		end, want   string
	}{
		{"print(x", " + x", 200, ")", "201"},
		{"print(x", " + x", 20_000, ")", "20001"},
		{"print(1", " - 2 * 3", 20_000, ")", "-119999"},
		{"print(x", " % 7", 1000, ")", "1"},
		{"x = x", " + x", 1000, " print(x)", "1001"},
		{"print(x", " and x", 20_000, " and 5)", "5"},
		{"if no", " or x == 2", 20_000, " or x then print(1) end", "1"},
		{"print(x == 1", " == true", 1000, ")", "true"},
		{"print(t", ".t[1]", 10_000, ".n)", "0"},
		{"print(t", ":add()", 20_000, ".n)", "20000"},
		{"print(f", "()", 20_000, " == f)", "true"},
		{"print(#(x", " .. 'ab'", 50, "))", "101"},
		{"print(#(x", " .. 'ab'", 20_000, "))", "40001"},
		{"if no then", " elseif x == 2 then", 20_000, " else print(3) end", "3"},
		{"if no then", " elseif x == 1 then print(2)", 1000, " else print(3) end", "2"},
		{"for i = 1, 3 do if no then", " elseif i == 1 then x = x + 1", 400, " elseif i == 2 then break end x = x * 10 end print(x)", "20"},
		{"print(x", " .. x", 300, " .. nil)", "t.lua:5: attempt to concatenate a nil value"},
		{"print(t", " + x", 1000, ")", "t.lua:5: attempt to perform arithmetic on a table value"},
		{"print(x", "+x", maxChain + 1, ")", "longer than the limit of 100000 operators"},
		{"print(", "not ", 300, "x)", "nested past the limit"},
	} {
		got, err := run(prelude+test.start+strings.Repeat(test.link, test.links)+test.end, Options{})
		if err == nil && got != test.want || err != nil && !strings.Contains(err.Error(), test.want) || err != nil && len(test.want) < 10 {
			t.Errorf("%d times %q: got %q, %v; want %q", test.links, test.link, got, err, test.want)
		}
	}
}
