package lua51

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// The library's own table is the reference for contents, length and order.
func TestTablesAgreeWithTheLibrary(t *testing.T) {
	for seed := range uint64(16) {
		random, s := rand.New(rand.NewPCG(seed, 0)), New(Options{})
		ours, theirs := s.L.NewTable(), s.L.NewTable()
		library, span := s.L.GetGlobal("table"), 100<<(seed%8)
		for step := range 3000 {
			key, value := number(1+random.IntN(span)), number(step)
			position := patch.ArrayIndex(key)
			if random.IntN(3) == 0 {
				key = lua.LString(formatNumber(float64(position % 300)))
			}
			switch choice := random.IntN(20); {
			case choice == 0 && position <= theirs.Len():
				_, _ = s.Call(s.L.GetField(library, "insert"), ours, number(position), value)
				theirs.Insert(position, value)
			case choice == 1 && position <= theirs.Len():
				_, _ = s.Call(s.L.GetField(library, "remove"), ours, number(position))
				theirs.Remove(position)
			case choice < 4+step/500%2*13:
				if first, _ := Next(ours, lua.LNil); first != lua.LNil {
					key = first
				}
				value = lua.LNil
				fallthrough
			default:
				Set(ours, key, value)
				theirs.RawSet(key, value)
			}
			for key := lua.LNil; step%50 == 0; {
				got, value := Next(ours, key)
				if key, _ = theirs.Next(key); got != key || value != theirs.RawGet(key) || value != Get(ours, key) {
					t.Fatalf("seed %d, step %d: got %v = %v, want key %v", seed, step, got, value, key)
				}
				if key == lua.LNil {
					break
				}
			}
			if step%70 == 0 && patch.Length(ours) != theirs.Len() {
				t.Fatalf("seed %d, step %d: length %d, want %d", seed, step, patch.Length(ours), theirs.Len())
			}
		}
	}
}

func TestSparseKeys(t *testing.T) {
	for source, want := range map[string]string{
		"local m = {} for i = 1, 1000 do m[i] = {[4e6] = i} end print(m[7][4e6])":                                            "7",
		"local m = {} for i = 1, 9 do m[i] = rawset({}, 4e6, i) table.insert(m[i], 3e6, 0) end print(rawget(m[7], 4e6 + 1))": "7",
		"local t = {} for i = 1e5, 1, -1 do t[i] = i end print(#t, #table.concat(t))":                                        "100000\t488895",
		"print(setmetatable({}, {__index = setmetatable({}, {__index = {[1e6] = 1}})})[1e6])":                                "1",
		"local t = {} setmetatable({}, {__newindex = t})[1e6] = 1 print(next(t))":                                            "1000000\t1",
		"local t = setmetatable({[1e6] = 1}, {__index = error, __newindex = error}) t[1e6] = 2 print(t[1e6])":                "2",
		"local t = {[70] = 0, [72] = 1, ('x'):rep(71):byte(1, -1)} print(t[70], t[72], next(t, 72))":                         "120\t1\tnil",
		"print((('x'):rep(99):gsub('()x', {[99] = 'y'})):sub(-2), table.maxn{[1e6] = 1})":                                    "xy\t1000000",
		"for k in pairs{x = 1, [2^22] = 1, [1e6] = 1, [500] = 1, 1} do print(k) end":                                         "1\n500\n1000000\nx\n4194304",
		"local t = {} for i = 1, 3e4 do t[i] = 1 end for i = 1, 3e4 do t[next(t)] = nil end print(next(t))":                  "nil",
	} {
		if got, err := run(source, Options{Budget: 2_000_000, MaxMemory: 64 << 20}); got != want || err != nil {
			t.Errorf("%s\ngot %q, %v; want %q", source, got, err, want)
		}
	}
}

func TestObjectsFilledFieldByFieldAreSmall(t *testing.T) {
	const count = 10_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	if _, err := run(fmt.Sprintf("for i = 1, %d do local o = {} o.x = 1 o.y = 2 end", count), Options{}); err != nil {
		t.Fatal(err)
	}
	runtime.ReadMemStats(&after)
	if each := (after.TotalAlloc - before.TotalAlloc) / count; each > 1000 {
		t.Errorf("each takes %d bytes", each)
	}
}
