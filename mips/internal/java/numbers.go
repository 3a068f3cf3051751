package java

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// FormatFloat writes a number of 32 or 64 bits as Double.toString does: the
// shortest digits that identify it, with an exponent outside 0.001 to 10^7.
func FormatFloat(value float64, bits int) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return "NaN"
	case math.IsInf(value, 1):
		return "Infinity"
	case math.IsInf(value, -1):
		return "-Infinity"
	case size == 0 || size >= 1e-3 && size < 1e7:
		plain := strconv.FormatFloat(value, 'f', -1, bits)
		if !strings.Contains(plain, ".") {
			plain += ".0"
		}
		return plain
	}
	written := strconv.FormatFloat(value, 'e', -1, bits)
	if !strings.Contains(written, ".") {
		// Java always has two digits and picks the closest: 1.4E-45, not 1.0E-45.
		written = strconv.FormatFloat(value, 'e', 1, bits)
	}
	digits, exponent, _ := strings.Cut(written, "e")
	power, _ := strconv.Atoi(exponent)
	return digits + "E" + strconv.Itoa(power)
}

// ParseInt reads a decimal number of 32 bits, with any space around it.
func ParseInt(text string) (int32, bool) {
	value, err := strconv.ParseInt(trim(text), 10, 32)
	return int32(value), err == nil
}

// ParseFloat reads a number of 32 or 64 bits as Double.parseDouble does.
func ParseFloat(text string, bits int) (float64, bool) {
	text = trim(text)
	if name := strings.TrimLeft(text, "+-"); name != "NaN" && name != "Infinity" {
		// Go would take "inf", "nan" and underscores, and not Java's type suffix.
		if strings.ContainsAny(text, "iInN_") {
			return 0, false
		}
		if last := len(text) - 1; last > 0 && strings.ContainsAny(text[last:], "fFdD") {
			text = text[:last]
		}
	}
	value, err := strconv.ParseFloat(text, bits)
	return value, err == nil || errors.Is(err, strconv.ErrRange)
}

func trim(text string) string {
	return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' || r == '\ufeff' })
}

// Int converts as Java's (int) does: towards zero, saturating, and 0 for NaN.
func Int(value float64) int32 {
	if math.IsNaN(value) {
		return 0
	}
	return int32(max(min(value, math.MaxInt32), math.MinInt32))
}

// FloatBits returns the bits of a number, the same for every NaN.
func FloatBits(value float32) uint32 {
	if value != value {
		return 0x7fc00000
	}
	return math.Float32bits(value)
}

// DoubleBits returns the bits of a number, the same for every NaN.
func DoubleBits(value float64) uint64 {
	if value != value {
		return 0x7ff8 << 48
	}
	return math.Float64bits(value)
}
