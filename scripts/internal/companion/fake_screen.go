package companion

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/guard"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

// A fakeScreen stands in for the screen, so that a script can test companions.
type fakeScreen struct {
	stderr  io.Writer
	notices []string
}

func (s *fakeScreen) warn(message string) { fmt.Fprintln(s.stderr, text.Safe("minebus: "+message)) }

// actAsScreen does what a front end would between two moves.
func (g *Group) actAsScreen() {
	const kept, mostSlices = 1000, 2500 // reviews that begin one another have no end
	for worker := range session.Companions[session.Worker](g.session) {
		for slices, more := 0, true; more && slices < mostSlices; slices++ {
			more = worker.Work()
			guard.Beat()
		}
	}
	if g.session.Resting() {
		g.panels()
	}
	screen := g.headless
	screen.notices = append(append(screen.notices, g.session.TakeNotices()...), g.session.TakeNews()...)
	screen.notices = screen.notices[max(len(screen.notices)-kept, 0):]
}

func (g *Group) panels() (drawn string) {
	for _, companion := range g.running() {
		canvas := &core.Canvas{Width: 80, Height: 24, Look: core.Look{Mono: true, ASCII: true}}
		companion.DrawPanel(canvas)
		drawn += canvas.String()
	}
	return drawn
}

// companionsClass is the global companions of a script.
func (g *Group) companionsClass(h *host.Host) *host.Class {
	return host.NewClass(h.Lua.L, "companions", h.Methods(map[string]lua.LGFunction{
		"press":   func(l *lua.LState) int { h.Check(l, g.press(h, l.CheckString(2))); return 0 },
		"panel":   func(l *lua.LState) int { return lua51.Push(l, lua.LString(g.panels())) },
		"marks":   g.listMarks,
		"notices": g.takeNotices,
	}))
}

func (g *Group) press(h *host.Host, written string) error {
	key, err := settings.KeyName(written)
	if err != nil {
		return err
	}
	for binder := range session.Companions[session.Binder](g.session) {
		if do := bound(binder, key); do != nil && g.session.Directed() {
			do()
			return h.Settle()
		}
	}
	return fmt.Errorf("no companion has bound the key %q; name the companion with --with", key)
}

func (g *Group) listMarks(l *lua.LState) int {
	list := l.NewTable()
	for _, device := range g.session.Machine().Devices() {
		var marks []core.Mark
		for overlay := range session.Companions[session.Overlay](g.session) {
			marks = slices.AppendSeq(marks, overlay.Marks(device.Name()))
		}
		slices.SortStableFunc(marks, func(a, b core.Mark) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
		for _, mark := range marks {
			table := l.NewTable()
			table.RawSetString("device", lua.LString(device.Name()))
			table.RawSetString("row", lua.LNumber(mark.Row))
			table.RawSetString("col", lua.LNumber(mark.Col))
			table.RawSetString("text", lua.LString(mark.Text))
			if rgb, coloured := mark.Color.RGB(); coloured {
				table.RawSetString("colour", lua.LNumber(rgb))
			}
			list.Append(table)
		}
	}
	return lua51.Push(l, list)
}

func (g *Group) takeNotices(l *lua.LState) int {
	list := l.NewTable()
	if g.headless != nil {
		for _, notice := range append(g.headless.notices, g.session.TakeNews()...) {
			list.Append(lua.LString(notice))
		}
		g.headless.notices = nil
	}
	return lua51.Push(l, list)
}
