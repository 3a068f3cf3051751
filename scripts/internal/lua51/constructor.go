package lua51

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"minebus/scripts/internal/lua51/patch"
)

// constructor takes a last call or "..." out of a table if it would start a
// batch of items, since the library stores it over the batch before.
func constructor(table *ast.TableExpr) ast.Expr {
	items := 0
	for _, field := range table.Fields {
		if field.Key == nil {
			items++
		}
	}
	if items <= 1 || items%lua.FieldsPerFlush != 1 {
		return table
	}
	last := table.Fields[len(table.Fields)-1]
	if last.Key != nil {
		return table
	}
	table.Fields = table.Fields[:len(table.Fields)-1]
	single(table.Fields[len(table.Fields)-1].Value)
	call := operator(table, appendOperator, table, at(table, &ast.NumberExpr{Value: strconv.Itoa(items)})).(*ast.FuncCallExpr)
	call.Args = append(call.Args, last.Value)
	return call
}

// appendItems takes a table, the first index to fill, and the values.
func appendItems(l *lua.LState) int {
	table, first := tableArg(l), intArg(l, 2)
	for i, value := range arguments(l, 3) {
		patch.SetElement(table, first+i, value)
	}
	return Push(l, table)
}

// mendBatches corrects the instructions that store a constructor's items. The
// library repeats one after each keyed field that follows a full batch, and
// leaves out the number of a batch that is too high to fit in the instruction.
func mendBatches(code []uint32) {
	var batches [256]uint32 // by the table's register
	keyed := -1             // the table in which the instruction before set a key
	for pc := 0; pc < len(code); pc++ {
		op, table, count, batch := patch.Decode(code[pc])
		switch op {
		case lua.OP_NEWTABLE:
			batches[table] = 0
		case lua.OP_SETLIST:
			operand := patch.Encode(lua.OP_NOP, 0, 0, 0)
			if keyed == table && count == lua.FieldsPerFlush {
				code[pc] = operand
			} else {
				batches[table]++
				operand = batches[table]
			}
			if batch == 0 {
				pc++
				code[pc] = operand
			}
		}
		keyed = -1
		if op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS {
			keyed = table
		}
	}
}
