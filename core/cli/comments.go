package cli

import (
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/text"
)

const directive = "minebus:"

// devicesInComments adds to a configuration the devices that its program's
// comments ask for, and returns notes on those that were guessed. What flags
// have asked for goes first.
func (c *Catalogue) devicesInComments(config *core.Config, first File) (notes []string, err error) {
	var comments []string
	for _, source := range config.Program.Sources {
		number := 0
		for line := range strings.Lines(source.Text) {
			number++
			_, comment, found := strings.Cut(line, "#")
			if !found {
				continue
			}
			comments = append(comments, comment)
			request, isDirective := strings.CutPrefix(strings.TrimLeft(comment, "# \t"), directive)
			// A comment may well begin with our name and be no directive.
			word, written, _ := strings.Cut(strings.TrimSpace(request), " ")
			if !isDirective || text.Nearest(word, []string{"device"}) == "" {
				continue
			}
			first.Path = source.Name
			spec, err := c.deviceBeside(first, word, written)
			if err != nil {
				return nil, &ExitError{StatusUsage, fmt.Errorf("%s:%d: error: %w", source.Name, number, err)}
			}
			config.Devices = addUnlessAsked(config.Devices, spec)
		}
	}
	for _, kind := range c.Devices {
		if kind.FromComments == nil || slices.ContainsFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Name == kind.Name }) {
			continue
		}
		if options, found := kind.FromComments(comments); found {
			spec := core.DeviceSpec{Name: kind.Name, Options: options}
			config.Devices, notes = append(config.Devices, spec), append(notes, "From comments: "+spec.String())
		}
	}
	return notes, nil
}

// deviceBeside finds a device for a source file: a built-in, or a file in its folder.
func (c *Catalogue) deviceBeside(source File, word, written string) (core.DeviceSpec, error) {
	if word != "device" {
		return core.DeviceSpec{}, fmt.Errorf(`"%s %s" means nothing; did you mean "%[1]s device"?`, directive, word)
	}
	spec, err := splitDevice(strings.TrimSpace(written))
	if err != nil || c.isDeviceType(spec.Name) {
		return spec, err
	}
	file, isBuiltIn := c.BuiltIn(DeviceKind, spec.Name)
	if beside := source.Beside(spec.Name); filepath.Ext(spec.Name) != "" || !isBuiltIn {
		if !fs.ValidPath(strings.TrimPrefix(spec.Name, "./")) {
			return spec, fmt.Errorf("device %q must be in the program's folder", spec.Name)
		}
		if opened, err := beside.Open(beside.Path); err == nil {
			file, _ = beside, opened.Close()
		} else if !isBuiltIn {
			return spec, fmt.Errorf("%q is no file beside the program, and no built-in device%s", spec.Name, text.Hint(spec.Name, c.deviceNames()))
		}
	}
	return withSource(spec, file)
}

// addUnlessAsked adds a device below what flags say of it, or of a file of its name.
func addUnlessAsked(specs []core.DeviceSpec, spec core.DeviceSpec) []core.DeviceSpec {
	i := slices.IndexFunc(specs, func(other core.DeviceSpec) bool { return filepath.Base(other.Name) == filepath.Base(spec.Name) })
	if i < 0 {
		return append(specs, spec)
	}
	asked := specs[i]
	spec.Name = asked.Name
	return addDevice(addDevice(specs, spec), asked)
}
