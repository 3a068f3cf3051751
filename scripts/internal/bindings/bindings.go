// Package bindings lists the devices of which Lua knows more than their events.
package bindings

import (
	"minebus/core"
	"minebus/devices/minesweeper"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/mines"
)

// All is what every host is given.
var All = host.Bindings{
	minesweeper.Name:  mines.Binding,
	"bitmap":          {Class: displayClass},
	"led":             {Class: displayClass},
	"screen":          {Class: displayClass},
	core.LuaProcessor: {Class: luaGameClass},
}
