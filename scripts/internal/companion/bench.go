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

// A bench stands in for the screen, so that a script can test companions.
type bench struct {
	stderr  io.Writer
	notices []string
}

func (b *bench) warn(message string) { fmt.Fprintln(b.stderr, text.Safe("minebus: "+message)) }

// actAsScreen does what a front end would between two moves.
func (c *Company) actAsScreen() {
	const kept, mostSlices = 1000, 2500 // reviews that begin one another have no end
	for worker := range session.Companions[session.Worker](c.session) {
		for slices, more := 0, true; more && slices < mostSlices; slices++ {
			more = worker.Work()
			guard.Beat()
		}
	}
	if c.session.Resting() {
		c.panels()
	}
	b := c.headless
	b.notices = append(append(b.notices, c.session.TakeNotices()...), c.session.TakeNews()...)
	b.notices = b.notices[max(len(b.notices)-kept, 0):]
}

func (c *Company) panels() (drawn string) {
	for _, companion := range c.running() {
		canvas := &core.Canvas{Width: 80, Height: 24, Look: core.Look{Mono: true, ASCII: true}}
		companion.DrawPanel(canvas)
		drawn += canvas.String()
	}
	return drawn
}

// benchClass is the global companions of a script.
func (c *Company) benchClass(h *host.Host) *host.Class {
	return host.NewClass(h.Lua.L, "companions", h.Methods(map[string]lua.LGFunction{
		"press":   func(l *lua.LState) int { h.Check(l, c.press(h, l.CheckString(2))); return 0 },
		"panel":   func(l *lua.LState) int { return lua51.Push(l, lua.LString(c.panels())) },
		"marks":   c.listMarks,
		"notices": c.takeNotices,
	}))
}

func (c *Company) press(h *host.Host, written string) error {
	key, err := settings.KeyName(written)
	if err != nil {
		return err
	}
	for binder := range session.Companions[session.Binder](c.session) {
		if do := bound(binder, key); do != nil && c.session.Directed() {
			do()
			return h.Settle()
		}
	}
	return fmt.Errorf("no companion has bound the key %q; name the companion with --with", key)
}

func (c *Company) listMarks(l *lua.LState) int {
	list := l.NewTable()
	for _, device := range c.session.Machine().Devices() {
		var marks []core.Mark
		for overlay := range session.Companions[session.Overlay](c.session) {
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

func (c *Company) takeNotices(l *lua.LState) int {
	list := l.NewTable()
	if c.headless != nil {
		for _, notice := range append(c.headless.notices, c.session.TakeNews()...) {
			list.Append(lua.LString(notice))
		}
		c.headless.notices = nil
	}
	return lua51.Push(l, list)
}
