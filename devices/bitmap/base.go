package bitmap

import (
	"fmt"
	"strconv"
	"strings"

	"minebus/core"
)

// namedBases are the places in MARS's list.
var namedBases = map[string]uint32{"$gp": 0x10008000, "gp": 0x10008000, "data": defaultBase, "heap": 0x10040000}

func readBaseOption(options core.Options) (uint32, error) {
	if base, named := namedBases[strings.ToLower(options["base"])]; named {
		return base, nil
	}
	base, err := options.Number("base", defaultBase)
	if err != nil {
		return 0, fmt.Errorf("base must be an address, gp, data or heap, not %q", options["base"])
	}
	return base, nil
}

// checkEnd refuses a display that runs off the end of a program's memory or of
// all addresses. A recording may have one, so newDevice does not.
func checkEnd(options core.Options) error {
	made, err := newDevice(nil, core.DeviceSpec{Options: options})
	if err != nil {
		return nil //nolint:nilerr // starting the machine reports it
	}
	const half = 1 << 31
	d := made.(*Device)
	if size, room := uint32(4*d.cols*d.rows), half-d.base%half; size > room {
		return fmt.Errorf("%dx%d units take %d bytes, but memory ends %d bytes after 0x%08x; try a larger unit, a smaller display or another base",
			d.cols, d.rows, size, room, d.base)
	}
	return nil
}

// baseFromCode completes a guess whose comments give no base. If the code names just
// one of MARS's places, the picture is there, and not among the variables at the default.
func baseFromCode(guess core.Options, program *core.Program) core.Options {
	named := map[string]bool{}
	for _, source := range program.Sources {
		for line := range strings.Lines(strings.ToLower(source.Text)) {
			code, _, _ := strings.Cut(line, "#")
			for _, base := range baseChoices {
				address, _ := strconv.ParseUint(base.address, 16, 32) // they are all hexadecimal
				if address < 1<<31 && containsAny(code, "0x"+base.address, strconv.FormatUint(address, 10)) {
					named["0x"+base.address] = true
				}
			}
		}
	}
	if guess["base"] != "" || len(named) != 1 || named[fmt.Sprintf("%#x", defaultBase)] {
		return guess
	}
	for base := range named {
		guess["base"] = base
	}
	return guess
}
