package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/comments"
	"minebus/core/internal/cartridge"
	"minebus/core/text"
)

// blame gives an error, if there is one, the comment's place.
func blame(c comments.Comment, err error) error {
	if err == nil {
		return nil
	}
	return &ExitError{StatusUsage, fmt.Errorf("%s:%d: error: %w", c.Source, c.Line, err)}
}

// DevicesInComments adds to a configuration the devices that its program's
// comments ask for, and returns notes on those that were guessed. What flags
// have asked for goes first. The program was assembled from first,
// whose cartridge, if it has one, gives its data too.
func (c *Catalogue) DevicesInComments(config *core.Config, first File) (notes []string, err error) {
	first.giveData(config)
	var texts []string
	for comment := range comments.All(config.Program.Sources...) {
		word := comment.Word
		if word != "person" { // or a device for a person alone would be guessed for everyone
			texts = append(texts, comment.Text)
		}
		if word == "" || text.Nearest(word, []string{"device"}) == "" {
			continue
		}
		first.Path = comment.Source
		spec, err := c.deviceBeside(first, word, comment.Rest)
		if err != nil && comment.MayBeProse() {
			continue
		} else if err != nil {
			return nil, blame(comment, err)
		}
		config.Devices = addUnlessAsked(config.Devices, spec)
	}
	for _, kind := range c.Devices {
		if err := kind.checkAsked(config.Devices); err != nil {
			return nil, err
		}
		if kind.FromComments == nil || slices.ContainsFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Name == kind.Name }) {
			continue
		}
		origin := "comments"
		options, found := kind.FromComments(texts)
		if !found {
			var lines []string
			origin, lines = first.readMe()
			options, found = kind.FromComments(lines)
		}
		if found {
			if kind.FromCode != nil {
				options = kind.FromCode(options, config.Program)
			}
			spec := core.DeviceSpec{Name: kind.Name, Options: options}
			config.Devices, notes = append(config.Devices, spec), append(notes, "From "+origin+": "+spec.String())
		}
	}
	return notes, nil
}

func (kind DeviceType) checkAsked(specs []core.DeviceSpec) error {
	for _, spec := range specs {
		if spec.Name == kind.Name && kind.Check != nil {
			if err := kind.Check(spec.Options); err != nil {
				return fmt.Errorf("device %s: %w", kind.Name, err)
			}
		}
	}
	return nil
}

// deviceBeside finds a device for a source file: a built-in, or a file in its folder.
func (c *Catalogue) deviceBeside(source File, word, written string) (core.DeviceSpec, error) {
	if word != "device" {
		return core.DeviceSpec{}, fmt.Errorf(`"%s %s" means nothing; did you mean "%[1]s device"?`, comments.Prefix, word)
	}
	spec, err := splitDevice(written)
	if err != nil || c.isDeviceType(spec.Name) {
		return spec, err
	}
	file, err := c.fileBeside(source, DeviceKind, spec.Name, c.deviceNames())
	if err != nil {
		return spec, err
	}
	return withSource(spec, file)
}

// namedBy finds the file that a comment names, whose word is the kind. The program was assembled from first.
func (c *Catalogue) namedBy(comment comments.Comment, first File) (File, error) {
	kind, name := comment.Word, comment.Rest
	if name == "" {
		return File{}, blame(comment, fmt.Errorf(`"%s %s" needs the name of a file`, comments.Prefix, kind))
	}
	file, err := c.fileBeside(first.sibling(comment.Source), kind, name, c.BuiltIns(kind))
	return file, blame(comment, err)
}

// fileBeside finds what a source file names. A built-in goes first, unless the name has an extension.
func (c *Catalogue) fileBeside(source File, kind, name string, builtIns []string) (File, error) {
	file, isBuiltIn := c.BuiltIn(kind, name)
	if isBuiltIn && filepath.Ext(name) == "" {
		return file, nil
	}
	if !source.InCartridge() && !fs.ValidPath(strings.TrimPrefix(name, "./")) {
		return file, fmt.Errorf("%s %q must be in the program's folder", kind, name)
	}
	beside := source.Beside(name)
	if opened, err := beside.Open(beside.Path); err == nil {
		_ = opened.Close() // nothing was written
		return beside, nil
	} else if errors.Is(err, cartridge.ErrOutside) {
		return file, fmt.Errorf("%s %q: %w", kind, name, err)
	}
	if !isBuiltIn {
		if saved := source.respell(name); saved != name {
			return c.fileBeside(source, kind, saved, builtIns)
		}
		return file, fmt.Errorf("%q is no file beside the program, and no built-in %s%s", name, kind, text.Hint(name, builtIns))
	}
	return file, nil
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
