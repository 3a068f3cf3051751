package luacpu

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/devices/pad"
	"minebus/devices/screen"
	"minebus/scripts/internal/lua51"
)

const mainFile = "main.lua"

// Processor makes a Lua file a program.
var Processor = load.Processor{
	Device:   load.DeviceType{Name: Name, About: "the processor of games in Lua", New: newDevice},
	Language: source.Language{Extensions: []string{".lua"}, Main: mainFile},
	Build:    build,
	Devices:  devices,
}

// build makes a program of the main file alone. Its modules are assets.
func build(sources load.Sources) (*core.Program, string, error) {
	path := sources.Paths[0]
	if len(sources.Paths) > 1 {
		return nil, "", fmt.Errorf("%s cannot be joined with %s: a game in Lua loads its other files with require, and its arguments go after --", path, sources.Paths[1])
	}
	if flag := assemblerFlag(sources.BuildOptions); flag != "" {
		return nil, "", fmt.Errorf("%s is for programs in assembly, and %s is a game in Lua", flag, path)
	}
	file, err := sources.Open(path)
	if err != nil {
		return nil, "", err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, source.MaxSourceBytes)) // the compiler's limit is lower
	if err != nil {
		return nil, "", fmt.Errorf("cannot read %s: %w", path, err)
	}
	main := core.Source{Name: path}
	main.Text, _ = text.Decode(content)
	if _, err := compile(main); err != nil {
		return nil, "", err
	}
	return &core.Program{Name: programName(path), Sources: []core.Source{main}}, "", nil
}

func compile(main core.Source) (*lua51.Chunk, error) {
	return lua51.Compile(filepath.ToSlash(main.Name), main.Text)
}

// programName names a main.lua after its folder.
func programName(path string) string {
	if folder := filepath.Base(filepath.Dir(path)); filepath.Base(path) == mainFile && strings.Trim(folder, `./\`) != "" {
		return folder
	}
	return filepath.Base(path)
}

// assemblerFlag returns the first flag that has set an option, or "".
func assemblerFlag(o load.BuildOptions) string {
	switch {
	case o.Start != "" && o.Start != "auto":
		return "--start"
	case o.DelaySlots:
		return "--delay-slots"
	case o.Dialect != "":
		return "--dialect"
	case o.Memory != "":
		return "--memory"
	case o.SelfModifying:
		return "--self-modifying"
	case o.NoPseudo:
		return "--no-pseudo"
	}
	return ""
}

// devices returns the screen and the pad, as the directives "screen" and "control" describe them.
func devices(program *core.Program) ([]core.DeviceSpec, error) {
	display, controls := core.Options{}, core.Options{}
	for comment := range source.Comments(program.Sources...) {
		var err error
		switch comment.Word {
		case "screen":
			display["size"] = comment.Rest
			_, err = screen.New(nil, core.DeviceSpec{Options: display})
		case "control":
			err = pad.AddControl(controls, comment.Rest)
		}
		if err != nil {
			return nil, fmt.Errorf("%s:%d: error: %w", comment.Source, comment.Line, err)
		}
	}
	return []core.DeviceSpec{{Name: screen.Name, Options: display}, {Name: pad.Name, Options: controls}}, nil
}
