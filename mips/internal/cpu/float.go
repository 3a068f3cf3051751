package cpu

import (
	"math"

	"minebus/mips/internal/isa"
	"minebus/mips/internal/java"
)

const signBit = 1 << 31

func (c *cpu) single(index uint8) float32 { return math.Float32frombits(c.r[index]) }

func (c *cpu) double(index uint8) float64 {
	return math.Float64frombits(uint64(c.r[index+1])<<32 | uint64(c.r[index]))
}

// number reads a register as a single or, with its neighbour, as a double.
func (c *cpu) number(index uint8, double bool) float64 {
	if double {
		return c.double(index)
	}
	return float64(c.single(index))
}

// setNumber rounds to the precision. For singles that rounds twice, which gives
// the same result for + - * / and square roots as rounding once.
func (c *cpu) setNumber(index uint8, double bool, value float64) {
	if double {
		bits := java.DoubleBits(value)
		c.r[index], c.r[index+1] = uint32(bits), uint32(bits>>32)
	} else {
		c.r[index] = java.FloatBits(float32(value))
	}
}

// precisions reports whether the operands and the result are doubles.
func precisions(in *instruction) (operands, result bool) {
	const doubleFormat = 0x11
	operands = in.rs() == doubleFormat
	switch {
	case in.op == isa.CvtDS || in.op == isa.CvtDW:
		return operands, true
	case in.op >= isa.RoundWS && in.op <= isa.CvtWD, in.op >= isa.CEqS:
		return operands, false
	}
	return operands, operands
}

// splitsDouble reports whether it names an odd register for a double.
func (in *instruction) splitsDouble() bool {
	double, doubleResult := precisions(in)
	hasFt := in.op <= isa.DivD || in.op >= isa.CEqS && in.op <= isa.CLeD
	return double && (in.fs()%2 != 0 || hasFt && in.ft()%2 != 0) || doubleResult && in.fd()%2 != 0
}

func (c *cpu) float(in *instruction) *exception {
	double, doubleResult := precisions(in)
	if in.splitsDouble() {
		return oddRegister(in)
	}
	s, t := c.number(in.fs(), double), c.number(in.ft(), double)
	switch op := in.op; {
	case op == isa.Mfc1:
		c.set(in.rt(), c.r[in.fs()])
	case op == isa.Mtc1:
		c.r[in.fs()] = c.r[in.rt()]
	case op <= isa.SqrtD:
		c.setNumber(in.fd(), double, calculate(op, s, t))
	case op <= isa.NegD:
		c.moveFloat(in, double)
	case op <= isa.CvtWD:
		c.r[in.fd()] = uint32(toWord(op, s))
	case op <= isa.MovnD:
		if c.moves(in) {
			c.moveFloat(in, double)
		}
	case op <= isa.CLeD:
		c.r[flags] = c.r[flags]&^in.setFlag() | in.setFlag()*bit(compare(op, s, t))
	case op == isa.CvtSW || op == isa.CvtDW:
		c.setNumber(in.fd(), doubleResult, float64(int32(c.r[in.fs()])))
	default:
		c.setNumber(in.fd(), doubleResult, s)
	}
	return nil
}

func calculate(op isa.Op, s, t float64) float64 {
	switch op {
	case isa.AddS, isa.AddD:
		return s + t
	case isa.SubS, isa.SubD:
		return s - t
	case isa.MulS, isa.MulD:
		return s * t
	case isa.DivS, isa.DivD:
		return s / t
	default:
		return math.Sqrt(s)
	}
}

// moveFloat copies bits, changing at most the sign, so that NaNs keep theirs.
func (c *cpu) moveFloat(in *instruction, double bool) {
	top := in.fd()
	c.r[top] = c.r[in.fs()]
	if double {
		top++
		c.r[top] = c.r[in.fs()+1]
	}
	switch in.op {
	case isa.AbsS, isa.AbsD:
		c.r[top] &^= signBit
	case isa.NegS, isa.NegD:
		c.r[top] ^= signBit
	}
}

func toWord(op isa.Op, value float64) int32 {
	switch {
	case op == isa.CvtWS || op == isa.CvtWD:
		return java.Int(value)
	case !(value >= math.MinInt32 && value <= math.MaxInt32):
		return math.MaxInt32
	case op == isa.RoundWS || op == isa.RoundWD:
		value = math.RoundToEven(value)
	case op == isa.CeilWS || op == isa.CeilWD:
		value = math.Ceil(value)
	case op == isa.FloorWS || op == isa.FloorWD:
		value = math.Floor(value)
	}
	return int32(value)
}

func compare(op isa.Op, s, t float64) bool {
	switch op {
	case isa.CEqS, isa.CEqD:
		return s == t
	case isa.CLtS, isa.CLtD:
		return s < t
	default:
		return s <= t
	}
}
