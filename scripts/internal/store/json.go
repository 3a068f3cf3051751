package store

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
)

// A value that JSON lacks is an object with just one of these keys.
const bytesTag, infinityTag = "[bytes]", "[infinity]"

func encode(data table) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(data.object())
	if out.Len() > maxSize {
		return nil, errTooLarge
	}
	return out.Bytes(), err
}

func toJSON(value any) any {
	switch value := value.(type) {
	case lua.LString:
		if !utf8.ValidString(string(value)) {
			return map[string]any{bytesTag: []byte(value)}
		}
	case lua.LNumber:
		if math.IsInf(float64(value), 0) {
			return map[string]any{infinityTag: math.Copysign(1, float64(value))}
		}
	case table:
		var list []any
		for i := 1; value[lua.LNumber(i)] != nil; i++ {
			list = append(list, value[lua.LNumber(i)])
		}
		if len(list) == 0 || len(list) < len(value) {
			return value.object()
		}
		for i, item := range list {
			list[i] = toJSON(item)
		}
		return list
	}
	return value
}

func (t table) object() map[string]any {
	object := make(map[string]any, len(t))
	for key, value := range t {
		object[encodeKey(key)] = toJSON(value)
	}
	return object
}

// encodeKey puts in brackets any key that is not plain text.
func encodeKey(key lua.LValue) string {
	written := key.String()
	switch key := key.(type) {
	case lua.LNumber:
		written = strconv.FormatFloat(float64(key), 'f', -1, 64)
	case lua.LString:
		if utf8.ValidString(written) && !strings.HasPrefix(written, "[") {
			return written
		}
		written = strconv.Quote(written)
	}
	return "[" + written + "]"
}

func decodeKey(key string) lua.LValue {
	if !strings.HasPrefix(key, "[") || !strings.HasSuffix(key, "]") {
		return lua.LString(key)
	}
	inside := key[1 : len(key)-1]
	if unquoted, err := strconv.Unquote(inside); err == nil {
		return lua.LString(unquoted)
	}
	if number, err := strconv.ParseFloat(inside, 64); err == nil && !math.IsNaN(number) {
		return lua.LNumber(number)
	}
	if inside == "true" || inside == "false" {
		return lua.LBool(inside == "true")
	}
	return lua.LString(key)
}

func decode(content []byte) (table, error) {
	source, _ := text.Decode(content)
	source = text.Legible(source) // encoding/json would lose a stray byte
	if strings.TrimSpace(source) == "" {
		return table{}, nil
	}
	var parsed any
	err := json.Unmarshal([]byte(source), &parsed)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("line %d: %w", 1+strings.Count(source[:syntax.Offset], "\n"), err)
	}
	if err != nil {
		return nil, err
	}
	_, isObject := parsed.(map[string]any)
	if data, ok := fromJSON(parsed).(table); ok && isObject {
		return data, nil
	}
	return nil, errors.New("it is not a JSON object")
}

// fromJSON returns nil for null.
func fromJSON(value any) any {
	data := table{}
	set := func(key lua.LValue, item any) {
		if item != nil {
			data[key] = fromJSON(item)
		}
	}
	switch value := value.(type) {
	case string:
		return lua.LString(value)
	case float64:
		return lua.LNumber(value)
	case bool:
		return lua.LBool(value)
	case []any:
		for i, item := range value {
			set(lua.LNumber(i+1), item)
		}
	case map[string]any:
		if scalar := tagged(value); scalar != nil {
			return scalar
		}
		for key, item := range value {
			set(decodeKey(key), item)
		}
	default:
		return nil
	}
	return data
}

// tagged returns the value that an object stands for, or nil if it is a table.
func tagged(object map[string]any) lua.LValue {
	if sign, ok := object[infinityTag].(float64); ok && len(object) == 1 {
		return lua.LNumber(math.Inf(int(sign)))
	}
	if encoded, ok := object[bytesTag].(string); ok && len(object) == 1 {
		if raw, err := base64.StdEncoding.DecodeString(encoded); err == nil {
			return lua.LString(raw)
		}
	}
	return nil
}
