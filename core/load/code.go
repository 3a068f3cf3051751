package load

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"minebus/core"
	"minebus/core/gamecode"
)

// A CodeReader returns the built-in program of a code, and the devices, written as
// for --device, that set its game up.
type CodeReader func(code string) (program string, devices []string, err error)

// applyCode sets Main and the options to the game that their code names, and
// returns the number of the rules that a game with a seed must have.
func (l *Loaded) applyCode() (rules int, err error) {
	c, o := l.catalogue, &l.Options
	if len(o.DeviceFlags) > 0 {
		return 0, fmt.Errorf("a code names the whole game, so leave out --%s", slices.Min(slices.Collect(maps.Keys(o.DeviceFlags))))
	}
	code, err := gamecode.Parse(o.Code)
	if err != nil {
		return 0, err
	}
	program := code.Name
	if read := c.CodeReaders[code.Name]; read != nil {
		var devices []string
		program, devices, err = read(o.Code)
		o.Devices = slices.Concat(o.Devices, devices)
	} else if o.Seed != nil {
		err = errors.New("this code holds the seed, so leave out --seed")
	} else {
		o.Seed = new(int64)
		*o.Seed, rules, err = code.Seed()
	}
	if err != nil {
		return 0, err
	}
	var found bool
	if l.Main, found = c.BuiltIn(ProgramKind, program); !found {
		return 0, fmt.Errorf("this minebus has no built-in game %q: the code may need a newer one", program)
	}
	if len(o.Programs) > 0 && !slices.Equal(o.Programs, []string{program}) {
		return 0, fmt.Errorf("this code is for the built-in game %s, so name no other program", program)
	}
	return rules, nil
}

// checkRules refuses a program whose rules are not those of its code.
func checkRules(program *core.Program, wanted int) error {
	have, needed := gamecode.Rules(program), "a newer"
	if have == wanted {
		return nil
	}
	if have > wanted {
		needed = "an older"
	}
	return fmt.Errorf("--code: this code is for rules %d of %s, and this minebus has rules %d: it needs %s minebus", wanted, program.Name, have, needed)
}
