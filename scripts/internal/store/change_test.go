package store

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

const testMemory = 1 << 30

// run runs some Lua on a store's table, and returns the table and what the code returned.
func run(t *testing.T, table func(*lua.LState) lua.LValue, code string) (*lua.LTable, string) {
	t.Helper()
	state := lua51.New(lua51.Options{})
	t.Cleanup(state.Close)
	live := table(state.L).(*lua.LTable)
	state.L.SetGlobal(Global, live)
	returned, err := state.Call(state.Global("loadstring"), lua.LString(code))
	if err == nil {
		returned, err = state.Call(returned[0])
	}
	if err != nil {
		t.Fatal(code, err)
	}
	return live, fmt.Sprint(returned)
}

func learn(t *testing.T, s *Store, code string) (*Change, string) {
	t.Helper()
	storeCopy := s.Copy()
	_, returned := run(t, storeCopy.Table, code)
	change, err := storeCopy.Change(testMemory)
	if err == nil {
		err = s.Adopt(change)
	}
	if err != nil {
		t.Fatal(code, err)
	}
	return change, returned
}

const fill = `store.a, store.b = {deep = {{}}}, {} for i = 1, 20 do store.a[i], store.b[i] = {i}, i end `

func TestACopyBehavesAsAnOrdinaryTable(t *testing.T) {
	steps := []string{
		`T[K] = K`, `T[K] = nil`, `T[K] = {n = {K}}`, `T[#T + 1] = 1`, `T[#T] = nil`, `table.insert(T, 2)`, `table.remove(T)`,
		`if type(T[K]) == "table" then T[K].x = K end`, `say(type(T[K]))`, `say(type(rawget(T, K)))`, `say(getmetatable(T))`,
		`for key in pairs(T) do say(key) end`, `say(pcall(function() T[0/0] = 1 end))`,
		`store.a, store.b = store.b, store.a`, `store.c = T`, `store.c = nil`, `store.c = 1`,
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		s := &Store{file: &file{}}
		learn(t, s, fill)
		code := `local said = "" local function say(v) said = said .. " " .. tostring(v) end `
		for range 8 {
			code += strings.NewReplacer("T", []string{"store.a", "store.b"}[random.IntN(2)], "K", []string{"1", "19", "20", "23", `"deep"`, `"new"`}[random.IntN(6)]).Replace(steps[random.IntN(len(steps))]) + "; "
		}
		code += "return said"
		live, want := run(t, func(l *lua.LState) lua.LValue { return toLua(l, s.latest) }, code)
		wanted, err := capture(live, testMemory)
		if _, got := learn(t, s, code); err != nil || got != want || !equal(s.latest, wanted) || *s.footprint != measure(wanted) {
			t.Fatalf("%s\nsaid %s, want %s\nleft %v, want %v (%v)", code, got, want, s.latest, wanted, err)
		}
	}
}

func TestAGameCopiesOnlyWhatItUses(t *testing.T) {
	s := &Store{file: &file{}}
	learn(t, s, fill)
	storeCopy := s.Copy()
	run(t, storeCopy.Table, `store.b[3] = 0 table.insert(store.b, 5) store.b[#store.b + 1] = 6`)
	if keys, complete := storeCopy.root.inner[lua.LString("b")].live.Used(); complete || len(keys) != 4 {
		t.Errorf("it used %v (complete: %v), want 3, 20, 21 and 22", keys, complete)
	}
}
