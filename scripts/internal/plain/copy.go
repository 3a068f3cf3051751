// Package plain reads the data that a game or a referee hands out of its Lua state.
package plain

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

const mostValues, mostDepth = 1 << 20, 32

// Copy copies numbers, strings, booleans and tables of them, without their
// metatables. The copy belongs to no Lua state, and shares nothing that can
// change. An error reads on from the value's name.
func Copy(l *lua.LState, value lua.LValue) (lua.LValue, error) {
	c := copier{l: l}
	return c.copy(value, 0)
}

type copier struct {
	l      *lua.LState
	values int
}

func (c *copier) copy(value lua.LValue, depth int) (lua.LValue, error) {
	c.values++
	switch value.Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber, lua.LTString:
		return value, nil
	case lua.LTTable:
		return c.copyTable(value.(*lua.LTable), depth)
	default:
		return nil, fmt.Errorf("has %s, but may have only numbers, strings, booleans and tables of them", Describe(value))
	}
}

func (c *copier) copyTable(table *lua.LTable, depth int) (lua.LValue, error) {
	if depth == mostDepth {
		return nil, fmt.Errorf("has tables more than %d deep, or one that holds itself", mostDepth)
	}
	length, fields := min(table.Len(), 1<<10), 0
	if length == 0 {
		fields = 1 // or the first field would make room for 32
	}
	copied := c.l.CreateTable(length, fields)
	// Unlike ForEach, Pairs keeps the order, so that pairs repeats from run to run.
	for key, item := range lua51.Pairs(table) {
		if key.Type() != lua.LTString && key.Type() != lua.LTNumber {
			return nil, fmt.Errorf("has %s as a key, which must be a string or a number", Describe(key))
		}
		if c.values > mostValues {
			return nil, fmt.Errorf("has more than the limit of %d values", mostValues)
		}
		item, err := c.copy(item, depth+1)
		if err != nil {
			return nil, err
		}
		lua51.Set(copied, key, item)
	}
	return copied, nil
}

// Describe words a value for a message.
func Describe(value lua.LValue) string {
	switch value.Type() {
	case lua.LTNil, lua.LTBool, lua.LTNumber:
		return value.String()
	case lua.LTUserData:
		return "an object"
	default:
		return "a " + value.Type().String()
	}
}
