package lua51

import "math"

// Go's math functions differ in their last bit between processors, and a recording
// must play on all of them. So Lua's are built from operations that IEEE 754 defines
// exactly. Go may fuse a product with a sum, and does on arm64: a product that is
// added to anything must be inside math.FMA, or rounded first by float64(...).

// A wide is a number with twice the digits: the nearest float64, and what that drops.
type wide struct{ high, low float64 }

func wideSum(a, b float64) wide {
	sum := a + b
	fromB := sum - a
	return wide{sum, (a - (sum - fromB)) + (b - fromB)}
}

func (a wide) negated() wide { return wide{-a.high, -a.low} }

func (a wide) plus(b wide) wide {
	sum := wideSum(a.high, b.high)
	return wideSum(sum.high, sum.low+a.low+b.low)
}

func (a wide) minus(b wide) wide { return a.plus(b.negated()) }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	return wideSum(product, math.FMA(a.high, b.low, math.FMA(a.low, b.high, math.FMA(a.high, b.high, -product))))
}

func (a wide) over(b wide) wide {
	quotient := a.high / b.high
	remainder := math.FMA(-quotient, b.low, math.FMA(-quotient, b.high, a.high)+a.low)
	return wideSum(quotient, remainder/b.high)
}

func (a wide) sqrt() wide {
	root := math.Sqrt(a.high)
	if root == 0 {
		return a
	}
	return wideSum(root, (math.FMA(-root, root, a.high)+a.low)/(root+root))
}

// polynomial takes its coefficients from the constant term up.
func polynomial(x float64, coefficients []float64) (sum float64) {
	for i := len(coefficients) - 1; i >= 0; i-- {
		sum = math.FMA(sum, x, coefficients[i])
	}
	return sum
}

var oddReciprocals = []float64{
	1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21, 1. / 23,
	1. / 25, 1. / 27, 1. / 29, 1. / 31, 1. / 33, 1. / 35, 1. / 37, 1. / 39, 1. / 41, 1. / 43, 1. / 45,
}

// oddSeries sums x + sign x³/3 + x⁵/5 + sign x⁷/7 ... for |x| up to tan(π/8).
// That is atanh x if sign is 1, and atan x if it is -1.
func oddSeries(x wide, sign float64) wide {
	square := sign * x.times(x).high
	return x.plus(x.times(wide{square * polynomial(square, oddReciprocals), 0}))
}
