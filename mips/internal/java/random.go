// Package java reproduces the parts of Java's library that programs written for
// MARS can see: its random numbers, and how it reads and writes numbers.
package java

// Random is the state of a java.util.Random, whose algorithm Java specifies.
type Random uint64

const (
	multiplier = 0x5deece66d
	stateBits  = 48
	stateMask  = 1<<stateBits - 1
)

// NewRandom returns a generator with a seed.
func NewRandom(seed int64) Random { return Random(seed^multiplier) & stateMask }

func (r *Random) next(bits uint) uint32 {
	*r = (*r*multiplier + 0xb) & stateMask
	return uint32(*r >> (stateBits - bits))
}

// Int returns any 32 bits.
func (r *Random) Int() uint32 { return r.next(32) }

// IntBelow returns a number from 0 to below a positive bound.
func (r *Random) IntBelow(bound int32) int32 {
	if bound&(bound-1) == 0 {
		return int32(int64(bound) * int64(r.next(31)) >> 31)
	}
	for {
		// Overflow marks a draw from the last, incomplete run of the range.
		draw := int32(r.next(31))
		if value := draw % bound; draw-value+(bound-1) >= 0 {
			return value
		}
	}
}

// Float returns a number from 0 to below 1.
func (r *Random) Float() float32 { return float32(r.next(24)) / (1 << 24) }

// Double returns a number from 0 to below 1.
func (r *Random) Double() float64 {
	high := uint64(r.next(26))
	return float64(high<<27|uint64(r.next(27))) / (1 << 53)
}
