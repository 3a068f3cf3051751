// Package libc writes and reads numbers as SPIM does, through C's library.
package libc

import (
	"math"
	"strconv"
	"strings"

	"minebus/core/text"
)

// FormatFloat is %.18g for a double, and %.8f for a single.
func FormatFloat(value float64, double bool) string {
	switch {
	case math.IsNaN(value):
		return "nan"
	case math.IsInf(value, 1):
		return "inf"
	case math.IsInf(value, -1):
		return "-inf"
	case double:
		return strconv.FormatFloat(value, 'g', 18, 64)
	}
	return strconv.FormatFloat(value, 'f', 8, 64)
}

var (
	leadingInteger = leading(`[-+]?\d+`)
	leadingFloat   = leading(`(?i)[-+]?((\d+\.?\d*|\.\d+)(e[-+]?\d+)?|inf)|nan`)
)

// leading returns a function that finds a pattern at the start of a line, after any space.
func leading(pattern string) func(line string) string {
	compiled := text.Pattern(`^(` + pattern + `)`)
	return func(line string) string { return compiled().FindString(strings.TrimLeft(line, " \t\n\v\f\r")) }
}

// Atol returns the decimal integer that a line starts with, or 0.
func Atol(line string) int64 {
	value, _ := strconv.ParseInt(leadingInteger(line), 10, 64) // 0 or the nearest, as in C
	return value
}

// Atof returns the decimal number that a line starts with, or 0.
func Atof(line string) float64 {
	value, _ := strconv.ParseFloat(leadingFloat(line), 64) // 0 or infinity, as in C
	return value
}
