std = "lua51"
max_line_length = 120
read_globals = {
  "machine", "console", "device", "bit", "test", "expect", "fail",
  "on", "bind", "notify", "timeline", "companion", "companions", "refuse", "options",
}
globals = { "store" }

-- The annotations declare the API, so they set its globals and use no arguments.
files["scripts/internal/api"] = {
  allow_defined_top = true, unused = false, unused_args = false, ignore = { "121", "122", "131", "241" },
}
local game = {
  globals = { "update", "draw", "result", "observe", "actions" },
  read_globals = { "screen", "pad", "image", "asset" },
}
files["scripts/games"] = game
files["scripts/templates/game/main.lua"] = game
files["scripts/templates/game/bot.lua"] = { globals = { "play" } }
files["scripts/bots"] = { globals = { "play" } }
files["scripts/templates/referee.lua"] = { globals = { "play" } }
files["mips/templates/game/referee.lua"] = { globals = { "play" } }
files["scripts/templates/bot.lua"] = { globals = { "play" } }
