package scripts_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"minebus/scripts/internal/api"
	"minebus/scripts/internal/api/apitest"
)

// lister prints the names in a table, or those that an object offers when asked for one that it lacks.
const lister = `
local function list(class, value)
  if type(value) == "table" then
    for name in pairs(value) do print("<" .. class .. " " .. name .. ">") end
  else
    local _, problem = pcall(function() return value.qqqqqqqqqqqq end)
    for name in (problem .. ","):match('qq"(.*)'):gmatch("([%w_]+),") do print("<" .. class .. " " .. name .. ">") end
  end
end
local _ = store -- a bot's is made when it is first read
list("global", _G)
`

// Devices and boards are compared with their annotations in their own packages.
func TestAnnotationsMatchWhatLuaSees(t *testing.T) {
	folder := t.TempDir()
	// A game's objects cannot list their members, so each is asked for these.
	gameMembers := slices.Concat(apitest.Members("Screen"), apitest.Members("Pad"), apitest.Members("Image"))
	for name, source := range map[string]string{
		"script": `list("Companions", companions) list("Expectation", expect(1))
			list("Hook", machine:on_write(0x10010000, print))
			list("debuglib", debug) list("iolib", io) list("oslib", os) list("packagelib", package)
			local board = device("minesweeper")
			board:right(0, 0) companions:panel() companions:press("z") list("ShownMark", companions:marks()[1])`,
		"companion": `list("Companion", companion) list("Timeline", timeline)
			on("input", function(event) list("InputEvent", event) end)
			local drawn
			on("draw", function(panel) drawn = panel end)
			bind("z", nil, function() list("Panel", drawn) end)
			on("start", function() device("minesweeper"):mark(1, 1, "x", "red") end)`,
		"scenario": `test("nothing", function() end)`,
		"bot": `function play(board)
			local solver = require("solver")
			list("solver", solver) list("View", solver.analyse(board))
			while board:state() == "playing" do board:left(board:closed()()) end end`,
		"player": `function play(game) list("Game", game) end`,
		"game": `function update() end
			for class, object in pairs({ Screen = screen, Pad = pad, Image = image({ "." }, {}) }) do
				for name in ("` + strings.Join(gameMembers, " ") + `"):gmatch("%S+") do
					if pcall(function() assert(object[name]) end) then list(class, { [name] = true }) end
				end
			end`,
		"driver":  `list("PadDevice", device("pad")) list("LuaGame", device("lua")) print(console:output())`,
		"referee": `return { result = function() return {} end }`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name+".lua"), []byte(lister+source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	seen := map[string][]string{}
	for _, line := range []string{
		"script script.lua --with companion.lua --seed 1",
		"test scenario.lua minesweeper",
		"script driver.lua game.lua",
		"bot bot.lua --games 1 --seed 1",
		"bot player.lua --referee referee.lua --games 1 --seed 1",
	} {
		command := exec.Command("minebus", strings.Fields(line)...)
		command.Dir = folder
		command.Env = append(os.Environ(), "XDG_STATE_HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_DATA_HOME="+folder)
		out, err := command.CombinedOutput()
		if err != nil {
			t.Fatalf("%s: %v\n%s", line, err, out)
		}
		for _, match := range regexp.MustCompile(`<(\w+) (\w+)>`).FindAllStringSubmatch(string(out), -1) {
			seen[match[1]] = append(seen[match[1]], match[2])
		}
	}
	annotated := map[string][]string{
		// The language server has its own annotations of these five.
		"global": append(declared(`(\w+)(?:\(| = )`), "bit", "coroutine", "math", "string", "table"),
		"solver": declared(`solver\.(\w+)`),
	}
	for class := range strings.FieldsSeq("Companion Companions Expectation Game Hook Image InputEvent LuaGame Pad PadDevice Panel Screen ShownMark Timeline View debuglib iolib oslib packagelib") {
		annotated[class] = apitest.Members(class)
	}
	for class, names := range annotated {
		if diff := cmp.Diff(distinct(seen[class]), distinct(names)); diff != "" {
			t.Errorf("%s (-real +annotated):\n%s", class, diff)
		}
	}
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

// declared returns the names that a pattern captures in the annotations' declarations.
func declared(pattern string) (names []string) {
	declaration := regexp.MustCompile(`(?m)^(?:function )?` + pattern)
	files, _ := fs.Glob(api.Files, "*.lua")
	for _, file := range files {
		source, _ := api.Files.ReadFile(file)
		for _, match := range declaration.FindAllStringSubmatch(string(source), -1) {
			names = append(names, match[1])
		}
	}
	return names
}
