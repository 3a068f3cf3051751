package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// Globals lists the global variables that a chunk reads or sets, as often as it does.
func (c *Chunk) Globals() []string { return appendGlobals(nil, c.proto) }

func appendGlobals(names []string, proto *lua.FunctionProto) []string {
	const constantMask = 1<<18 - 1 // the operand Bx
	for _, instruction := range proto.Code {
		op, _, _, _ := patch.Decode(instruction)
		if index := int(instruction & constantMask); (op == lua.OP_GETGLOBAL || op == lua.OP_SETGLOBAL) && index < len(proto.Constants) {
			names = append(names, proto.Constants[index].String())
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		names = appendGlobals(names, inner)
	}
	return names
}
