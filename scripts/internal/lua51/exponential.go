package lua51

import "math"

// The functions here give the same bits on every processor; wide.go has the rules.

// ln2Remainder is what a float64 drops of ln 2.
const ln2Remainder = 2.3190468138462996e-17

func exp(x float64) float64 {
	if math.IsNaN(x) || math.Abs(x) > 750 {
		return math.Exp(x)
	}
	twos := math.Round(x / math.Ln2)
	x = math.FMA(-twos, ln2Remainder, math.FMA(-twos, math.Ln2, x))
	sum := 1.0
	for term := 16.0; term > 0; term-- {
		sum = math.FMA(sum, x/term, 1)
	}
	return math.Ldexp(sum, int(twos))
}

// wideExp returns e^x as fraction * 2^twos.
func wideExp(x wide) (fraction wide, twos int) {
	const terms = 18 // whose factorial a float64 still holds
	doublings := math.Round(x.high / math.Ln2)
	x = x.plus(wide{math.Ln2, ln2Remainder}.times(wide{-doublings, 0}))
	sum, factorial := wide{1, 0}, 1.0
	for term := float64(terms); term > 0; term-- {
		factorial = float64(factorial * term)
		sum = sum.times(x).plus(wide{factorial, 0})
	}
	inverse := 1 / factorial
	return sum.times(wide{inverse, math.FMA(-inverse, factorial, 1) / factorial}), int(doublings)
}

// wideLog takes a positive, finite x. It uses ln m = 2 atanh((m-1) / (m+1)), with m near 1.
func wideLog(x float64) wide {
	m, twos := math.Frexp(x)
	if m < math.Sqrt2/2 {
		m, twos = m+m, twos-1
	}
	half := oddSeries(wideSum(m, -1).over(wideSum(m, 1)), 1)
	return wide{math.Ln2, ln2Remainder}.times(wide{float64(twos), 0}).plus(half.plus(half))
}

// hasPlainLog reports whether the logarithm of x is finite and not zero.
func hasPlainLog(x float64) bool { return x > 0 && x != 1 && !math.IsInf(x, 0) }

func log(x float64) float64 {
	if !hasPlainLog(x) {
		return math.Log(x)
	}
	return wideLog(x).high
}

// logBase rounds only once, so it is exact on powers of the base and can count digits.
func logBase(x, base float64) float64 {
	if !hasPlainLog(x) || !hasPlainLog(base) {
		return log(x) / log(base)
	}
	return wideLog(x).over(wideLog(base)).high
}

func log10(x float64) float64 { return logBase(x, 10) }

// hyperbolic returns sinh x and cosh x, each divided by 2^twos so that neither overflows.
func hyperbolic(x float64) (odd, even wide, twos int) {
	if math.IsNaN(x) || math.Abs(x) < 0x1p-28 {
		return wide{x, 0}, wide{1, 0}, 0
	}
	rising, twos := wideExp(wide{min(math.Abs(x), 750), 0})
	falling := wide{math.Ldexp(1, -2*twos), 0}.over(rising)
	return rising.minus(falling), rising.plus(falling), twos - 1
}

func sinh(x float64) float64 {
	odd, _, twos := hyperbolic(x)
	return math.Copysign(math.Ldexp(odd.high, twos), x)
}

func cosh(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	_, even, twos := hyperbolic(x)
	return math.Ldexp(even.high, twos)
}

func tanh(x float64) float64 {
	odd, even, _ := hyperbolic(x)
	return math.Copysign(odd.over(even).high, x)
}
