package companion

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/text"
	"minebus/scripts/internal/host"
	"minebus/scripts/internal/lua51"
)

var (
	// typedPath has a device's name or a global, the fields after it, and the word that is begun.
	typedPath   = text.Pattern(`(?:(?:\bdevice\s*\(\s*["'](\w+)["']\s*\)|(\w+))((?:\.\w+)*)([.:]))?(\w*)$`)
	typedDevice = text.Pattern(`\bdevice\s*\(\s*["'](\w*)$`)
)

// completeName returns the names that can replace line[start:]. It runs none of
// the person's code: it reads tables raw, and follows only an __index that is a table.
func completeName(h *host.Host, l *lua.LState, line string) (start int, names []string) {
	if match := typedDevice().FindStringSubmatch(line); match != nil {
		for _, device := range h.Machine().Devices() {
			names = append(names, device.Name())
		}
		return len(line) - len(match[1]), namesWithPrefix(names, match[1])
	}
	match := typedPath().FindStringSubmatch(line)
	device, global, fields, separator, word := match[1], match[2], match[3], match[4], match[5]
	start = len(line) - len(word)
	before := strings.TrimSuffix(line[:start], "..")
	if separator == "" && strings.LastIndexAny(before, ".:") == max(len(before)-1, 0) {
		return start, nil // it follows a call or an index, which would have to be run
	}
	var owner lua.LValue = l.G.Global
	switch {
	case device != "":
		owner = h.DeviceNamed(device)
	case global != "":
		owner = rawField(l, owner, global)
	}
	for _, name := range strings.Split(fields, ".")[1:] {
		owner = rawField(l, owner, name)
	}
	return start, namesWithPrefix(memberNames(l, owner, separator), word)
}

func namesWithPrefix(names []string, prefix string) []string {
	names = slices.DeleteFunc(names, func(name string) bool { return !strings.HasPrefix(name, prefix) })
	slices.Sort(names)
	return slices.Compact(names)
}

// lookupTables returns the tables in which Lua would look for a field of a value.
func lookupTables(l *lua.LState, value lua.LValue) (tables []*lua.LTable) {
	const longestChain = 20
	for i := 0; i < longestChain && value != lua.LNil; i++ {
		if table, ok := value.(*lua.LTable); ok {
			tables = append(tables, table)
		}
		value = l.GetMetaField(value, "__index")
	}
	return tables
}

func rawField(l *lua.LState, owner lua.LValue, name string) lua.LValue {
	for _, table := range lookupTables(l, owner) {
		if value := table.RawGetString(name); value != lua.LNil {
			return value
		}
	}
	return lua.LNil
}

// memberNames lists what can follow a value and a separator.
func memberNames(l *lua.LState, owner lua.LValue, separator string) (names []string) {
	if class := host.ClassOf(owner); class != nil {
		return slices.DeleteFunc(class.Names(), func(name string) bool { return class.HasMethod(name) != (separator == ":") })
	}
	for _, table := range lookupTables(l, owner) {
		table.ForEach(func(key, value lua.LValue) {
			name, ok := key.(lua.LString)
			if ok && lua51.IsName(string(name)) && !strings.HasPrefix(string(name), "__") && (separator != ":" || value.Type() == lua.LTFunction) {
				names = append(names, string(name))
			}
		})
	}
	return names
}
