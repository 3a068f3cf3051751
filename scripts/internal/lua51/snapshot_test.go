package lua51

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
)

// A game is a restorable state whose function update is called once a frame.
type game struct {
	*State
	lines []string
}

func newGame(tb testing.TB, source string) *game {
	tb.Helper()
	g := &game{}
	g.State = New(Options{
		Restorable: true, Seed: 1, Print: func(line string) { g.lines = append(g.lines, line) },
		Host:    &Host{Clock: func() (time.Time, time.Duration) { return time.Time{}, 0 }},
		Require: func(name string) (*Chunk, error) { return Compile(name, "print('loading') return {n = 0}") },
	})
	tb.Cleanup(g.Close)
	chunk, err := Compile("game.lua", source)
	if err == nil {
		_, err = g.Run(chunk)
	}
	if err != nil {
		tb.Fatalf("%v\n%s", err, source)
	}
	return g
}

// frame returns what a frame prints.
func (g *game) frame(input int) (string, error) {
	g.lines = nil
	g.NewFrame()
	g.Renew()
	_, err := g.Call(g.Global("update"), number(input))
	return strings.Join(g.lines, " "), err
}

// randomPrelude has the helpers of random games. Its dump shows all that they can change.
const randomPrelude = `
local pool, counters, count = {{}, {}, {}, {}, {}, {}}, {}, 0
local random = math.random
local function T() return pool[random(#pool)] end
local function K()
  local keys = {random(8), random(300), random(3000) * 1000, -random(4), random(4) / 3, 'k' .. random(6), 'k' .. random(40), T(), true}
  return keys[random(#keys)]
end
local function V() return ({random(), 'v' .. random(9), T(), {random(9)}, false})[random(5)] end
local function counter() local n = 0 return {function() n = n + 1 end, function() return n end} end
local function where() return place end
local proxy = newproxy(true)
local function dump()
  for _, t in ipairs(pool) do
    print(#t, getmetatable(t))
    for k, v in pairs(t) do print(k, v) end
  end
  for _, c in pairs(counters) do print(c[2]()) end
  for k in pairs(_G) do if #k == 2 then print(k) end end
  print(count, where(), ('').extra, getmetatable('').mark, getmetatable(proxy).mark, math.extra, random(1000))
end
`

var randomStatements = []string{
	"T()[K()] = V()", "for i = 1, 9 do T()[K()] = V() end", "T()[K()] = nil", "rawset(T(), K(), V())", "rawset(T(), K(), nil)",
	"T().k1 = nil", "T().k1 = input", "local t, k = T(), K() t[k] = nil t[k] = input",
	"local t = T() for k in pairs(t) do if random(3) == 1 then t[k] = nil end end",
	"local t = T() for k, v in pairs(t) do t[k] = nil t[k] = v end",
	"local t = T() local k = next(t) if k then t[k] = nil end",
	"local t = T() for i = 1, 200 do t[i] = i end for i = 1, 197 do t[i] = nil end",
	"table.insert(T(), V())", "table.remove(T())", "local t = T() if #t < 400 then table.remove(t, 1) table.insert(t, -2, input) end",
	"pool[random(#pool)] = {input, x = T()}", "setmetatable(T(), {__index = {k2 = input}})", "setmetatable(T(), nil)",
	"setmetatable({}, {__newindex = T()})[K()] = nil",
	"counters[random(4)] = counter()", "for _, c in pairs(counters) do c[1]() end", "count = count + input",
	"g1 = input", "g1 = nil", "g2 = input", "g2 = nil", "setfenv(where, {place = input})", "print(getfenv(0)) setfenv(0, {})",
	"string.extra = V()", "math.extra = V()", "getmetatable('').mark = input", "getmetatable(proxy).mark = input",
	"debug.setmetatable('', {__index = string, mark = count})", "math.randomseed(input)", "print({}, print, (pairs{}))",
	"local m = require('m' .. random(3)) m.n = m.n + 1 print(m.n)", "package.loaded['m' .. random(3)] = nil",
	"pcall(function() local n = 0 counters[5] = {function() n = n + 2 end, function() return n end} error('x') end)",
	"co = coroutine.wrap(function() local n = 0 counters[6] = {function() n = n + 3 end, function() return n end} coroutine.yield() end) co()",
	"print(pcall(co))", "words = string.gmatch('a b c', '%a') print(words())", "print(pcall(words))",
	"cursor = select(2, pcall(next, pool[1], cursor)) print(cursor) if cursor and input > 5 then pool[1][cursor] = nil end",
}

