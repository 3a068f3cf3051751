package expect

import (
	"fmt"
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A difference is the first place where two values are not equal.
type difference struct {
	path           string // such as [2].row; "" for the values themselves
	wanted, actual lua.LValue
}

// compare compares tables by their contents, and returns nil for equal values.
func compare(l *lua.LState, wanted, actual lua.LValue) *difference {
	return compareBy(l, readAlike, wanted, actual)
}

// compareBy is compare, with a say in which values that differ are alike.
func compareBy(l *lua.LState, alike likeness, wanted, actual lua.LValue) *difference {
	const deepest = 200
	met := map[[2]*lua.LTable]bool{} // a table may contain itself
	var walk func(wanted, actual lua.LValue, depth int) *difference
	walk = func(wanted, actual lua.LValue, depth int) *difference {
		a, _ := wanted.(*lua.LTable)
		b, _ := actual.(*lua.LTable)
		switch {
		case wanted == actual || alike(wanted, actual) || met[[2]*lua.LTable{a, b}]:
			return nil
		case a == nil || b == nil:
			return &difference{"", wanted, actual}
		case depth > deepest:
			l.RaiseError("the tables are nested deeper than the limit of %d", deepest)
		}
		met[[2]*lua.LTable{a, b}] = true
		for _, table := range []*lua.LTable{a, b} {
			for key := range lua51.Pairs(table) {
				if d := walk(lua51.Get(a, key), lua51.Get(b, key), depth+1); d != nil {
					if name, plain := showKey(key); plain {
						d.path = "." + name + d.path
					} else {
						d.path = name + d.path
					}
					return d
				}
			}
		}
		return nil
	}
	return walk(wanted, actual, 0)
}

type likeness func(wanted, actual lua.LValue) bool

// sameWord is readAlike, and also takes a signed number for its unsigned 32 bits.
func sameWord(wanted, actual lua.LValue) bool {
	a, aIsWord := asWord(wanted)
	b, bIsWord := asWord(actual)
	return aIsWord && bIsWord && a == b || readAlike(wanted, actual)
}

func asWord(value lua.LValue) (word uint32, ok bool) {
	number, ok := value.(lua.LNumber)
	return uint32(int64(number)), ok && number >= math.MinInt32 && number <= math.MaxUint32 && number == lua.LNumber(int64(number))
}

// readAlike reports whether a string with stray bytes shows as the wanted text.
func readAlike(wanted, actual lua.LValue) bool {
	raw, isString := actual.(lua.LString)
	return isString && wanted == lua.LString(text.Legible(string(raw)))
}

func showKey(key lua.LValue) (name string, plain bool) {
	const longestKey = 41
	if name, ok := key.(lua.LString); ok && len(name) <= longestKey && lua51.IsName(string(name)) {
		return string(name), true
	}
	return "[" + showNested(key, 0) + "]", false
}

// Show writes a value as Lua would, shortened if it is large.
func Show(value lua.LValue) string {
	const levels, longest = 3, 1000
	shown := showNested(value, levels)
	if len(shown) > longest {
		return strings.ToValidUTF8(shown[:longest], "") + "..."
	}
	return shown
}

func showNested(value lua.LValue, levels int) string {
	const ends = 150
	switch value := value.(type) {
	case lua.LString:
		if len(value) > 3*ends {
			return host.Quote(string(value[:ends])) + " ... " + host.Quote(string(value[len(value)-ends:]))
		}
		return host.Quote(string(value))
	case lua.LNumber:
		if value == lua.LNumber(int64(value)) {
			return fmt.Sprint(int64(value))
		}
		// All the digits, or two numbers that differ might look the same.
		return fmt.Sprint(float64(value))
	case lua.LBool, *lua.LNilType:
		return value.String()
	case *lua.LTable:
		return showTable(value, levels)
	}
	return "a " + value.Type().String()
}

func showTable(table *lua.LTable, levels int) string {
	const most = 16
	var items []string
	for key, value := range lua51.Pairs(table) {
		if levels == 0 || len(items) == most {
			items = append(items, "...")
			break
		}
		item := showNested(value, levels-1)
		if key != lua.LNumber(len(items)+1) {
			name, _ := showKey(key)
			item = name + " = " + item
		}
		items = append(items, item)
	}
	return "{" + strings.Join(items, ", ") + "}"
}
