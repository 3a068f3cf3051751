package lua51

import (
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestLazyGlobal(t *testing.T) {
	for source, wantMade := range map[string]int{
		"assert(other == nil)":                                             0,
		"lazy = 2 assert(lazy == 2 and next(_G))":                          0,
		"assert(lazy + lazy == 2)":                                         1,
		"assert(_G.lazy and getmetatable(_G) == nil)":                      1,
		"assert(rawget(_G, 'lazy'))":                                       1,
		"assert(getmetatable(_G) == nil and lazy)":                         1,
		"assert(debug.getmetatable(_G) == nil and lazy)":                   1,
		"setmetatable(_G, {__index = error}) assert(lazy)":                 1,
		"debug.setmetatable(getfenv(), {}) assert(lazy)":                   1,
		"loadstring('setmetatable(_G, {})')() assert(lazy)":                1,
		"setfenv(1, setmetatable({}, {__index = _G})) assert(lazy)":        1,
		"local t = {} for k in pairs(_G) do t[k] = 1 end t.lazy = -t.lazy": 1,
	} {
		chunk, err := Compile("t.lua", source)
		if err != nil {
			t.Fatal(err)
		}
		s, made := New(Options{Host: &Host{}}), 0
		s.SetLazyGlobal("lazy", func(*lua.LState) lua.LValue {
			made++
			return lua.LNumber(1)
		})
		if _, err := s.Run(chunk); err != nil || made != wantMade {
			t.Errorf("%s: made %d times, want %d: %v", source, made, wantMade, err)
		}
		s.Close()
	}
}
