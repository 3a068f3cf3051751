package tournament

import (
	"math"
	"math/big"
)

// A sample sums up numbers. Its sums are exact, so the order in which games end cannot show.
type sample struct {
	count        int64
	sum, squares big.Float
}

// exactBits hold any sum of squares of float64s. Only the bits in use take room.
const exactBits = 8192

func exact() *big.Float { return new(big.Float).SetPrec(exactBits) }

func (s *sample) add(value float64) {
	s.count++
	if value != 0 {
		x := exact().SetFloat64(value)
		s.sum.SetPrec(exactBits).Add(&s.sum, x)
		s.squares.SetPrec(exactBits).Add(&s.squares, x.Mul(x, x))
	}
}

func (s *sample) mean() float64 {
	const float64Bits = 53
	mean, _ := new(big.Float).SetPrec(float64Bits).Quo(&s.sum, big.NewFloat(float64(max(s.count, 1)))).Float64()
	return mean
}

// margin returns half the width of Student's 95% interval for the mean. It takes two numbers.
func (s *sample) margin() float64 {
	spread := exact().Mul(&s.squares, exact().SetInt64(s.count))
	scaled, _ := spread.Sub(spread, exact().Mul(&s.sum, &s.sum)).Float64()
	n := float64(s.count)
	return student(s.count-1) * math.Sqrt(scaled/(n-1)) / n
}

// student is z for a deviation that was estimated with so many degrees of freedom.
func student(degrees int64) float64 {
	if few := []float64{1: 12.706, 4.303, 3.182, 2.776, 2.571}; degrees < int64(len(few)) {
		return few[degrees]
	}
	// The first terms of the Cornish-Fisher expansion.
	n, zz := float64(degrees), z*z
	return z * (1 + (zz+1)/(4*n) + (5*zz*zz+16*zz+3)/(96*n*n) + (3*zz*zz*zz+19*zz*zz+17*zz-15)/(384*n*n*n))
}
