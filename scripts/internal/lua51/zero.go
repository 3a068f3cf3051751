package lua51

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

var negativeZero lua.LValue = lua.LNumber(math.Copysign(0, -1))

// signedZero takes a result of zero and its operands. A quotient has the sign of the product.
func signedZero(l *lua.LState) int {
	a, aIsNumber := l.Get(2).(lua.LNumber)
	b, bIsNumber := l.Get(3).(lua.LNumber)
	if !aIsNumber || !bIsNumber {
		return Push(l, l.Get(1))
	}
	if math.Signbit(float64(a)) != math.Signbit(float64(b)) {
		return Push(l, negativeZero)
	}
	return Push(l, number(0))
}

func isProduct(instruction uint32) bool {
	op, _, _, _ := decode(instruction)
	return op == lua.OP_MUL || op == lua.OP_DIV
}

// keepZeroSigns follows each product and quotient with a test for zero, whose
// sign the library drops. Any other result costs one or two more instructions.
func keepZeroSigns(proto *lua.FunctionProto) {
	if !slices.ContainsFunc(proto.Code, isProduct) {
		return
	}
	zero, spare := len(proto.Constants), int(proto.NumUsedRegisters)
	proto.Constants = append(proto.Constants, lua.LNumber(0), &lua.LFunction{IsG: true, GFunction: signedZero})
	proto.NumUsedRegisters += 4
	expand(proto, func(instruction uint32) (inline, aside []uint32) {
		if !isProduct(instruction) {
			return []uint32{instruction}, nil
		}
		op, a, b, c := decode(instruction)
		result := a
		if a == b || a == c {
			result = spare
		}
		inline = []uint32{encode(op, result, b, c)}
		if zero < constantBit {
			inline = append(inline, encode(lua.OP_EQ, 1, result, zero|constantBit))
		} else {
			inline = append(inline, encodeWide(lua.OP_LOADK, spare+1, zero), encode(lua.OP_EQ, 1, result, spare+1))
		}
		inline = append(inline, jumpAside)
		if result != a {
			inline = append(inline, load(a, result))
		}
		return inline, []uint32{load(spare+1, result), load(spare+2, b), load(spare+3, c),
			encodeWide(lua.OP_LOADK, spare, zero+1), encode(lua.OP_CALL, spare, 4, 2), load(result, spare)}
	})
}
