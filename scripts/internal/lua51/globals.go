package lua51

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51/patch"
)

// A globalUse is an instruction that reads or assigns a global.
type globalUse struct {
	op   int
	name string
}

// Assigns reports whether the code has an assignment to a global.
func (c *Chunk) Assigns(global string) bool { return c.globals[globalUse{lua.OP_SETGLOBAL, global}] }

// Reads reports whether the code has an expression that names a global.
func (c *Chunk) Reads(global string) bool { return c.globals[globalUse{lua.OP_GETGLOBAL, global}] }

// globalUses adds those of a function, and of the functions in it, to a set.
func globalUses(proto *lua.FunctionProto, uses map[globalUse]bool) map[globalUse]bool {
	for _, instruction := range proto.Code {
		op, _, _, _ := patch.Decode(instruction)
		if constant := int(instruction & 0x3ffff); (op == lua.OP_SETGLOBAL || op == lua.OP_GETGLOBAL) && constant < len(proto.Constants) {
			uses[globalUse{op, proto.Constants[constant].String()}] = true
		}
	}
	for _, inner := range proto.FunctionPrototypes {
		globalUses(inner, uses)
	}
	return uses
}
