package lua51

import (
	"fmt"
	"math"
	"math/bits"

	lua "github.com/yuin/gopher-lua"
)

var mathLibrary = []function{
	{"abs", unary(math.Abs)},
	{"acos", byEdition(unary(acos), unary(math.Acos))},
	{"asin", byEdition(unary(asin), unary(math.Asin))},
	{"atan", byEdition(unary(atan), unary(math.Atan))},
	{"atan2", byEdition(binary(atan2), binary(math.Atan2))},
	{"ceil", unary(math.Ceil)},
	{"cos", byEdition(unary(cos), unary(math.Cos))},
	{"cosh", byEdition(unary(cosh), unary(systemCosh))},
	{"deg", unary(func(x float64) float64 { return x / (math.Pi / 180) })},
	{"exp", unary(exp)}, {"floor", unary(math.Floor)}, {"fmod", mathFmod}, {"frexp", mathFrexp}, {"ldexp", mathLdexp},
	{"log", byEdition(mathLog, systemLog)},
	{"log10", byEdition(unary(log10), unary(systemLog10))},
	{"max", extreme(func(a, b float64) bool { return a > b })},
	{"min", extreme(func(a, b float64) bool { return a < b })},
	{"modf", mathModf}, {"pow", withPower(binary)},
	{"rad", unary(func(x float64) float64 { return x * (math.Pi / 180) })},
	{"random", mathRandom}, {"randomseed", mathRandomseed},
	{"sin", byEdition(unary(sin), unary(math.Sin))},
	{"sinh", byEdition(unary(sinh), unary(systemSinh))},
	{"sqrt", unary(math.Sqrt)},
	{"tan", byEdition(unary(tan), unary(math.Tan))},
	{"tanh", byEdition(unary(tanh), unary(systemTanh))},
}

var mathFmod = binary(math.Mod)

func unary(f func(float64) float64) lua.LGFunction {
	return func(l *lua.LState) int { return Push(l, lua.LNumber(f(numberArg(l, 1)))) }
}

func binary(f func(a, b float64) float64) lua.LGFunction {
	return func(l *lua.LState) int { return Push(l, lua.LNumber(f(numberArg(l, 1), numberArg(l, 2)))) }
}

func extreme(beats func(a, b float64) bool) lua.LGFunction {
	return func(l *lua.LState) int {
		best := numberArg(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			if x := numberArg(l, i); beats(x, best) {
				best = x
			}
		}
		return Push(l, lua.LNumber(best))
	}
}

func mathLog(l *lua.LState) int {
	if l.Get(2) == lua.LNil {
		return Push(l, lua.LNumber(log(numberArg(l, 1))))
	}
	return Push(l, lua.LNumber(logBase(numberArg(l, 1), numberArg(l, 2))))
}

func mathFrexp(l *lua.LState) int {
	fraction, exponent := math.Frexp(numberArg(l, 1))
	return Push(l, lua.LNumber(fraction), number(exponent))
}

func mathLdexp(l *lua.LState) int {
	return Push(l, lua.LNumber(math.Ldexp(numberArg(l, 1), intArg(l, 2))))
}

func mathModf(l *lua.LState) int {
	whole, fraction := math.Modf(numberArg(l, 1))
	if math.IsInf(whole, 0) {
		fraction = 0
	}
	return Push(l, lua.LNumber(whole), lua.LNumber(fraction))
}

// seed mixes its argument, so that neighbouring seeds give unrelated streams.
func (s *State) seed(seed int64) {
	s.random.Seed(uint64(seed), 0x6c7561)
	s.random.Seed(s.random.Uint64(), s.random.Uint64())
}

func mathRandomseed(l *lua.LState) int {
	stateOf(l).seed(int64(intArg(l, 1)))
	return 0
}

func mathRandom(l *lua.LState) int {
	s := stateOf(l)
	var draw uint64
	if s.options.Random != nil {
		draw = s.options.Random(l)
	} else {
		draw = s.random.Uint64()
	}
	if l.GetTop() == 0 {
		return Push(l, lua.LNumber(draw>>11)/(1<<53))
	}
	low, high := 1, intArg(l, 1)
	if l.GetTop() > 1 {
		low, high = high, intArg(l, 2)
	}
	if low > high {
		badArgument(l, l.GetTop(), "interval is empty")
	}
	offset, _ := bits.Mul64(draw, uint64(high-low+1))
	return Push(l, number(low+int(offset)))
}

// bitLibrary is LuaJIT's: arguments wrap to 32 bits and results are signed.
var bitLibrary = []function{
	{"arshift", shift(func(x uint32, n int) uint32 { return uint32(int32(x) >> n) })},
	{"band", fold(func(a, b uint32) uint32 { return a & b })},
	{"bnot", func(l *lua.LState) int { return pushBits(l, ^bitsArg(l, 1)) }},
	{"bor", fold(func(a, b uint32) uint32 { return a | b })},
	{"bswap", func(l *lua.LState) int { return pushBits(l, bits.ReverseBytes32(bitsArg(l, 1))) }},
	{"bxor", fold(func(a, b uint32) uint32 { return a ^ b })},
	{"lshift", shift(func(x uint32, n int) uint32 { return x << n })},
	{"rol", shift(bits.RotateLeft32)},
	{"ror", shift(func(x uint32, n int) uint32 { return bits.RotateLeft32(x, -n) })},
	{"rshift", shift(func(x uint32, n int) uint32 { return x >> n })},
	{"tobit", func(l *lua.LState) int { return pushBits(l, bitsArg(l, 1)) }},
	{"tohex", bitTohex},
}

// bitsArg adds a constant that leaves the rounded integer in the low bits.
func bitsArg(l *lua.LState, n int) uint32 {
	x := numberArg(l, n)
	if math.IsNaN(x) && !quirksOf(l).systemMath {
		return 0 // The bits of a NaN depend on the processor.
	}
	return uint32(math.Float64bits(x + 3<<51))
}

func pushBits(l *lua.LState, x uint32) int { return Push(l, number(int(int32(x)))) }

func shift(f func(uint32, int) uint32) lua.LGFunction {
	return func(l *lua.LState) int { return pushBits(l, f(bitsArg(l, 1), int(bitsArg(l, 2)&31))) }
}

func fold(f func(a, b uint32) uint32) lua.LGFunction {
	return func(l *lua.LState) int {
		x := bitsArg(l, 1)
		for i := 2; i <= l.GetTop(); i++ {
			x = f(x, bitsArg(l, i))
		}
		return pushBits(l, x)
	}
}

func bitTohex(l *lua.LState) int {
	format, digits := "%08x", optionalInt(l, 2, 8)
	if digits < 0 {
		format, digits = "%08X", -digits
	}
	return Push(l, lua.LString(fmt.Sprintf(format, bitsArg(l, 1))[8-min(digits, 8):]))
}
