package luadevice

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// The encoding of a state goes into digests, so it can never change. Each value
// is a tag and its bytes, and a table is its keys in order, each with its value.
const (
	falseTag  = 'f'
	trueTag   = 't'
	numberTag = 'n' // 8 bytes
	stringTag = 's' // its length in 4 bytes, then the bytes
	tableTag  = '{'
	endTag    = '}'
)

const maxDepth, maxEncoded = 100, 16 << 20

type encoder struct {
	out  []byte
	seen map[*lua.LTable]bool
}

// notPlain says where a value is that cannot be encoded.
type notPlain struct{ path, what string }

func (e *notPlain) Error() string {
	return fmt.Sprintf("state%s %s, but state can hold only numbers, strings, booleans and tables of those", e.path, e.what)
}

func encode(state *lua.LTable) ([]byte, error) {
	e := encoder{seen: map[*lua.LTable]bool{}}
	if problem := e.value(state, 0); problem != nil {
		return nil, problem
	}
	return e.out, nil
}

func (e *encoder) value(value lua.LValue, depth int) *notPlain {
	switch value := value.(type) {
	case lua.LBool:
		if value {
			e.out = append(e.out, trueTag)
		} else {
			e.out = append(e.out, falseTag)
		}
	case lua.LNumber:
		if math.IsNaN(float64(value)) {
			value = lua.LNumber(math.NaN()) // processors make different ones
		}
		e.out = binary.LittleEndian.AppendUint64(append(e.out, numberTag), math.Float64bits(float64(value)))
	case lua.LString:
		e.out = append(binary.LittleEndian.AppendUint32(append(e.out, stringTag), uint32(len(value))), value...)
	case *lua.LTable:
		return e.table(value, depth)
	default:
		return &notPlain{what: "is a " + value.Type().String()}
	}
	if len(e.out) > maxEncoded {
		return &notPlain{what: fmt.Sprintf("passes the limit of %d MiB", maxEncoded>>20)}
	}
	return nil
}

func (e *encoder) table(table *lua.LTable, depth int) *notPlain {
	switch {
	case e.seen[table]:
		return &notPlain{what: "is a table that stands in two places"}
	case table.Metatable != lua.LNil:
		return &notPlain{what: "has a metatable"}
	case depth > maxDepth:
		return &notPlain{what: fmt.Sprintf("is nested over %d deep", maxDepth)}
	}
	e.seen[table], e.out = true, append(e.out, tableTag)
	for _, key := range sortedKeys(table) {
		if key.Type() > lua.LTString {
			return &notPlain{what: "has a " + key.Type().String() + " as a key"}
		}
		if problem := cmp.Or(e.value(key, depth), e.value(lua51.Get(table, key), depth+1)); problem != nil {
			if problem.path = "." + key.String() + problem.path; key.Type() != lua.LTString {
				problem.path = "[" + key.String() + "]" + problem.path[len(key.String())+1:]
			}
			return problem
		}
	}
	e.out = append(e.out, endTag)
	return nil
}

// decodeInto replaces what a table holds by what encode has returned.
func decodeInto(l *lua.LState, table *lua.LTable, encoded []byte) {
	*table = *l.NewTable()
	fill(l, table, encoded[1:])
}

func fill(l *lua.LState, table *lua.LTable, in []byte) (rest []byte) {
	for in[0] != endTag {
		var key, value lua.LValue
		key, in = decode(l, in)
		value, in = decode(l, in)
		lua51.Set(table, key, value)
	}
	return in[1:]
}

func decode(l *lua.LState, in []byte) (value lua.LValue, rest []byte) {
	switch tag, in := in[0], in[1:]; tag {
	case numberTag:
		return lua.LNumber(math.Float64frombits(binary.LittleEndian.Uint64(in))), in[8:]
	case stringTag:
		end := 4 + binary.LittleEndian.Uint32(in)
		return lua.LString(in[4:end]), in[end:]
	case tableTag:
		table := l.NewTable()
		return table, fill(l, table, in)
	default:
		return lua.LBool(tag == trueTag), in
	}
}
