package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/internal/cartridge"
	"minebus/core/text"
)

const directive = "minebus:"

// A comment is what follows a "#" in a program.
type comment struct {
	source, text string
	line         int
}

func commentsOf(program *core.Program) iter.Seq[comment] {
	return func(yield func(comment) bool) {
		for _, source := range program.Sources {
			number := 0
			for line := range strings.Lines(source.Text) {
				number++
				if _, text, found := strings.Cut(line, "#"); found && !yield(comment{source.Name, text, number}) {
					return
				}
			}
		}
	}
}

func (c comment) directive() (word, rest string) { return cartridge.Directive(c.text) }

// mayBeProse reports whether the name has capitals, as in "Minebus: device drivers", so that a failure is no error.
func (c comment) mayBeProse() bool { return !strings.Contains(c.text, directive) }

// blame gives an error, if there is one, the comment's place.
func (c comment) blame(err error) error {
	if err == nil {
		return nil
	}
	return &ExitError{StatusUsage, fmt.Errorf("%s:%d: error: %w", c.source, c.line, err)}
}

// DevicesInComments adds to a configuration the devices that its program's
// comments ask for, and returns notes on those that were guessed. What flags
// have asked for goes first. The program was assembled from first,
// whose cartridge, if it has one, gives its data too.
func (c *Catalogue) DevicesInComments(config *core.Config, first File) (notes []string, err error) {
	first.giveData(config)
	var comments []string
	for comment := range commentsOf(config.Program) {
		word, written := comment.directive()
		if word != "person" { // or a device for a person alone would be guessed for everyone
			comments = append(comments, comment.text)
		}
		if word == "" || text.Nearest(word, []string{"device"}) == "" {
			continue
		}
		first.Path = comment.source
		spec, err := c.deviceBeside(first, word, written)
		if err != nil && comment.mayBeProse() {
			continue
		} else if err != nil {
			return nil, comment.blame(err)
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
		if options, found := kind.FromComments(comments); found {
			if kind.FromCode != nil {
				options = kind.FromCode(options, config.Program)
			}
			spec := core.DeviceSpec{Name: kind.Name, Options: options}
			config.Devices, notes = append(config.Devices, spec), append(notes, "From comments: "+spec.String())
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
		return core.DeviceSpec{}, fmt.Errorf(`"%s %s" means nothing; did you mean "%[1]s device"?`, directive, word)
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
func (c *Catalogue) namedBy(comment comment, first File) (File, error) {
	kind, name := comment.directive()
	if name == "" {
		return File{}, comment.blame(fmt.Errorf(`"%s %s" needs the name of a file`, directive, kind))
	}
	file, err := c.fileBeside(first.sibling(comment.source), kind, name, c.BuiltIns(kind))
	return file, comment.blame(err)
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
