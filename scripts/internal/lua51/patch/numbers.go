package patch

import (
	"math"
	"unsafe"

	lua "github.com/yuin/gopher-lua"
)

// smallNumbers saves an allocation for the commonest results.
var smallNumbers = func() (numbers [1024]lua.LValue) {
	for i := range numbers {
		numbers[i] = lua.LNumber(i)
	}
	return numbers
}()

// Number makes an integer into a value, without allocating if it is small.
func Number(n int) lua.LValue {
	if n >= 0 && n < len(smallNumbers) {
		return smallNumbers[n]
	}
	return lua.LNumber(n)
}

// box makes a number into a value. Go would allocate each by itself, so they are
// cut from blocks, which are small because one number keeps its whole block alive.
func (m *Meter) box(n float64) lua.LValue {
	if i := int(n); uint(i) < uint(len(smallNumbers)) && math.Float64bits(float64(i)) == math.Float64bits(n) {
		return smallNumbers[i]
	}
	if m.spareNumbers == 0 {
		m.numbers = new([numberBlock]float64)
		m.spareNumbers = numberBlock
	}
	m.spareNumbers--
	place := &m.numbers[m.spareNumbers%numberBlock]
	*place = n
	value := smallNumbers[0]
	(*[2]unsafe.Pointer)(unsafe.Pointer(&value))[1] = unsafe.Pointer(place) // An interface is a type and a pointer.
	return value
}

const numberBlock = 32

// Modulo is Lua 5.1's formula, which rounds differently from the library's.
func Modulo(a, b float64) float64 { return a - float64(math.Floor(a/b)*b) }
