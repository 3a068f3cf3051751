package scripts

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/cli"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/scripts/internal/clicks"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// clickLists only points the way: a list has no board or seed, so it is no recording.
var clickLists = load.Format{Name: "clicks", Extensions: clicks.Extensions, Import: func(_ *load.Catalogue, content []byte) (*replay.Recording, error) {
	list, _ := text.Decode(content)
	if _, moves, _ := clicks.ToLua(list); moves == 0 {
		return nil, replay.ErrNotARecording
	}
	return nil, errors.New("this is a list of clicks; play it with: minebus script FILE --show --seed N")
}}

// loadScript reads Lua, or else a list of clicks.
func loadScript(file source.File) (*host.Script, error) {
	content, err := file.ReadText(lua51.MaxScript)
	if err != nil {
		return nil, err
	}
	script, notLua := host.Compile(file, content)
	if len(content) > lua51.MaxSource { // too long for a list
		return script, notLua
	}
	extension := strings.ToLower(filepath.Ext(file.Path))
	namedAsList := slices.Contains(clicks.Extensions, extension)
	if notLua == nil && (!namedAsList || strings.TrimSpace(content) != "") {
		return script, nil
	}
	list, _ := text.Decode([]byte(content))
	lua, moves, err := clicks.ToLua(text.Legible(list))
	switch {
	case err == nil:
		return host.Compile(file, lua)
	case moves > 0 && extension != ".lua" || namedAsList && !strings.Contains(content, "("): // Lua would call something
		return nil, &cli.ExitError{Status: cli.StatusUsage, Err: fmt.Errorf("%s: %w", file.Path, err)}
	}
	return nil, notLua
}
