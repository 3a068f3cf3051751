// Package scripts brings Lua to a console: the commands script, test and bot,
// Lua devices, companions, and the built-in Lua files.
package scripts

import (
	"embed"
	"io"
	"io/fs"

	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/course"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/luadevice"
	"minebus/scripts/internal/marking"
	"minebus/scripts/internal/tournament"
)

const scriptKind = "script"

//go:embed */*.lua */lib
var builtIns embed.FS

func init() { host.RegisterBuiltIns(builtIns, "replays", "bots", "companions") }

// Plugin adds all of that.
func Plugin(c *cli.Catalogue) {
	scenarios := shelf(marking.Kind, "scenarios")
	scenarios.Standalone = withModules
	c.Shelves = append(c.Shelves, shelf(cli.DeviceKind, "devices"), shelf(scriptKind, "replays"), shelf(tournament.Kind, "bots"), scenarios,
		shelf(cli.CompanionKind, "companions"), shelf(cli.RefereeKind, "referees"))
	c.Companions, c.KeepScore, c.DefaultBot = companion.ForCatalogue, keepScore, "best"
	c.Devices = append(c.Devices, cli.DeviceType{Extension: ".lua", New: luadevice.New})
	c.Recognizers = append(c.Recognizers, course.Recognize)
	// A list of clicks goes first, since other formats claim .txt too.
	c.Formats = append([]cli.Format{clickLists}, c.Formats...)
	c.Formats = append(c.Formats, cli.Format{Name: "lua", Export: func(timeline *replay.Timeline, w io.Writer) error {
		return writeLua(c, timeline, timeline.Recording().Config, w)
	}})
	c.Extract = extractAll
	c.Templates = append(c.Templates,
		template(tournament.Kind, "minebus bot {file} --show"),
		template(marking.Kind, "minebus test {file}"),
		template(scriptKind, "minebus script {file} --show"),
		template(cli.CompanionKind, "minebus --with {file}"),
		template(cli.RefereeKind, "minebus bot {file} --referee {file}"),
		template(cli.DeviceKind, "minebus --device {file}"),
	)
	c.Commands = append(c.Commands, scriptCommand, marking.Command, tournament.Command, tournament.ServeCommand)
}

func shelf(kind, folder string) cli.Shelf {
	files, _ := fs.Sub(builtIns, folder) // fails only for a malformed name
	return cli.Shelf{Kind: kind, Extension: ".lua", Files: files}
}
