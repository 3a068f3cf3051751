package referee

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// bytesKey is the one key of an object that stands for a string that is not UTF-8.
const bytesKey = "base64"

// toJSON converts what plain.Copy has returned. A table with the keys 1 to n, or
// with none, is a list. A number that JSON lacks is null.
func toJSON(value lua.LValue) (any, error) {
	switch value := value.(type) {
	case lua.LBool:
		return bool(value), nil
	case lua.LString:
		if !utf8.ValidString(string(value)) {
			return map[string][]byte{bytesKey: []byte(value)}, nil
		}
		return string(value), nil
	case lua.LNumber:
		if number := float64(value); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number, nil
		}
	case *lua.LTable:
		return tableToJSON(value)
	}
	return nil, nil
}

func tableToJSON(table *lua.LTable) (any, error) {
	list := make([]any, 0, table.Len())
	key, item := lua51.Next(table, lua.LNil)
	for ; key == lua.LNumber(len(list)+1); key, item = lua51.Next(table, key) {
		converted, err := toJSON(item)
		if err != nil {
			return nil, err
		}
		list = append(list, converted)
	}
	if key == lua.LNil {
		return list, nil
	}
	object := map[string]any{}
	for i, item := range list {
		object[strconv.Itoa(i+1)] = item
	}
	for ; key != lua.LNil; key, item = lua51.Next(table, key) {
		name := key.String()
		if !utf8.ValidString(name) {
			return nil, fmt.Errorf("the observation has the key %.40q, but a key in JSON must be UTF-8", name)
		}
		if _, taken := object[name]; taken {
			return nil, fmt.Errorf("the observation has the key %s as a number and as a string, which are one key in JSON", name)
		}
		var err error
		if object[name], err = toJSON(item); err != nil {
			return nil, err
		}
	}
	return object, nil
}

// fromJSON converts what JSON has decoded.
func fromJSON(l *lua.LState, value any) lua.LValue {
	switch value := value.(type) {
	case bool:
		return lua.LBool(value)
	case string:
		return lua.LString(value)
	case float64:
		return lua.LNumber(value)
	case []any:
		table := l.CreateTable(len(value), 0)
		for i, item := range value {
			table.RawSetInt(i+1, fromJSON(l, item))
		}
		return table
	case map[string]any:
		if encoded, isText := value[bytesKey].(string); isText && len(value) == 1 {
			if bytes, err := base64.StdEncoding.DecodeString(encoded); err == nil {
				return lua.LString(bytes)
			}
		}
		table := l.CreateTable(0, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			table.RawSetString(key, fromJSON(l, value[key]))
		}
		return table
	}
	return lua.LNil
}
