package lua51

import (
	"math"
	"math/big"
	"sync"
)

// The functions here give the same bits on every processor; wide.go has the rules.

var (
	halfPi = wide{math.Pi / 2, 6.123233995736766e-17}
	// halfPiRemainder is what a float64 drops of π/2.
	halfPiRemainder = wide{halfPi.low, -1.4973849048591698e-33}

	// These are the Taylor series from x³ and from x⁴ on, as polynomials in x².
	sineTerms = []float64{
		-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000,
	}
	cosineTerms = []float64{
		1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200, 1. / 20922789888000, -1. / 6402373705728000,
	}
)

func sin(x float64) float64 {
	if x == 0 {
		return x // with its sign
	}
	return sine(reduceAngle(x)).high
}

func cos(x float64) float64 {
	quarters, rest := reduceAngle(x)
	return sine(quarters+1, rest).high
}

func tan(x float64) float64 {
	if x == 0 {
		return x
	}
	quarters, rest := reduceAngle(x)
	return sine(quarters, rest).over(sine(quarters+1, rest)).high
}

// sine returns the sine of so many quarter turns plus x, for |x| up to about π/4.
func sine(quarters int64, x wide) (y wide) {
	square := x.times(x)
	z := square.high
	if quarters&1 == 0 {
		y = x.plus(x.times(wide{z * polynomial(z, sineTerms), 0}))
	} else {
		y = wide{1, 0}.plus(square.times(wideSum(-0.5, float64(z*polynomial(z, cosineTerms)))))
	}
	if quarters&2 != 0 {
		return y.negated()
	}
	return y
}

// reduceAngle splits x into the nearest number of quarter turns, which is right modulo 4, and the rest.
func reduceAngle(x float64) (quarters int64, rest wide) {
	switch {
	case math.IsNaN(x) || math.IsInf(x, 0):
		return 0, wide{math.NaN(), 0}
	case math.Abs(x) > 1<<40:
		return reduceHugeAngle(x)
	}
	count := math.Round(x / halfPi.high)
	rest = wide{math.FMA(-count, halfPi.high, x), 0} // which is exact
	return int64(count), rest.minus(halfPiRemainder.times(wide{count, 0}))
}

// fixedBits is enough bits after the point to reduce the largest float64 and leave a wide's worth.
const fixedBits = 1280

// fixedHalfPi is π/2 * 2^fixedBits, by the series 1 + 1/3 + 1·2/(3·5) + 1·2·3/(3·5·7) ...
var fixedHalfPi = sync.OnceValue(func() *big.Int {
	sum, term := new(big.Int), new(big.Int).Lsh(big.NewInt(1), fixedBits)
	for n := int64(1); term.Sign() > 0; n++ {
		sum.Add(sum, term)
		term.Mul(term, big.NewInt(n)).Quo(term, big.NewInt(2*n+1))
	}
	return sum
})

func reduceHugeAngle(x float64) (quarters int64, rest wide) {
	quarter := fixedHalfPi()
	eighth := new(big.Int).Rsh(quarter, 1)
	fixed, _ := new(big.Float).SetMantExp(big.NewFloat(x), fixedBits).Int(nil)
	count, remainder := new(big.Int).DivMod(fixed.Add(fixed, eighth), quarter, new(big.Int))
	exact := new(big.Float).SetInt(remainder.Sub(remainder, eighth))
	rest.high, _ = exact.SetMantExp(exact, -fixedBits).Float64()
	rest.low, _ = exact.Sub(exact, big.NewFloat(rest.high)).Float64()
	return count.And(count, big.NewInt(3)).Int64(), rest
}

func asin(x float64) float64 { return math.Copysign(angle(wide{math.Abs(x), 0}, otherLeg(x)).high, x) }

func acos(x float64) float64 { return angle(otherLeg(x), wide{x, 0}).high }

// otherLeg is the square root of 1 - x².
func otherLeg(x float64) wide { return wideSum(1, -x).times(wideSum(1, x)).sqrt() }

func atan(x float64) float64 { return atan2(x, 1) }

func atan2(y, x float64) float64 {
	larger := max(math.Abs(x), math.Abs(y))
	if x == 0 || y == 0 || math.IsInf(larger, 0) || math.IsNaN(larger) {
		return math.Atan2(y, x) // which is NaN or a multiple of π/4
	}
	_, twos := math.Frexp(larger) // Scaling keeps x+y from overflowing.
	return math.Copysign(angle(wide{math.Ldexp(math.Abs(y), -twos), 0}, wide{math.Ldexp(x, -twos), 0}).high, y)
}

// angle is the direction of a point whose y is not negative, from 0 to π.
func angle(y, x wide) wide {
	const tanEighthPi = math.Sqrt2 - 1
	switch {
	case x.high < 0:
		return halfPi.plus(halfPi).minus(angle(y, x.negated()))
	case y.high <= tanEighthPi*x.high:
		return oddSeries(y.over(x), -1)
	case x.high <= tanEighthPi*y.high:
		return halfPi.minus(oddSeries(x.over(y), -1))
	}
	return halfPi.times(wide{0.5, 0}).plus(oddSeries(y.minus(x).over(y.plus(x)), -1))
}
