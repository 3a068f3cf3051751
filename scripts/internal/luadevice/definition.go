package luadevice

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/core"
	"minebus/core/source"
	"minebus/scripts/internal/host"
)

// A definition is the table that a device's file returns.
type definition struct {
	table, state *lua.LTable
	name         string
	claim        core.Claim
	options      map[string]lua.LValue

	init, read, write, ready, draw *lua.LFunction
	events, timers                 map[string]*lua.LFunction
	polls                          map[string]core.Poll
}

var fields = []string{"name", "base", "size", "options", "state", "init", "read", "write", "events", "ready", "timers", "polls", "draw"}

// A reader takes the fields of a table, and keeps the first thing wrong with them.
type reader struct {
	table *lua.LTable
	err   error
}

func field[T lua.LValue](r *reader, key, want string) (typed T) {
	value := r.table.RawGetString(key)
	typed, ok := value.(T)
	if !ok && value != lua.LNil {
		r.err = cmp.Or(r.err, fmt.Errorf("%s must be %s, not a %s", key, want, value.Type()))
	}
	return typed
}

func (r *reader) function(key string) *lua.LFunction {
	return field[*lua.LFunction](r, key, "a function")
}

// named returns the values of a table of names.
func (r *reader) named(key string) map[string]lua.LValue {
	values := map[string]lua.LValue{}
	if table := field[*lua.LTable](r, key, "a table"); table != nil {
		table.ForEach(func(name, value lua.LValue) {
			if values[name.String()] = value; name.Type() != lua.LTString {
				r.err = cmp.Or(r.err, fmt.Errorf("%s must have names as its keys, as in { name = ... }", key))
			}
		})
	}
	return values
}

func (r *reader) functions(key string) map[string]*lua.LFunction {
	functions := map[string]*lua.LFunction{}
	for name, value := range r.named(key) {
		if functions[name], _ = value.(*lua.LFunction); functions[name] == nil {
			r.err = cmp.Or(r.err, fmt.Errorf("%s must hold only functions", key))
		}
	}
	return functions
}

func (r *reader) word(key string) uint32 {
	number := field[lua.LNumber](r, key, "a number")
	if number < 0 || number >= 1<<32 || number != lua.LNumber(int64(number)) {
		r.err = cmp.Or(r.err, fmt.Errorf("%s must be a whole number of 32 bits, not %v", key, number))
	}
	return uint32(int64(number))
}

func (d *Device) define(returned lua.LValue, given core.Options) error {
	table, ok := returned.(*lua.LTable)
	if !ok {
		return errors.New("the file must end with: return { name = ..., ... }")
	}
	r := &reader{table, host.AllowKeys(table, fields...)}
	// A recording holds the file's name as UTF-8, and must give the device the same name.
	stem := string([]rune(source.Stem(d.file)))
	d.definition = definition{
		table: table, state: cmp.Or(field[*lua.LTable](r, "state", "a table"), d.lua.L.NewTable()),
		name:  cmp.Or(string(field[lua.LString](r, "name", "a string")), stem),
		claim: core.Claim{Range: core.Range{Base: r.word("base"), Size: r.word("size")}}, options: r.named("options"),
		init: r.function("init"), read: r.function("read"), write: r.function("write"), ready: r.function("ready"), draw: r.function("draw"),
		events: r.functions("events"), timers: r.functions("timers"), polls: map[string]core.Poll{},
	}
	polls := r.named("polls")
	if err := cmp.Or(r.err, d.takeOptions(given)); err != nil {
		return err
	}
	switch area := d.claim.Range; {
	case (area.Base == 0) != (area.Size == 0) || area.Size == 0 && (d.read != nil || d.write != nil):
		return errors.New("a device on the bus needs both a base and a size")
	case area.Size > -area.Base:
		return errors.New("base plus size passes the end of memory")
	}
	return d.watchPolls(polls)
}

// takeOptions converts each given option to the type of its default.
func (d *Device) takeOptions(given core.Options) (err error) {
	keys := slices.Sorted(maps.Keys(d.options))
	if d.claim.Size > 0 {
		keys = append(keys, "base")
	}
	if err := given.Allow(keys...); err != nil {
		return err
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch written := given[key]; d.options[key].(type) {
		case nil:
			d.claim.Base, err = given.Number(key, 0)
		case lua.LNumber:
			number, problem := strconv.ParseFloat(written, 64)
			if whole, notWhole := strconv.ParseInt(written, 0, 64); problem != nil && notWhole == nil {
				number = float64(whole)
			} else if problem != nil {
				err = fmt.Errorf("option %s=%s is not a number", key, written)
			}
			d.options[key] = lua.LNumber(number)
		case lua.LBool:
			if d.options[key] = lua.LBool(written == "true"); written != "true" && written != "false" {
				err = fmt.Errorf("option %s=%s is not true or false", key, written)
			}
		default:
			d.options[key] = lua.LString(written)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *Device) watchPolls(polls map[string]lua.LValue) error {
	for _, written := range slices.Sorted(maps.Keys(polls)) {
		register := plainRegister(written)
		function, _ := polls[written].(*lua.LFunction)
		if function == nil && polls[written] != lua.LTrue {
			return fmt.Errorf("polls.%s must be a function, or true", written)
		}
		poll, err := d.machine.Poll(register, func() {
			d.used = true
			d.call(function, lua.LNumber(d.polls[register].Value()))
		})
		if err != nil {
			return fmt.Errorf("polls: %w", err)
		}
		d.polls[register], d.claim.Registers = poll, append(d.claim.Registers, register)
	}
	return nil
}

func plainRegister(name string) string { return strings.ToLower(strings.TrimPrefix(name, "$")) }