func randomGame(random *rand.Rand) string {
	source := []string{randomPrelude, "function update(input)"}
	for range 10 + random.IntN(30) {
		statement := randomStatements[random.IntN(len(randomStatements))]
		source = append(source, fmt.Sprintf("if (input + %d) %% %d == 0 then %s end", random.IntN(9), 1+random.IntN(4), statement))
	}
	return strings.Join(append(source, "dump() end"), "\n")
}

// A run that jumps between snapshots, and strays in between, prints the same and
// takes the same steps in each frame as a run that takes none.
func TestRestoredGamesGoOnAsTheyFirstDid(t *testing.T) {
	const frames = 40
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 0))
		source := randomGame(random)
		play := func(g *game, input int) string {
			printed, err := g.frame(input)
			if err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			return fmt.Sprint(printed, " steps left: ", g.meter.stepsLeft())
		}
		straight, inputs, want := newGame(t, source), make([]int, frames), make([]string, frames)
		for i := range frames {
			inputs[i] = random.IntN(12)
			want[i] = play(straight, inputs[i])
		}
		g, now := newGame(t, source), 0
		saved, savedAt := []*Snapshot{g.Snapshot()}, []int{0}
		for range 3 * frames {
			switch choice := random.IntN(12); {
			case choice == 0 || now == frames:
				play(g, random.IntN(12))
				i := max(random.IntN(len(saved)), random.IntN(len(saved)))
				g.Restore(saved[i])
				now = savedAt[i]
			case choice < 4:
				saved, savedAt = append(saved, g.Snapshot()), append(savedAt, now)
			}
			if got := play(g, inputs[now]); got != want[now] {
				t.Fatalf("seed %d, frame %d:\ngot  %s\nwant %s", seed, now, got, want[now])
			}
			now++
		}
	}
}

func TestTablesForgetRemovedKeys(t *testing.T) {
	for body, want := range map[string]string{
		"t.a = nil t.a = 1":                                                       "b c a",
		"rawset(t, 'b', nil) rawset(t, 'b', 1)":                                   "a c b",
		"setfenv(function() a = nil a = 1 end, t)()":                              "b c a",
		"setmetatable({}, {__newindex = t}).a = nil t.a = 1":                      "b c a",
		"for k in pairs(t) do print(k) t[k] = nil end":                            "a b c",
		"for k in pairs(t) do print(k) t.b = nil end":                             "a c a c",
		"for k in pairs(t) do print(k) t[k] = nil t[k] = 1 end":                   "a b c a b c",
		"t.a = nil t.a = 1 for k in pairs(t) do print(k) t[k] = nil end":          "b c a",
		"local k = next(t) t[k] = nil t[k] = 1 print((next(t, k)))":               "nil b c a",
		"for i = 1, 99 do t[-i] = 1 end for i = 1, 99 do t[-i] = nil end t.d = 1": "a b c d",
	} {
		g := newGame(t, "function update() local t = {a = 1, b = 2, c = 3} "+body+" for k in pairs(t) do print(k) end end")
		if got, err := g.frame(0); got != want || err != nil {
			t.Errorf("%s\ngot %q, %v; want %q", body, got, err, want)
		}
	}
}

