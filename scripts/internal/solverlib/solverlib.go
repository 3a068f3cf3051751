// Package solverlib offers the Minesweeper solver to Lua as the module "solver".
package solverlib

import lua "github.com/yuin/gopher-lua"

// Open returns the module.
func Open(l *lua.LState) lua.LValue {
	return l.NewTable()
}
