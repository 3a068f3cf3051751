package main

import "strings"

// A precision says how to read and write registers as singles or as doubles.
type precision struct {
	suffix string
	read   func(register string) string
	write  func(value string) string // to A
}

var (
	single = precision{
		"S",
		func(r string) string { return "math.Float32frombits(" + r + ")" },
		func(value string) string { return "A = java.FloatBits(float32(" + value + "))" },
	}
	double = precision{
		"D",
		func(r string) string { return "math.Float64frombits(uint64(" + r + "2) << 32 | uint64(" + r + "))" },
		func(value string) string {
			return "d := java.DoubleBits(float64(" + value + ")); A, A2 = uint32(d), uint32(d >> 32)"
		},
	}
)

func floatInstructions() []instruction {
	const doubleWord = "m := (*[8]byte)(e.Bytes[at & 0xff8:]); "
	high := strings.NewReplacer("A", "A2", "[0]", "[4]", "[1]", "[5]", "[2]", "[6]", "[3]", "[7]")
	both := func(access string) string {
		low := strings.TrimPrefix(access, word)
		return doubleWord + "{" + low + "}; {" + high.Replace(low) + "}"
	}
	all := []instruction{
		{"Ldc1", alone, page("Load", "8") + both(loadWord)},
		{"Sdc1", alone, page("Store", "8") + both(storeWord)},
		{"FlipD", alone, "A, A2 = B, B2 ^ K"},
		{"AbsD", alone, "A, A2 = B, B2 & K"},
		{"Movf", alone, "if c.r[flags] & K == 0 { A = B }"},
		{"Movt", alone, "if c.r[flags] & K != 0 { A = B }"},
		{"MovfD", alone, "if c.r[flags] & K == 0 { A, A2 = B, B2 }"},
		{"MovtD", alone, "if c.r[flags] & K != 0 { A, A2 = B, B2 }"},
		{"MovzD", alone, "if C == 0 { A, A2 = B, B2 }"},
		{"MovnD", alone, "if C != 0 { A, A2 = B, B2 }"},
		{"CvtSD", alone, single.write(double.read("B"))},
		{"CvtDS", alone, double.write(single.read("B"))},
	}
	return append(append(all, single.instructions()...), double.instructions()...)
}

func (p precision) instructions() []instruction {
	b, c := p.read("B"), p.read("C")
	compare := func(operator string) string {
		return "c.r[flags] = c.r[flags] &^ MASK | MASK * bit(" + b + operator + c + ")"
	}
	// The rounding functions of math may be calls, which would slow the whole loop.
	inRange := "v := float64(" + b + "); if !(v >= math.MinInt32 && v <= math.MaxInt32) { LEAVE }\n"
	return []instruction{
		{"Add" + p.suffix, alone, p.write(b + "+" + c)},
		{"Sub" + p.suffix, alone, p.write(b + "-" + c)},
		{"Mul" + p.suffix, alone, p.write(b + "*" + c)},
		{"Div" + p.suffix, alone, p.write(b + "/" + c)},
		{"Sqrt" + p.suffix, alone, p.write("math.Sqrt(float64(" + b + "))")},
		{"CEq" + p.suffix, alone, compare("==")},
		{"CLt" + p.suffix, alone, compare("<")},
		{"CLe" + p.suffix, alone, compare("<=")},
		{"Cvt" + p.suffix + "W", alone, p.write("int32(B)")},
		{"TruncW" + p.suffix, alone, inRange + "A = uint32(int32(v))"},
		{"FloorW" + p.suffix, alone, inRange + "w := int32(v); A = uint32(w) - bit(float64(w) > v)"},
		{"CeilW" + p.suffix, alone, inRange + "w := int32(v); A = uint32(w) + bit(float64(w) < v)"},
		// A sum this large has no bits for a fraction, and rounds to even.
		{"RoundW" + p.suffix, alone, inRange + "A = uint32(math.Float64bits(v + 0x1.8p52))"},
	}
}
