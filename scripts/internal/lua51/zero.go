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
// sign the library drops. Any other result costs two or three more instructions.
func keepZeroSigns(proto *lua.FunctionProto) {
	if !slices.ContainsFunc(proto.Code, isProduct) {
		return
	}
	zero, spare := len(proto.Constants), int(proto.NumUsedRegisters)
	proto.Constants = append(proto.Constants, lua.LNumber(0), &lua.LFunction{IsG: true, GFunction: signedZero})
	proto.NumUsedRegisters += 4
	expand(proto, func(instruction uint32) []uint32 {
		if !isProduct(instruction) {
			return []uint32{instruction}
		}
		op, a, b, c := decode(instruction)
		result := a
		if a == b || a == c {
			result = spare
		}
		code := []uint32{encode(op, result, b, c)}
		if zero < constantBit {
			code = append(code, encode(lua.OP_EQ, 0, result, zero|constantBit))
		} else {
			code = append(code, encodeWide(lua.OP_LOADK, spare+1, zero), encode(lua.OP_EQ, 0, result, spare+1))
		}
		ifZero := []uint32{load(spare+1, result), load(spare+2, b), load(spare+3, c),
			encodeWide(lua.OP_LOADK, spare, zero+1), encode(lua.OP_CALL, spare, 4, 2), load(result, spare)}
		code = append(append(code, encodeWide(lua.OP_JMP, 0, jumpBias+len(ifZero))), ifZero...)
		if result != a {
			code = append(code, load(a, result))
		}
		return code
	})
}
