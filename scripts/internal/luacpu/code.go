package luacpu

import (
	"strings"

	"minebus/core/gamecode"
)

// Code implements core.Coder. Only a built-in game has one, since a friend must have the same program.
func (d *Device) Code() string {
	program, config := d.machine.Program(), d.machine.Config()
	if !program.BuiltIn || len(config.Args) > 0 {
		return ""
	}
	return gamecode.OfSeed(strings.TrimSuffix(program.Name, ".lua"), config.Seed, gamecode.Rules(program))
}
