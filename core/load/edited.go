package load

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/source"
)

// LoadEdited describes a recorded machine with an edited program in it, which
// brings its own devices and files. Like Load, it returns a value even with an error.
func (c *Catalogue) LoadEdited(o Options, recorded core.Config) (*Loaded, error) {
	o.Build.Dialect = cmp.Or(o.Build.Dialect, recorded.Program.Dialect)
	o.Build.Memory = cmp.Or(o.Build.Memory, recorded.Program.Memory)
	l := &Loaded{catalogue: c, Options: o}
	l.Config = core.Config{Seed: recorded.Seed, Start: recorded.Start, Rate: recorded.Rate, Args: recorded.Args, Files: cmp.Or(o.Files, ".")}
	err := l.build()
	if err != nil {
		return l, err
	}
	processor := l.processor()
	if was := firstDevice(recorded); c.isProcessor(was) && was != processor.Device.Name {
		return l, fmt.Errorf("%s is for the %s processor, and the recording was made on the %s processor", l.Main.Path, processor.Device.Name, was)
	}
	l.giveFiles()
	if entry, found := personEntry(recorded.Program); found && entry == recorded.Program.Entry && o.Build.Start == "" {
		if entry, found = personEntry(l.Config.Program); found {
			l.Config.Program.Entry = entry
		}
	}
	if l.Config.Devices, err = c.editedDevices(recorded, l.Config.Program, l.Main); err != nil || processor.Devices == nil {
		return l, err
	}
	// What the recorded program chose for the processor's own devices must not outrank the edited one's choice.
	chosen, _ := processor.Devices(recorded.Program) // it has been loaded before
	for _, spec := range chosen {
		if i := indexOfDevice(l.Config.Devices, spec.Name); i >= 0 {
			maps.DeleteFunc(l.Config.Devices[i].Options, func(key, value string) bool { return spec.Options[key] == value })
		}
	}
	l.Config.Devices, err = processor.fit(l.Config.Devices, l.Config.Program)
	return l, err
}

func firstDevice(config core.Config) string {
	if len(config.Devices) == 0 {
		return ""
	}
	return config.Devices[0].Name
}

func (c *Catalogue) isProcessor(device string) bool {
	return slices.ContainsFunc(c.Processors, func(p Processor) bool { return p.Device.Name == device })
}

// personEntry returns the address that "# minebus: person start LABEL" names.
func personEntry(program *core.Program) (address uint32, found bool) {
	for comment := range source.Directives("person", program.Sources...) {
		if word, label := source.CutWord(comment.Rest); word == "start" {
			address, err := program.AddressOf(label)
			return address, err == nil
		}
	}
	return 0, false
}

// indexOfDevice finds a device by its name, without a folder or an extension.
func indexOfDevice(specs []core.DeviceSpec, name string) int {
	return slices.IndexFunc(specs, func(spec core.DeviceSpec) bool { return source.Stem(spec.Name) == source.Stem(name) })
}

// editedDevices returns the recorded devices, with what the recorded program's
// comments asked for exchanged for what the edited program's ask for. What flags
// gave to the recorded run stays. The edited program was assembled from first.
func (c *Catalogue) editedDevices(recorded core.Config, edited *core.Program, first source.File) ([]core.DeviceSpec, error) {
	specs := slices.Clone(recorded.Devices)
	for i, spec := range specs {
		specs[i].Options = maps.Clone(spec.Options)
		specs[i].Yields = len(spec.Options) == 0 && slices.ContainsFunc(c.StandardDevices(), func(standard core.DeviceSpec) bool {
			return standard.Yields && standard.Name == spec.Name
		})
		if file, found := deviceFileOf(first, recorded.Program, spec); found {
			text, err := file.ReadText(maxDeviceSource)
			if err != nil {
				return nil, err
			}
			specs[i] = withEditedSource(specs[i], filepath.ToSlash(file.Path), text)
		}
	}
	unwanted, forPerson := map[int]bool{}, false
	for _, request := range deviceRequests(recorded.Program) {
		asked, err := splitDevice(request.written)
		if i := indexOfDevice(specs, asked.Name); err == nil && i >= 0 {
			maps.DeleteFunc(specs[i].Options, func(key, value string) bool { return asked.Options[key] == value })
			unwanted[i], forPerson = specs[i].Source != "", forPerson || request.forPerson
		}
	}
	for _, request := range deviceRequests(edited) {
		if request.forPerson && !forPerson {
			continue
		}
		asked, err := c.requestedDevice(first, request)
		switch i := indexOfDevice(specs, asked.Name); {
		case err != nil && request.MayBeProse():
		case err != nil:
			return nil, errorAt(request.Comment, err)
		case i < 0:
			specs = append(specs, asked)
		default:
			maps.Copy(asked.Options, specs[i].Options)
			specs[i] = withEditedSource(specs[i], asked.Name, asked.Source)
			specs[i].Options, specs[i].Yields, unwanted[i] = asked.Options, false, false
		}
	}
	var wanted []core.DeviceSpec
	for i, spec := range specs {
		if !unwanted[i] {
			wanted = append(wanted, spec)
		}
	}
	return wanted, nil
}

// deviceFileOf finds the edited program's copy of a recorded Lua device: in the
// same place relative to the main file, or else beside that.
func deviceFileOf(first source.File, recorded *core.Program, spec core.DeviceSpec) (_ source.File, found bool) {
	if spec.Source == "" || first.BuiltIn() {
		return source.File{}, false
	}
	places := []string{filepath.Base(spec.Name)}
	if len(recorded.Sources) > 0 {
		if relative, err := filepath.Rel(filepath.Dir(recorded.Sources[0].Name), spec.Name); err == nil {
			places = slices.Insert(places, 0, relative)
		}
	}
	for _, place := range places {
		if file := first.Beside(place); file.Check() == nil {
			return file, true
		}
	}
	return source.File{}, false
}

// withEditedSource keeps the recorded edition of Lua for a source that is unchanged.
func withEditedSource(spec core.DeviceSpec, name, text string) core.DeviceSpec {
	if text != spec.Source {
		spec.Edition = 0
	}
	spec.Name, spec.Source = name, text
	return spec
}
