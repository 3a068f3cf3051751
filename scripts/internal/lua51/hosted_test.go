package lua51

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

var testHost = &Host{Clock: func() (time.Time, time.Duration) { return time.Unix(1e9, 0), 2500 * time.Millisecond }}

func TestHostLibraries(t *testing.T) {
	for source, want := range map[string]string{
		`print(os.time(), os.clock(), os.date(), os.difftime(5, 2))`:                                "1000000002\t2.5\tSun Sep  9 01:46:42 2001\t3",
		`print(os.date("!%F %j %U %W %V %G %u %w %I%p %q %", 1609632000))`:                          "2021-01-03 003 01 00 53 2020 7 0 12AM %q %",
		`print(os.date("%P %s %% %e|%k|%l %x %r", 1609632000))`:                                     "am 1609632000 %  3| 0|12 01/03/21 12:00:00 AM",
		`print(os.time(os.date("*t", 12345)), os.time{year=1969, month=13, day=1})`:                 "12345\t43200",
		`io.write(1, " ", 1e15) print("x") io.stdout:write("a\n\nb") io.flush()`:                    "1 1e+15x\na\n\nb",
		`io.write("a") io.output(io.stderr) io.write("b\n") print("c")`:                             "b\nac",
		`print(os and os.getenv, io.open, debug.sethook, (pcall(require, "ffi")))`:                  "nil\tnil\tnil\tfalse",
		`package.preload.m = function(...) return ... end print(require "m")`:                       "m",
		`package.preload.m = print require "m" package.loaded.m = false require "m"`:                "m\nm",
		`module("a.b", package.seeall) x = 1 print(a.b.x, _G.x, _NAME, _PACKAGE)`:                   "1\tnil\ta.b\ta.",
		"pcall(function()\nprint(debug.getinfo(3).currentline, debug.getinfo(4)) end)":              "1\tnil",
		`function f() print(debug.getinfo(1).name, debug.getinfo(f).source) end f()`:                "f\t@t.lua",
		"xpcall(function()\nerror() end, function() print(debug.getinfo(3).currentline) end)":       "2",
		`print(debug.getmetatable(setmetatable({}, {__metatable = 1, x = 2})).x)`:                   "2",
		`print(table.foreach({5}, math.max), math.mod(7, 4), type(newproxy(true)))`:                 "5\t3\tuserdata",
		`t = setmetatable({}, {__metatable = 1}) debug.setmetatable(t, nil) print(getmetatable(t))`: "nil",
		`debug.setmetatable("", nil) print(getmetatable(""))`:                                       "nil",
		`print(pcall(error, "x", 2))`:                                                               "false\tt.lua:1: x",
		`print(pcall(loadstring("error'x'")))`:                                                      "false\t[string \"error'x'\"]:1: x",
		`print(load(function() return {} end))`:                                                     "nil\tt.lua:1: reader function must return a string",
		`print(("%+f %E"):format(1/0, -1/0))`:                                                       "+inf -INF",
		`print(debug.traceback(coroutine.create(print), "m"):sub(1, 7))`:                            "m\nstack",
	} {
		if got, err := run(source, Options{Host: testHost}); err != nil || got != want {
			t.Errorf("%s\ngot %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestHostLibraryMessages(t *testing.T) {
	for source, want := range map[string]string{
		`io.open("x")`:                            "no files, processes or environment, so there is no io.open",
		`io.stdin:read()`:                         "there is no io.stdin",
		`local getenv = os.getenv getenv()`:       "there is no os.getenv",
		`string.dump(print)`:                      "there is no string.dump",
		`table.setn({}, 1)`:                       "table.setn is obsolete",
		`os.exit(1)`:                              "end with return or error",
		`local t = {} t.open()`:                   "(a nil value)\n",
		`os.time{year = 1}`:                       "field 'day' missing in date table",
		`io.stdout:write({})`:                     "bad argument #1 to 'write'",
		`assert(false, 12)`:                       "t.lua:1: 12",
		`package.preload.m = require require "m"`: "loop or previous error",
	} {
		if _, err := run(source, Options{Host: testHost}); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s\ngot %v; want %s", source, err, want)
		}
	}
}

func TestDevicesHaveNoHostLibraries(t *testing.T) {
	got, err := run(`print(module, debug.getinfo, package.preload, next(os), (next(io)))`, Options{})
	if want := "nil\tnil\tnil\tnil\tnil"; err != nil || got != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func BenchmarkLibraries(b *testing.B) {
	for name, host := range map[string]*Host{"device": nil, "host": testHost} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				New(Options{Host: host}).Close()
			}
		})
	}
}
