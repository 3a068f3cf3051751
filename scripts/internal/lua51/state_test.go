package lua51

import (
	"errors"
	"os"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

var errHost = errors.New("the host refused")

// run returns what a source prints. It may call hook(f), which calls back
// through the host, and refuse(), which raises errHost.
func run(source string, options Options) (string, error) {
	chunk, err := Compile("t.lua", source)
	if err != nil {
		return "", err
	}
	var lines []string
	options.Print = func(line string) { lines = append(lines, line) }
	s := New(options)
	defer s.Close()
	s.L.Register("refuse", func(l *lua.LState) int { s.Raise(l, errHost); return 0 })
	s.L.Register("hook", func(l *lua.LState) int {
		s.Renew()
		results, err := s.Call(l.Get(1))
		if err != nil {
			s.Raise(l, err)
		}
		return Push(l, results...)
	})
	_, err = s.Run(chunk)
	return strings.Join(lines, "\n"), err
}

func TestConformance(t *testing.T) {
	for _, name := range []string{"testdata/lua.tsv", "testdata/more.tsv"} {
		table, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(table)) {
			source, want, _ := strings.Cut(strings.TrimSpace(line), "\t")
			if got, err := run(source, Options{}); err != nil || strings.Join(strings.Fields(got), " ") != want {
				t.Errorf("%s\ngot %q, %v; want %q", source, got, err, want)
			}
		}
	}
}

func TestMessages(t *testing.T) {
	for source, want := range map[string]string{
		"\nprnit(1)":                            `t.lua:2: attempt to call global 'prnit' (a nil value); did you mean "print"?`,
		"local t = {} t:go()":                   "attempt to call method 'go' (a nil value)",
		"local t = {} return t.go()":            "attempt to call field 'go' (a nil value)",
		"do local a end local t t.x = 1":        "attempt to index a nil value",
		"do local a end local go go()":          "attempt to call 'go' (a nil value)",
		"local t t.x = 1":                       "attempt to index local 't' (a nil value)",
		"local n print(1 + n)":                  "arithmetic on local 'n' (a nil value)",
		"print('a' .. x .. 'b')":                "t.lua:1: attempt to concatenate global 'x' (a nil value)",
		"if x then\nprint(1)\n":                 "t.lua:2: 'end' expected (to close 'if' at line 1)",
		"\ufeff#!/bin/lua\nerror('x')":          "t.lua:2: x",
		"os.time()":                             "t.lua:1: scripts have no files",
		"require 'io'":                          "scripts have no files",
		"require 'absent'":                      "module 'absent' not found",
		"error({})":                             "t.lua:1: (error object is a table value)",
		"local function f()\nerror'x' end\nf()": "t.lua:2: in function 'f'\n\tt.lua:3: in main chunk",
		"coroutine.wrap(hook)(coroutine.yield)": "attempt to yield",
	} {
		if _, err := run(source, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\ngot %v; want %s", source, err, want)
		}
	}
}

func TestRaisedErrorsUnwrap(t *testing.T) {
	for source, want := range map[string]bool{
		"refuse()": true,
		"local _, e = pcall(function() refuse() end) error(e)": true,
		"coroutine.wrap(function() hook(refuse) end)()":        true,
		"pcall(refuse) error('other')":                         false,
	} {
		if _, err := run(source, Options{}); err == nil || errors.Is(err, errHost) != want {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestLimits(t *testing.T) {
	const spin = "local function spin() while true do end end "
	for source, want := range map[string]string{
		spin + "return pcall(spin)":                                    "--lua-steps",
		spin + "xpcall(spin, spin)":                                    "--lua-steps",
		spin + "while true do pcall(hook, spin) end":                   "--lua-steps",
		spin + "coroutine.resume(coroutine.create(spin))":              "--lua-steps",
		spin + "table.sort({1, 2}, spin)":                              "--lua-steps",
		spin + "x = setmetatable({}, {__index = spin}).x":              "--lua-steps",
		"local function f() return f() end f()":                        "--lua-steps",
		"('a'):rep(40):find(('a*'):rep(40) .. 'b')":                    "a pattern that backtracks, or raise --lua-steps",
		"while true do ('ab'):find('a*b') end":                         "an endless loop",
		"local function f(...) return f(1, ...) end f()":               "--lua-steps",
		"local s = 'x' while true do s = s .. s end":                   "--lua-memory",
		"pcall(string.rep, 'x', 1e10)":                                 "8 MiB for one string",
		"local t = {} for i = 1, 20 do t[i] = ('x'):rep(4e6) .. i end": "--lua-memory",
		"local function f() f() end pcall(f)":                          "nested calls",
		"local function f() pcall(f) end f()":                          "nested pcalls",
		"local function f() coroutine.wrap(f)() end f()":               "nested pcalls",
		"x = " + strings.Repeat("{", 999) + strings.Repeat("}", 999):   "200 levels",
		"x = y" + strings.Repeat("^y", 30000):                          "200 levels",
		strings.Repeat(" ", MaxSource+1):                               "1 MiB",
	} {
		_, err := run(source, Options{Budget: 2_000_000, MaxMemory: 32 << 20, HasFlags: true})
		var limit core.LimitError
		if !errors.As(err, &limit) || !strings.Contains(err.Error(), want) {
			t.Errorf("%.80s\ngot %v; want a limit that says %s", source, err, want)
		}
	}
}

func TestLimitsWithoutFlagsNameNone(t *testing.T) {
	for _, source := range []string{"while true do end", "local s = ('x'):rep(1e9)"} {
		if _, err := run(source, Options{Budget: 1000}); err == nil || strings.Contains(err.Error(), "--") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestRenewalAllowsLongScripts(t *testing.T) {
	ticks := 0
	_, err := run("for i = 1, 100 do hook(function() end) for j = 1, 5000 do end end", Options{Budget: 20_000, Tick: func() { ticks++ }})
	if err != nil || ticks < 4 {
		t.Errorf("got %v after %d ticks", err, ticks)
	}
}

func TestRunsRepeat(t *testing.T) {
	const source = "print(math.random(1e9), {}, print) for k in pairs(_G) do print(k) end for k in pairs(math) do print(k) end"
	first, err := run(source, Options{Seed: 1})
	again, _ := run(source, Options{Seed: 1})
	other, _ := run(source, Options{Seed: 2})
	if err != nil || first != again || first == other {
		t.Errorf("got %v from\n%s\n%s\n%s", err, first, again, other)
	}
}

func TestRequireRunsAModuleOnce(t *testing.T) {
	find := func(name string) (*Chunk, error) { return Compile(name, "print(...) return {}") }
	if got, err := run("print(require 'm' == require 'm')", Options{Require: find}); err != nil || got != "m\ntrue" {
		t.Errorf("got %q, %v", got, err)
	}
}

func BenchmarkNew(b *testing.B) {
	for b.Loop() {
		New(Options{}).Close()
	}
}

func BenchmarkCall(b *testing.B) {
	s := New(Options{})
	chunk, _ := Compile("b", "return function(n) return n + 1 end")
	results, _ := s.Run(chunk)
	for b.Loop() {
		s.Renew()
		if _, err := s.Call(results[0], number(1)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkRunaway(b *testing.B) {
	for name, source := range map[string]string{
		"double":  "local s = 'x' while true do s = s .. s end",
		"hoard":   "local t = {} while true do t[#t + 1] = {x = 1} end",
		"loop":    "while true do end",
		"length":  "local t, n = {1}, 0 while true do n = n + #t end",
		"pattern": "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := run(source, Options{}); err == nil {
					b.Fatal("no limit was reached")
				}
			}
		})
	}
}