func TestWhatLastsOnlyOneFrame(t *testing.T) {
	for _, test := range []struct{ setUp, use, want string }{
		{"x = coroutine.create(function() while true do coroutine.yield() end end)", "coroutine.resume(x)", staleCoroutine},
		{"x = coroutine.wrap(function() while true do coroutine.yield() end end)", "x()", staleCoroutine},
		{"x = ('a b c d'):gmatch('%a')", "x()", staleIterator},
		{"x = {a = 1, b = 2} x.a = nil", "next(x, 'a')", "invalid key to 'next'"},
	} {
		for _, restores := range []bool{false, true} {
			g := newGame(t, fmt.Sprintf("%s %[2]s %[2]s\nfunction update() %[2]s end", test.setUp, test.use))
			if restores {
				g.Restore(g.Snapshot())
			}
			if _, err := g.frame(0); err == nil || !strings.HasPrefix(err.Error(), "game.lua:2: "+test.want) {
				t.Errorf("%s: got %v", test.use, err)
			}
		}
	}
}

func TestKeptValuesAreRestored(t *testing.T) {
	g := newGame(t, "local n = 0 function update() update = nil return function() n = n + 1 return n end end")
	held, _ := g.Call(g.Global("update"))
	g.Keep(held...)
	snapshot := g.Snapshot()
	for range 2 {
		if got, err := g.Call(held[0]); err != nil || !slices.Equal(got, []lua.LValue{number(1)}) {
			t.Errorf("got %v, %v", got, err)
		}
		g.Restore(snapshot)
	}
}

func TestShortLivedObjectsDoNotPileUp(t *testing.T) {
	for _, key := range []string{"{}", "n", "'b' .. n"} {
		g := newGame(t, `local set, ring, n = {}, {}, 0
			function update() for i = 1, 50 do
				n = n + 1
				if ring[i] then set[ring[i]] = nil end
				ring[i] = `+key+` set[ring[i]] = true
			end end`)
		liveAfter := func(frames int) int64 {
			for i := range frames {
				if _, err := g.frame(0); err != nil {
					t.Fatal(err)
				}
				if i%100 == 99 {
					g.Snapshot()
				}
			}
			runtime.GC()
			return heapSize()
		}
		before := liveAfter(100)
		if growth := liveAfter(2000) - before; growth > 500_000 || g.Snapshot().Size() > 100_000 {
			t.Errorf("with keys %s the heap grew by %d bytes, and a snapshot takes %d", key, growth, g.Snapshot().Size())
		}
	}
}

func TestHeapLimitIsDeterministic(t *testing.T) {
	const source = `local shared, kept = ('x'):rep(1e6), {}
		function update() for i = 1, 9 do kept[#kept + 1] = shared end kept[#kept + 1] = shared .. #kept end`
	lastFrame := func(restores bool) int {
		g := newGame(t, source)
		for i := range 200 {
			if restores && i%7 == 0 {
				snapshot := g.Snapshot()
				_, _ = g.frame(0)
				g.Restore(snapshot)
			}
			if _, err := g.frame(0); err != nil {
				if !errors.As(err, new(core.LimitError)) || !strings.HasPrefix(err.Error(), "game.lua:2: "+errHeap.Error()) {
					t.Error(err)
				}
				return i
			}
		}
		return 0
	}
	if plain, restored := lastFrame(false), lastFrame(true); plain != restored || plain < 64 || plain > 100 {
		t.Errorf("the limit came in frame %d, and with restores in frame %d", plain, restored)
	}
}

func TestHeapLimitWithinOneFrame(t *testing.T) {
	for _, body := range []string{"local t = {} while true do t[#t + 1] = ('x'):rep(1e5) end", "local s = ('x'):rep(7e7)"} {
		if _, err := newGame(t, "function update() "+body+" end").frame(0); !errors.Is(err, errHeap) {
			t.Errorf("%s: got %v", body, err)
		}
	}
}

func BenchmarkSnapshotAndRestore(b *testing.B) {
	g := newGame(b, "objects = {} for i = 1, 200 do objects[i] = {x = i, y = i / 2, dx = 1, dy = -1, kind = 'rock'} end")
	for b.Loop() {
		g.Restore(g.Snapshot())
	}
}
