// Package luacpu is the processor that runs games written in Lua.
//
// A frame is one instruction and a sleep. It calls the game's update, draw and
// result, and the first frame runs the file's top level before those. So the
// machine only ever stops between frames, where a snapshot can hold the whole heap.
package luacpu

import (
	"encoding/binary"
	"errors"
	"math"
	"time"

	"minebus/core"
	"minebus/core/games"
	"minebus/scripts/internal/lua51"
)

// Name is the name of the device.
const Name = core.LuaProcessor

// FramesPerSecond is the pace of a game on the virtual clock.
const FramesPerSecond = 60

// A frame's work is counted in MIPS instructions of about the same time.
const workPerFrame, workPerStep = 4000, 4

// A Device is the processor.
type Device struct {
	machine    *core.Machine
	main       *lua51.Chunk
	modules    map[string]*lua51.Chunk // by file name; like assets, they never change
	savedBytes int                     // by the latest snapshot
	progress
}

// progress is what a snapshot holds besides the heap.
type progress struct {
	game     *game // nil before the first frame
	standing games.Standing
	// unscored is set if the game has no function result.
	unscored bool
	// played counts the frames from the first move to the end of the game.
	played uint64
}

func newDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	if err := spec.Options.Allow(); err != nil {
		return nil, err
	}
	sources := m.Program().Sources
	if len(sources) != 1 || len(m.Program().Segments) > 0 {
		return nil, errors.New("it runs only a program in Lua, such as game.lua")
	}
	m.Bus().Serve(new(core.PageTables)) // which stay empty, since a game has no addresses
	main, err := compile(sources[0])
	return &Device{machine: m, main: main, modules: map[string]*lua51.Chunk{}}, err
}

// Name implements core.Device.
func (*Device) Name() string { return Name }

// Execute runs one frame. A frame that fails counts too, so that one step back is before it.
func (d *Device) Execute(uint64) {
	m := d.machine
	exited, err := d.frame()
	if exited || err != nil {
		m.Halt(core.Halt{Err: err})
	}
	m.AddWork(workPerFrame + workPerStep*uint64(d.game.lua.StepsUsed()))
	m.SleepUntil((m.Count() + 1) * m.Config().Rate / FramesPerSecond)
	m.Retire(1)
}

func (d *Device) frame() (exited bool, err error) {
	first := d.game == nil
	if first {
		if exited, err = d.boot(); exited || err != nil {
			return exited, err
		}
	}
	g := d.game
	g.beginFrame()
	g.pad.BeginFrame()
	for _, name := range []string{"update", "draw"} {
		if _, _, err := g.call(name); err != nil {
			return false, err
		}
	}
	standing, scored, err := g.result()
	if d.unscored = !scored; err != nil || !scored || d.standing.Over {
		return false, err
	}
	// A game that waits for its first key or click has not begun, and is not kept if the player leaves.
	if d.played > 0 || g.pad.AnyDown() || standing.Over || !first && standing.Score != d.standing.Score {
		d.played++
	}
	d.standing = standing
	return false, nil
}

// Summary implements core.Summarizer. One power-on is one game, and its first final result stands.
func (d *Device) Summary(bool) (core.Summary, bool) {
	return d.standing.Summary(time.Duration(d.played) * time.Second / FramesPerSecond), !d.unscored
}

type snapshot struct {
	progress
	heap *lua51.Snapshot // nil before the first frame
}

// Snapshot implements core.Device.
func (d *Device) Snapshot() any {
	s := snapshot{progress: d.progress}
	if d.savedBytes = 0; d.game != nil {
		s.heap = d.game.lua.Snapshot()
		d.savedBytes = s.heap.Size()
	}
	return s
}

// SnapshotSize implements core.Sizer.
func (d *Device) SnapshotSize() int { return d.savedBytes }

// Restore implements core.Device. Each boot has a Lua state of its own, which its snapshots keep alive.
func (d *Device) Restore(saved any) {
	s := saved.(snapshot)
	if d.game != nil {
		d.game.lua.NewFrame() // ends its coroutines
	}
	if d.progress = s.progress; d.game != nil {
		d.game.lua.Restore(s.heap)
	}
}

// AppendState covers what the game reports. The heap is left out, so that the
// digest does not depend on how the interpreter keeps it.
func (d *Device) AppendState(b []byte) []byte {
	b = binary.LittleEndian.AppendUint64(b, math.Float64bits(d.standing.Score))
	for _, flag := range []bool{d.standing.Over, d.standing.Won, d.machine.Halted() != nil} {
		if flag {
			b = append(b, 1)
		} else {
			b = append(b, 0)
		}
	}
	return b
}

// Close implements io.Closer.
func (d *Device) Close() error {
	if d.game != nil {
		d.game.lua.Close()
	}
	return nil
}

// PC implements core.Processor. A game has no addresses.
func (*Device) PC() uint32 { return 0 }

// Registers implements core.Processor.
func (*Device) Registers() []core.RegisterGroup { return nil }

// Register implements core.Processor.
func (*Device) Register(string) (uint32, bool) { return 0, false }

// SetRegister implements core.Processor.
func (*Device) SetRegister(string, uint32) error { return errors.New("a game in Lua has no registers") }
