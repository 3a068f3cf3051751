// Package scripts brings Lua to a console: the commands script, test and bot,
// games and devices in Lua, companions, and the built-in Lua files.
package scripts

import (
	"embed"
	"io"
	"io/fs"

	"minebus/core/load"
	"minebus/core/replay"
	"minebus/scripts/internal/companion"
	"minebus/scripts/internal/course"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/luacpu"
	"minebus/scripts/internal/luadevice"
	"minebus/scripts/internal/marking"
	"minebus/scripts/internal/tournament"
)

const scriptKind = "script"

//go:embed */*.lua */lib games/*/*.lua games/*/*.png
var builtIns embed.FS

func init() { host.RegisterBuiltIns(builtIns, "replays", "bots", "companions") }

// Plugin adds all of that.
func Plugin(c *load.Catalogue) {
	scenarios := shelf(marking.Kind, "scenarios")
	scenarios.Standalone = withModules
	c.Shelves = append(c.Shelves, shelf(load.DeviceKind, "devices"), shelf(scriptKind, "replays"), shelf(load.BotKind, "bots"), scenarios,
		shelf(load.CompanionKind, "companions"), shelf(load.RefereeKind, "referees"))
	games := shelf(load.ProgramKind, "games")
	games.Main = luacpu.Processor.Language.Main
	c.Processors, c.Shelves = append(c.Processors, luacpu.Processor), append(c.Shelves, games)
	c.Companions, c.OpenReferee, c.DefaultBot = companion.ForCatalogue, openReferee, "best"
	c.WatchBot = tournament.Watch
	c.Devices = append(c.Devices, load.DeviceType{Extension: ".lua", New: luadevice.New})
	c.Recognizers = append(c.Recognizers, course.Recognize)
	// A list of clicks goes first, since other formats claim .txt too.
	c.Formats = append([]load.Format{clickLists}, c.Formats...)
	c.Formats = append(c.Formats, load.Format{Name: "lua", Start: `-- A click replay\.`, Export: func(timeline *replay.Timeline, w io.Writer) error {
		return writeLua(c, timeline, timeline.Recording().Config, w)
	}})
	c.Extract = extractAll
	c.Templates = append(c.Templates,
		gameTemplate(),
		template(load.BotKind, "minebus bot {file} --show"),
		template(marking.Kind, "minebus test {file}"),
		template(scriptKind, "minebus script {file} --show"),
		template(load.CompanionKind, "minebus --with {file}"),
		template(load.RefereeKind, "minebus bot {file} --referee {file}"),
		template(load.DeviceKind, "minebus --device {file}"),
	)
	c.Commands = append(c.Commands, scriptCommand, marking.Command, tournament.Command, tournament.ServeCommand)
}

func shelf(kind, folder string) load.Shelf {
	files, _ := fs.Sub(builtIns, folder) // fails only for a malformed name
	return load.Shelf{Kind: kind, Extension: ".lua", Files: files}
}
