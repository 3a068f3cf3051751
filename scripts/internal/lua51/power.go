package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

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
	exponent := preciseLog(x).times(wide{y, 0})
	if math.Abs(exponent.high) > 750 {
		return math.Exp(exponent.high) // which is 0 or infinite
	}
	fraction, twos := wideExp(exponent)
	return math.Ldexp(fraction.high, twos)
}

// preciseLog improves wideLog by one step of Newton's method, since a power magnifies its error.
func preciseLog(x float64) wide {
	guess := wideLog(x).high
	inverse, twos := wideExp(wide{-guess, 0})
	return inverse.times(wide{math.Ldexp(x, twos), 0}).plus(wide{-1, 0}).plus(wide{guess, 0})
}
