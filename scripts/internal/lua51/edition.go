package lua51

import (
	"math"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// An Edition is one fixed behaviour of the language. Playback runs a Lua device's
// source again, so a recording needs the edition that made it, wrong answers included.
type Edition int

const (
	// Current has every correction.
	Current Edition = iota
	// Released is the Lua of version 1 recordings. What its code can observe never changes.
	Released
	// SystemMath is the Lua of versions 2 and 3, whose math functions depend on the processor.
	SystemMath
)

// quirks lists every way in which an edition differs from Current, which has none.
// Other files ask about a quirk, never about the edition.
type quirks struct {
	// These belong to the compiler.
	reservesGoto     bool // "goto" cannot be a name.
	leavesUpvalues   bool // break and goto close upvalues as the library has it; see closing.
	dropsBatches     bool // Long table constructors may lose items; see constructor and mendBatches.
	keepsLiteralJump bool // "and" and "or" may start with a jump; see decided.
	nestsChains      bool // Long chains of operators and of elseifs get no special treatment.

	// The library's own loop runs the code, so that a budget ends on the very instruction
	// that a recording saw. Its formula for % applies, and # is a call to lengthOf.
	stockInterpreter bool

	// These belong to the standard libraries.
	systemMath    bool // Logarithms and circular and hyperbolic functions come from Go; see byEdition.
	roughPowers   bool // Roots come from releasedPower, and an odd power loses the sign of a zero.
	plainNumerals bool // Strings such as "inf" and "-0" are not read as C reads them, and have no __unm.
	plainFormat   bool // string.format ignores the flags and the case of inf and nan.
	plainErrors   bool // assert, error, load, debug.traceback and bad arguments have simpler messages.
}

func (edition Edition) quirks() quirks {
	if edition != Released {
		return quirks{systemMath: edition == SystemMath}
	}
	return quirks{
		reservesGoto: true, leavesUpvalues: true, dropsBatches: true, keepsLiteralJump: true, nestsChains: true,
		stockInterpreter: true, systemMath: true, roughPowers: true, plainNumerals: true, plainFormat: true, plainErrors: true,
	}
}

func quirksOf(l *lua.LState) *quirks { return &stateOf(l).quirks }

func releasedPower(x, y float64) float64 {
	whole, fraction := math.Modf(y)
	if fraction == 0 || math.Abs(y) == 0.5 || x <= 0 || math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Pow(x, y)
	}
	return math.Pow(x, whole) * exp(fraction*math.Log(x))
}

// lengthOf is the # operator.
func lengthOf(l *lua.LState) int {
	switch value := l.Get(1).(type) {
	case lua.LString:
		return Push(l, number(len(value)))
	case *lua.LTable:
		return Push(l, number(patch.Length(value)))
	}
	method := l.GetMetaField(l.Get(1), "__len")
	if method == lua.LNil {
		failOperand(l, "get length of", 1)
	}
	return Push(l, callOne(l, method, l.Get(1)))
}
