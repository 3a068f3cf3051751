package host

import (
	"fmt"
	"maps"
	"math"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/scripts/internal/lua51"
)

// A Canvas is what a device or a companion draws on.
type Canvas struct {
	Class  *Class
	Value  lua.LValue
	Target *core.Canvas
	state  *lua51.State
}

// NewCanvas makes a canvas that has methods for drawing, besides those given.
func NewCanvas(state *lua51.State, more map[string]lua.LGFunction) *Canvas {
	c := &Canvas{Target: &core.Canvas{}, state: state}
	methods := map[string]lua.LGFunction{
		"text": func(l *lua.LState) int {
			end, y := 0, coordinate(l, 3)
			for line := range strings.SplitSeq(lua51.ToString(l, l.CheckAny(4)), "\n") {
				end, y = c.Target.Text(coordinate(l, 2), y, line, c.style(l, 5)), y+1
			}
			return lua51.Push(l, lua.LNumber(end))
		},
		"fill": func(l *lua.LState) int {
			c.Target.Fill(Rectangle(l), []rune(l.OptString(7, "") + " ")[0], c.style(l, 6))
			return 0
		},
		"redraw_after": func(l *lua.LState) int { c.Target.RedrawAfter = Seconds(l, 2); return 0 },
	}
	maps.Copy(methods, more)
	class := NewClass(state.L, "canvas", methods)
	class.Field("width", func() lua.LValue { return lua.LNumber(c.Target.Width) })
	class.Field("height", func() lua.LValue { return lua.LNumber(c.Target.Height) })
	class.Field("mono", func() lua.LValue { return lua.LBool(c.Target.Look.Mono) })
	class.Field("ascii", func() lua.LValue { return lua.LBool(c.Target.Look.ASCII) })
	c.Class, c.Value = class, class.New(state.L, nil)
	return c
}

// coordinate drops a fraction, since centring makes halves all the time.
func coordinate(l *lua.LState, n int) int {
	const far = 1 << 20
	if value := float64(l.CheckNumber(n)); value > -far {
		return int(min(value, far))
	}
	return -far
}

// Rectangle returns a method's first arguments: x, y, width and height.
func Rectangle(l *lua.LState) core.Rect {
	return core.Rect{X: coordinate(l, 2), Y: coordinate(l, 3), Width: coordinate(l, 4), Height: coordinate(l, 5)}
}

// style takes a table, or just the colour of the text.
func (c *Canvas) style(l *lua.LState, n int) core.Style {
	table, ok := l.Get(n).(*lua.LTable)
	if !ok {
		return core.Style{Fore: Color(l, l.Get(n))}
	}
	if err := AllowKeys(table, "fg", "bg", "bold", "dim", "reverse", "underline"); err != nil {
		c.state.Raise(l, err)
	}
	return Style(l, table)
}

// Style reads a table's fields fg, bg, bold, dim, reverse and underline.
func Style(l *lua.LState, table *lua.LTable) core.Style {
	is := func(key string) bool { return lua.LVAsBool(table.RawGetString(key)) }
	return core.Style{
		Fore: Color(l, table.RawGetString("fg")), Back: Color(l, table.RawGetString("bg")),
		Bold: is("bold"), Dim: is("dim"), Reverse: is("reverse"), Underline: is("underline"),
	}
}

// Seconds returns an argument that must be a time.
func Seconds(l *lua.LState, n int) time.Duration {
	const longest = 1e8
	value := float64(l.CheckNumber(n))
	if !(value >= 0 && value <= longest) {
		l.RaiseError("%v is not a time in seconds", value)
	}
	return time.Duration(math.Round(value * float64(time.Second)))
}

// MarkAt returns a mark with a method's third and fourth arguments: a text, or
// a number to round, and a colour.
func MarkAt(l *lua.LState, row, col int) core.Mark {
	mark := core.Mark{Row: row, Col: col, Color: Color(l, l.Get(5))}
	switch value := l.Get(4).(type) {
	case *lua.LNilType:
	case lua.LNumber:
		mark.Text = fmt.Sprint(math.Round(float64(value)))
	default:
		mark.Text = lua51.ToString(l, value)
	}
	return mark
}
