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

	"minebus/core"
	"minebus/core/text"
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
	const longest, defaultVolume = 3600, 100
	if l.Get(1).Type() != lua.LTTable {
		l.RaiseError("call it with a colon: machine:play_note(pitch, seconds)")
	}
	midi := func(value lua.LNumber, what string) int {
		if !(value >= 0 && value <= core.MaxMIDI) {
			l.RaiseError("a note's %s is from 0 to %d, not %v", what, core.MaxMIDI, value)
		}
		return int(value)
	}
	pitch, seconds := midi(l.CheckNumber(2), "pitch"), float64(l.CheckNumber(3))
	if !(seconds >= 0 && seconds <= longest) {
		l.RaiseError("a note lasts from 0 to %d seconds, not %v", longest, seconds)
	}
	d.machine.Play(core.Note{
		Pitch: pitch, Length: time.Duration(math.Round(seconds * float64(time.Second))),
		Instrument: midi(l.OptNumber(4, 0), "instrument"), Volume: midi(l.OptNumber(5, defaultVolume), "volume"),
	})
	return 0
}
