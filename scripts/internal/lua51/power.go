package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// ln2Remainder is what a float64 drops of ln 2.
const ln2Remainder = 2.3190468138462996e-17

// withPower makes a Lua function out of the power of the state's edition.
func withPower(adapt func(func(x, y float64) float64) lua.LGFunction) lua.LGFunction {
	current, released := adapt(power), adapt(releasedPower)
	return func(l *lua.LState) int {
		if quirksOf(l).roughPowers {
			return released(l)
		}
		return current(l)
	}
}

var raise = withPower(func(f func(x, y float64) float64) lua.LGFunction { return arithmetic("__pow", f) })

// power rounds a root to the nearest number, as C's does, so that 27^(1/3) is not just under 3.
func power(x, y float64) float64 {
	if y == math.Trunc(y) || y == 0.5 || x <= 0 || math.IsInf(x, 0) || math.IsNaN(x+y) {
		return math.Pow(x, y)
	}
	exponent := wideLog(x).times(wide{y, 0})
	if math.Abs(exponent.high) > 750 {
		return math.Exp(exponent.high) // which is 0 or infinite
	}
	fraction, twos := wideExp(exponent)
	return math.Ldexp(fraction.high, twos)
}

// A wide is a number with twice the digits: the nearest float64, and what that drops.
type wide struct{ high, low float64 }

func wideSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) plus(b wide) wide {
	sum := wideSum(a.high, b.high)
	return wideSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return wideSum(product, math.FMA(a.high, b.low, math.FMA(a.low, b.high, math.FMA(a.high, b.high, -product))))
}

// wideExp returns e^x as fraction * 2^twos.
func wideExp(x wide) (fraction wide, twos int) {
	const terms = 18 // whose factorial a float64 still holds
	doublings := math.Round(x.high / math.Ln2)
	x = x.plus(wide{math.Ln2, ln2Remainder}.times(wide{-doublings, 0}))
	sum, factorial := wide{1, 0}, 1.0
	for term := float64(terms); term > 0; term-- {
		factorial *= term
		sum = sum.times(x).plus(wide{factorial, 0})
	}
	inverse := 1 / factorial
	return sum.times(wide{inverse, math.FMA(-inverse, factorial, 1) / factorial}), int(doublings)
}

// wideLog improves math.Log by one step of Newton's method.
func wideLog(x float64) wide {
	fraction, exponent := math.Frexp(x) // math.Log is far out on a subnormal
	guess := math.FMA(float64(exponent), math.Ln2, math.Log(fraction))
	inverse, twos := wideExp(wide{-guess, 0})
	return inverse.times(wide{math.Ldexp(x, twos), 0}).plus(wide{-1, 0}).plus(wide{guess, 0})
}
