package luacpu

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path"
	"path/filepath"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// require finds a module among the game's assets: a.b is a/b.lua, or else a/b/init.lua.
func (d *Device) require(name string) (*lua51.Chunk, error) {
	stem := strings.ReplaceAll(strings.TrimPrefix(strings.TrimSuffix(name, ".lua"), "./"), ".", "/")
	for _, file := range []string{stem + ".lua", stem + "/init.lua"} {
		if chunk := d.modules[file]; chunk != nil {
			return chunk, nil
		}
		content, err := d.machine.ReadAsset(file)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		if err != nil {
			return nil, err
		}
		decoded, _ := text.Decode(content)
		d.modules[file], err = lua51.Compile(path.Join(path.Dir(filepath.ToSlash(d.main.Name())), file), decoded)
		return d.modules[file], err
	}
	return nil, fmt.Errorf("module %q not found: the game has no file %s.lua", name, stem)
}

// clock gives os.time and os.clock the virtual time.
func (d *Device) clock() (start time.Time, elapsed time.Duration) {
	return time.UnixMilli(d.machine.Config().Start), d.machine.Duration(d.machine.Clock())
}

// machineObject returns the global machine.
func (d *Device) machineObject(state *lua51.State) lua.LValue {
	object := state.L.NewTable()
	object.RawSetString("play_note", state.L.NewFunction(d.playNote))
	return object
}

// playNote is machine:play_note(pitch, seconds[, instrument[, volume]]).
func (d *Device) playNote(l *lua.LState) int {
	if l.Get(1).Type() != lua.LTTable {
		l.RaiseError("call it with a colon: machine:play_note(pitch, seconds)")
	}
	// A game may compute its pitch, instrument and volume, so they are rounded down as places are.
	for _, n := range []int{2, 4, 5} {
		if number, ok := l.Get(n).(lua.LNumber); ok {
			l.Replace(n, lua.LNumber(math.Floor(float64(number))))
		}
	}
	d.machine.Play(host.Note(l))
	return 0
}
