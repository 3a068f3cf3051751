package host

import (
	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// checkIfAsked turns the checks on for a script that will want their findings.
// They slow the program down, so no other script pays for them.
func (h *Host) checkIfAsked() {
	if h.options.Script.Mentions(":violations") {
		h.machine.Check(true)
	}
}

func (h *Host) violations(l *lua.LState) int {
	h.machine.Check(true)
	list, program := l.NewTable(), h.machine.Program()
	for _, violation := range h.machine.Violations() {
		item := l.NewTable()
		item.RawSetString("kind", lua.LString(violation.Kind))
		item.RawSetString("register", lua.LString(violation.Register))
		item.RawSetString("file", lua.LString(program.Sources[violation.Source].Name))
		item.RawSetString("line", lua.LNumber(violation.Line))
		item.RawSetString("routine", lua.LString(violation.Routine))
		item.RawSetString("message", lua.LString(violation.Report(program)))
		item.RawSetString("times", lua.LNumber(violation.Times))
		list.Append(item)
	}
	return lua51.Push(l, list)
}
