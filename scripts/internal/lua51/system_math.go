package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"
)

// byEdition chooses between a function that is the same on every processor, and
// the one that devices in recordings of versions 1 to 3 were recorded with.
func byEdition(portable, system lua.LGFunction) lua.LGFunction {
	return func(l *lua.LState) int {
		if quirksOf(l).systemMath {
			return system(l)
		}
		return portable(l)
	}
}

func systemCosh(x float64) float64 { return (exp(x) + exp(-x)) / 2 }

func systemSinh(x float64) float64 {
	if math.Abs(x) <= 0.5 {
		return math.Sinh(x)
	}
	return (exp(x) - exp(-x)) / 2
}

func systemTanh(x float64) float64 {
	if math.Abs(x) <= 0.5 {
		return math.Tanh(x)
	}
	return 1 - 2/(exp(2*x)+1)
}

// systemLog10 is exact on powers of ten, so that it can count digits.
func systemLog10(x float64) float64 {
	y := math.Log10(x)
	if whole := math.Round(y); math.Abs(whole) < 300 && math.Pow10(int(whole)) == x {
		return whole
	}
	return y
}

func systemLog(l *lua.LState) int {
	y := math.Log(numberArg(l, 1))
	if l.Get(2) != lua.LNil {
		y /= math.Log(numberArg(l, 2))
	}
	return Push(l, lua.LNumber(y))
}
