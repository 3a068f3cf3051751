package lua51

import (
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// serials are the numbers that tostring shows for objects. They keep no object alive.
type serials struct {
	numbers map[weakObject]int
	last    int
}

type weakObject interface{ isCollected() bool }

type weakPointer[T any] struct{ weak.Pointer[T] }

func (p weakPointer[T]) isCollected() bool { return p.Value() == nil }

func makeWeak[T any](object *T) weakObject { return weakPointer[T]{weak.Make(object)} }

// of returns an object's number, or 0 for a value that is no object.
func (s *serials) of(value lua.LValue) int {
	var key weakObject
	switch value := value.(type) {
	case *lua.LTable:
		key = makeWeak(value)
	case *lua.LFunction:
		key = makeWeak(value)
	case *lua.LUserData:
		key = makeWeak(value)
	case *lua.LState:
		key = makeWeak(value)
	default:
		return 0
	}
	if s.numbers == nil {
		s.numbers = map[weakObject]int{}
	}
	if s.numbers[key] == 0 {
		s.last++
		s.numbers[key] = s.last
	}
	return s.numbers[key]
}

// dropCollected forgets the objects that nothing can show again.
func (s *serials) dropCollected() {
	maps.DeleteFunc(s.numbers, func(object weakObject, _ int) bool { return object.isCollected() })
}

func (s *serials) clone() serials {
	numbers := make(map[weakObject]int, len(s.numbers)) // maps.Clone would copy the room of dropped entries too.
	maps.Copy(numbers, s.numbers)
	return serials{numbers, s.last}
}
