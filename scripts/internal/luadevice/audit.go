package luadevice

import (
	"fmt"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// An audit notices when a device remembers something outside its state: in a
// global, a local of its file, or any table that those lead to.
type audit struct {
	device   *Device
	standard map[lua.LValue]lua.LValue // the globals from before the file ran
	original []fact

	checks, encodings schedule
}

// A fact is one value that can be reached, and the variable that leads to it.
type fact struct {
	variable   string
	key, value lua.LValue
}

func namesIn(table *lua.LTable) map[lua.LValue]lua.LValue {
	values := map[lua.LValue]lua.LValue{}
	for key, value := range lua51.Pairs(table) {
		values[key] = value
	}
	return values
}

func newAudit(d *Device, standard map[lua.LValue]lua.LValue) audit {
	a := audit{device: d, standard: standard}
	a.original = a.gather()
	return a
}

// A schedule spreads a check over a device's calls. The first calls are all
// checked, so that a mistake shows at once. Later checks are rarer the more they cost.
type schedule struct{ wait, done, spent int }

// bytesPerFact is how much state is encoded in about the time that a fact takes.
const bytesPerFact = 16

// due counts a call, and reports whether it is time for a check of so many facts.
func (s *schedule) due(facts int) bool {
	const eagerChecks, eagerFacts, callsPerFact = 200, 20_000, 4
	s.wait--
	if s.wait > 0 {
		return false
	}
	s.done, s.spent = s.done+1, s.spent+facts
	if s.done > eagerChecks || s.spent > eagerFacts {
		s.wait = facts*callsPerFact | 1 // An odd gap catches a flag that flips on every call.
	}
	return true
}

// due counts a call, and reports whether it is time for check.
func (a *audit) due() bool { return a.checks.due(len(a.original)) }

func (a *audit) check() error {
	now := a.gather()
	same := func(x, y fact) bool { return x == y || x.key == y.key && isNaN(x.value) && isNaN(y.value) }
	if slices.EqualFunc(now, a.original, same) {
		return nil
	}
	first := 0
	for first < min(len(now), len(a.original)) && same(now[first], a.original[first]) {
		first++
	}
	if len(now) < len(a.original) {
		now = a.original
	}
	return fmt.Errorf("%s has changed, but only what is in state survives a snapshot or a replay: keep it there", now[first].variable)
}

func isNaN(value lua.LValue) bool {
	number, ok := value.(lua.LNumber)
	return ok && math.IsNaN(float64(number))
}

func (a *audit) gather() []fact {
	d := a.device
	w := walker{seen: map[lua.LValue]bool{d.state: true, d.lua.L.G.Global: true}, facts: make([]fact, 0, len(a.original))}
	globals := d.lua.L.G.Global
	for key, value := range lua51.Pairs(globals) {
		if a.standard[key] != value {
			w.visit("the global "+key.String(), key, value)
		}
	}
	w.visit("the device's table", lua.LNil, d.table)
	return w.facts
}

type walker struct {
	seen  map[lua.LValue]bool
	facts []fact
}

func (w *walker) visit(variable string, key, value lua.LValue) {
	w.facts = append(w.facts, fact{variable, key, value})
	if value.Type() <= lua.LTString || w.seen[value] {
		return
	}
	w.seen[value] = true
	switch value := value.(type) {
	case *lua.LTable:
		for key, inner := range lua51.Pairs(value) {
			w.visit(variable, key, inner)
		}
	case *lua.LFunction:
		for i, upvalue := range value.Upvalues {
			if value.Proto != nil && upvalue != nil {
				w.visit("the local "+value.Proto.DbgUpvalues[i], lua.LNil, upvalue.Value())
			}
		}
	}
}
