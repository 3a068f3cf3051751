// Package scripts brings Lua to a console: the commands script, test and bot, Lua
// devices, and the built-in Lua files.
package scripts

import (
	"embed"
	"io/fs"

	"minebus/core/cli"
	"minebus/scripts/internal/luadevice"
	"minebus/scripts/internal/marking"
	"minebus/scripts/internal/tournament"
	"minebus/scripts/scenarios"
)

const scriptKind = "script"

//go:embed replays/*.lua bots/*.lua devices/*.lua
var builtIns embed.FS

// Plugin adds all of that.
func Plugin(c *cli.Catalogue) {
	c.Shelves = append(c.Shelves,
		shelf(scriptKind, "replays"),
		shelf(cli.DeviceKind, "devices"),
		shelf(tournament.Kind, "bots"),
		cli.Shelf{Kind: marking.Kind, Extension: ".lua", Files: scenarios.Files},
	)
	c.Devices = append(c.Devices, cli.DeviceType{Extension: ".lua", New: luadevice.New})
	c.Formats = append(c.Formats, cli.Format{Name: "lua", Export: exportLua})
	c.Commands = append(c.Commands, scriptCommand, marking.Command, tournament.Command)
}

func shelf(kind, folder string) cli.Shelf {
	files, _ := fs.Sub(builtIns, folder) // fails only for a malformed name
	return cli.Shelf{Kind: kind, Extension: ".lua", Files: files}
}
