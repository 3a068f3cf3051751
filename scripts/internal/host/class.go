package host

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/lua51"
)

// A Class is a kind of Lua object with a Go value inside. Asking it for a name
// that it lacks is an error with a spelling hint, not nil.
type Class struct {
	name    string
	methods map[string]lua.LGFunction
	fields  map[string]func() lua.LValue
	meta    *lua.LTable
}

// NewClass makes a class. Its methods must be called with a colon.
func NewClass(l *lua.LState, name string, methods map[string]lua.LGFunction) *Class {
	c := &Class{name: name, methods: methods, fields: map[string]func() lua.LValue{}, meta: l.CreateTable(0, 4)}
	// A method is bound on first use; after that Lua finds it without calling Go.
	bound, fallback := l.CreateTable(0, 0), l.CreateTable(0, 1)
	fallback.RawSetString("__index", l.NewFunction(func(l *lua.LState) int {
		return lua51.Push(l, c.lookUp(l, bound, l.Get(2).String()))
	}))
	bound.Metatable = fallback
	c.meta.RawSetString("__index", bound)
	c.meta.RawSetString("__metatable", lua.LFalse)
	c.meta.RawSetString(classKey, &lua.LUserData{Value: c})
	c.meta.RawSetString("__tostring", l.NewFunction(func(l *lua.LState) int { return lua51.Push(l, lua.LString(name)) }))
	c.meta.RawSetString("__newindex", l.NewFunction(func(l *lua.LState) int {
		l.RaiseError("%s.%s cannot be assigned to", name, l.Get(2))
		return 0
	}))
	return c
}

func (c *Class) lookUp(l *lua.LState, bound *lua.LTable, key string) lua.LValue {
	if field := c.fields[key]; field != nil {
		return field()
	}
	method := c.methods[key]
	if method == nil {
		hint := cmp.Or(text.Hint(key, c.Names()), "; it has "+cmp.Or(strings.Join(c.Names(), ", "), "none"))
		l.RaiseError("%s has no method or field %q%s", c.name, key, hint)
	}
	function := l.NewFunction(func(l *lua.LState) int {
		if self, ok := l.Get(1).(*lua.LUserData); !ok || self.Metatable != c.meta {
			l.RaiseError("call %s with a colon: %s:%s(...)", key, c.name, key)
		}
		return method(l)
	})
	bound.RawSetString(key, function)
	return function
}

// Field gives the class a field whose value is asked for each time.
func (c *Class) Field(name string, value func() lua.LValue) { c.fields[name] = value }

// Constant gives the class a field that never changes.
func (c *Class) Constant(name string, value lua.LValue) {
	c.fields[name] = func() lua.LValue { return value }
	c.meta.RawGetString("__index").(*lua.LTable).RawSetString(name, value)
}

// New wraps a Go value.
func (c *Class) New(_ *lua.LState, value any) lua.LValue {
	return &lua.LUserData{Value: value, Metatable: c.meta}
}

// Name returns what messages call an object of the class.
func (c *Class) Name() string { return c.name }

// Names returns the names of the methods and fields, sorted.
func (c *Class) Names() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(c.methods)), maps.Keys(c.fields))))
}

// Self returns the Go value that a method was called on.
func Self[T any](l *lua.LState) T { return l.CheckUserData(1).Value.(T) }

// Integer returns an argument that must be a whole number. Unlike CheckInt, it
// does not drop a fraction silently.
func Integer(l *lua.LState, n int) int64 {
	number := l.CheckNumber(n)
	if !whole(number) {
		l.RaiseError("%v is not a whole number", number)
	}
	return int64(number)
}

func whole(number lua.LNumber) bool {
	return float64(number) == math.Trunc(float64(number)) && math.Abs(float64(number)) <= 1<<53
}

// Word returns an argument that must fit in 32 bits, signed or not.
func Word(l *lua.LState, n int) uint32 {
	value := Integer(l, n)
	if value < math.MinInt32 || value > math.MaxUint32 {
		l.RaiseError("%d does not fit in 32 bits", value)
	}
	return uint32(value)
}
