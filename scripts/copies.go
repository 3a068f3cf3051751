package scripts

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"

	"minebus/core/load"
	"minebus/core/source"
	"minebus/scripts/internal/api"
)

// This file has the Lua that people get copies of.

func template(kind, next string) load.Template {
	source, _ := builtIns.ReadFile("templates/" + kind + ".lua") // a test reads each
	return load.Template{Kind: kind, Extension: ".lua", Text: string(source), Next: next, Support: api.EditorFiles, Unedited: api.Unedited}
}

//go:embed templates/game
var gameFiles embed.FS

func gameTemplate() load.Template {
	folder, _ := fs.Sub(gameFiles, "templates/game") // fails only for a malformed name
	return load.Template{Kind: "game", Folder: folder, Next: "minebus play {file} --watch"}
}

const moduleLoader = `-- The modules of the scenario are gathered in this file, ahead of the scenario itself.
local modules, loaded = {}, {}
local function require(name)
  loaded[name] = loaded[name] or modules[name]() or true
  return loaded[name]
end
`

// withModules returns a built-in scenario and the modules that it needs as one file.
func withModules(file source.File) (string, error) {
	scenario, err := builtIns.ReadFile("scenarios/" + file.Path)
	if err != nil {
		return "", err
	}
	whole := moduleLoader
	for needs := []string{string(scenario)}; len(needs) > 0; needs = needs[1:] {
		for _, call := range strings.Split(needs[0], `require("`)[1:] {
			name, _, _ := strings.Cut(call, `"`)
			heading := fmt.Sprintf("\nmodules[%q] = function()\n", name)
			if strings.Contains(whole, heading) {
				continue
			}
			module, err := builtIns.ReadFile("scenarios/" + strings.ReplaceAll(name, ".", "/") + ".lua")
			if err != nil {
				return "", err
			}
			whole, needs = whole+heading+string(module)+"end\n", append(needs, string(module))
		}
	}
	return whole + "\n" + string(scenario), nil
}
