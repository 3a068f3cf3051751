package store

import (
	"fmt"
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

const maxDepth = 200

// A loaded store takes about this many bytes for each table and each entry, in
// Lua and in our copy together.
const tableMemory, entryMemory = 700, 200

// A table is a copy of a Lua table, which only Adopt changes. Its values are
// tables, or like its keys a lua.LNumber, lua.LString or lua.LBool.
type table map[lua.LValue]any

const tooLargeToLoad = "it is too large to be loaded again under the memory limit (--lua-memory)"

// A footprint is what some entries take.
type footprint struct {
	size   int   // no more than the JSON will take
	memory int64 // when they are loaded again
}

// add counts an entry, without what is in it. The value is Lua's or a table.
func (f *footprint) add(key lua.LValue, value any) {
	f.size += 2 + length(value) + length(key)
	f.memory += int64(entryMemory + length(value))
	switch value.(type) {
	case table, *lua.LTable:
		f.memory += tableMemory
	}
}

func measure(data table) (total footprint) {
	for key, value := range data {
		total.add(key, value)
		if inner, ok := value.(table); ok {
			part := measure(inner)
			total.size, total.memory = total.size+part.size, total.memory+part.memory
		}
	}
	return total
}

// replace returns the footprint after a change.
func (f *footprint) replace(before, after table) footprint {
	removed, added := measure(before), measure(after)
	return footprint{f.size - removed.size + added.size, f.memory - removed.memory + added.memory}
}

// roomUnder returns how much of Lua's memory limit a store may take.
func roomUnder(memory int64) int64 { return memory / 4 * 3 }

// A copier makes tables.
type copier struct {
	keys   []lua.LValue  // the way to the value in hand
	within []*lua.LTable // and the tables along it
	copied footprint
	room   int64 // for copied.memory
}

func newCopier(memory int64) *copier { return &copier{room: roomUnder(memory)} }

// capture copies a table, unless the copy could not be loaded again under Lua's
// memory limit. A table that is in many places takes more room then than now.
func capture(live *lua.LTable, memory int64) (table, error) {
	return newCopier(memory).table(live)
}

func (c *copier) table(live *lua.LTable) (table, error) {
	if i := slices.Index(c.within, live); i >= 0 {
		return nil, fmt.Errorf("%s is %s again, and a cycle cannot be stored", name(c.keys), name(c.keys[:i]))
	}
	if len(c.within) > maxDepth {
		return nil, fmt.Errorf("%s is nested deeper than the limit of %d", name(c.keys[:1]), maxDepth)
	}
	depth, copied := len(c.keys), table{}
	c.within = append(c.within, live)
	for key, value := range lua51.Pairs(live) {
		if err := c.enter(depth, key); err != nil {
			return nil, err
		}
		item, err := c.value(value)
		if err != nil {
			return nil, err
		}
		copied[key] = item
	}
	c.within = c.within[:depth]
	return copied, nil
}

// enter makes a key of the table at some depth the one in hand.
func (c *copier) enter(depth int, key lua.LValue) error {
	c.keys = append(c.keys[:depth], key)
	if !isScalar(key) {
		return fmt.Errorf("%s has a %s as a key, but keys must be strings, numbers or booleans", name(c.keys[:depth]), key.Type())
	}
	return nil
}

func (c *copier) value(value lua.LValue) (any, error) {
	c.copied.add(c.keys[len(c.keys)-1], value)
	if c.copied.size > maxSize {
		return nil, fmt.Errorf("at %s, %w", name(c.keys[:1]), errTooLarge)
	}
	if c.copied.memory > c.room {
		return nil, fmt.Errorf("at %s, %s", name(c.keys[:1]), tooLargeToLoad)
	}
	if live, ok := value.(*lua.LTable); ok {
		return c.table(live)
	}
	if number, ok := value.(lua.LNumber); ok && math.IsNaN(float64(number)) {
		return nil, fmt.Errorf("%s is NaN (not a number), which cannot be stored", name(c.keys))
	}
	if !isScalar(value) {
		return nil, fmt.Errorf("%s is a %s, but only strings, numbers, booleans and tables can be stored", name(c.keys), value.Type())
	}
	return value, nil
}

func isScalar(value lua.LValue) bool {
	return value.Type() == lua.LTString || value.Type() == lua.LTNumber || value.Type() == lua.LTBool
}

func length(value any) int {
	text, _ := value.(lua.LString)
	return len(text)
}

// name returns the Lua expression for a place in the store.
func name(keys []lua.LValue) string {
	expression := Global
	for _, key := range keys {
		switch text, isText := key.(lua.LString); {
		case !isText:
			expression += "[" + key.String() + "]"
		case lua51.IsName(string(text)):
			expression += "." + string(text)
		default:
			expression += fmt.Sprintf("[%.60q]", string(text))
		}
	}
	return expression
}

// toLua fills tables in the order of their keys, which is then the order of pairs.
func toLua(l *lua.LState, value any) lua.LValue {
	data, ok := value.(table)
	if !ok {
		return value.(lua.LValue)
	}
	// Without a size, the library makes room for 32 fields or items in every table.
	fields := 0
	for key := range data {
		if key.Type() == lua.LTString {
			fields++
		}
	}
	live := l.CreateTable(len(data)-fields, fields)
	for _, key := range sortedKeys(data) {
		lua51.Set(live, key, toLua(l, data[key]))
	}
	return live
}

func sortedKeys(data table) []lua.LValue {
	return slices.SortedFunc(maps.Keys(data), lua51.CompareKeys)
}

// update makes a Lua table equal to a copy. Inner tables are changed in place,
// since Lua may have them in variables, but each only once: one that was in two
// places may have become two different tables.
func update(l *lua.LState, live *lua.LTable, data table, done map[*lua.LTable]bool) {
	done[live] = true
	var gone []lua.LValue
	for key := range lua51.Pairs(live) {
		if data[key] == nil {
			gone = append(gone, key)
		}
	}
	for _, key := range gone {
		lua51.Set(live, key, lua.LNil)
	}
	for _, key := range sortedKeys(data) {
		inner, wasTable := lua51.Get(live, key).(*lua.LTable)
		if wanted, isTable := data[key].(table); wasTable && isTable && !done[inner] {
			update(l, inner, wanted, done)
		} else {
			lua51.Set(live, key, toLua(l, data[key]))
		}
	}
}

func equal(a, b any) bool {
	x, aIsTable := a.(table)
	y, bIsTable := b.(table)
	if aIsTable || bIsTable {
		return aIsTable && bIsTable && maps.EqualFunc(x, y, equal)
	}
	return a == b
}
