package cli

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/comments"
)

// editedConfig describes the machine of --program: the recorded one, with the
// edited program and that program's own devices and files.
func (r *replaying) editedConfig(recorded core.Config) (config core.Config, warnings string, err error) {
	assembly := *r.assembly // a copy, as the next recording may differ
	assembly.inherit(recorded.Program)
	config = core.Config{Seed: recorded.Seed, Start: recorded.Start, Rate: recorded.Rate, Args: recorded.Args, Files: cmp.Or(r.files, ".")}
	if config.Program, warnings, err = assembly.assemble(r.program); err != nil {
		return config, warnings, err
	}
	assembly.first.giveData(&config)
	if r.files != "" {
		config.Saves = r.files
	}
	if entry, found := personEntry(recorded.Program); found && entry == recorded.Program.Entry && assembly.choices.Start == "" {
		if entry, found = personEntry(config.Program); found {
			config.Program.Entry = entry
		}
	}
	config.Devices, err = r.catalogue.editedDevices(recorded, config.Program, assembly.first)
	return config, warnings, err
}

// personEntry returns the address that "# minebus: person start LABEL" names.
func personEntry(program *core.Program) (address uint32, found bool) {
	for comment := range comments.Saying("person", program.Sources...) {
		if word, label := comments.Cut(comment.Rest); word == "start" {
			address, err := program.AddressOf(label)
			return address, err == nil
		}
	}
	return 0, false
}

// A deviceRequest is a comment that asks for a device.
type deviceRequest struct {
	comments.Comment
	written   string // as for --device
	forPerson bool
}

func deviceRequests(program *core.Program) (requests []deviceRequest) {
	for comment := range comments.All(program.Sources...) {
		if word, rest := comments.Cut(comment.Rest); comment.Word == "person" && word == "device" {
			requests = append(requests, deviceRequest{comment, rest, true})
		} else if comment.Word == "device" {
			requests = append(requests, deviceRequest{comment, comment.Rest, false})
		}
	}
	return requests
}

// indexOfDevice finds a device by its name, without a folder or an extension.
func indexOfDevice(specs []core.DeviceSpec, name string) int {
	stem := func(name string) string {
		name = filepath.Base(name)
		return name[:len(name)-len(filepath.Ext(name))]
	}
	return slices.IndexFunc(specs, func(spec core.DeviceSpec) bool { return stem(spec.Name) == stem(name) })
}

// editedDevices returns the recorded devices, with what the recorded program's
// comments asked for exchanged for what the edited program's ask for. What flags
// gave to the recorded run stays. The edited program was assembled from first.
func (c *Catalogue) editedDevices(recorded core.Config, edited *core.Program, first File) ([]core.DeviceSpec, error) {
	specs := slices.Clone(recorded.Devices)
	for i, spec := range specs {
		specs[i].Options = maps.Clone(spec.Options)
		specs[i].Yields = len(spec.Options) == 0 && slices.ContainsFunc(c.StandardDevices(), func(standard core.DeviceSpec) bool {
			return standard.Yields && standard.Name == spec.Name
		})
		if file, found := deviceFileOf(first, recorded.Program, spec); found {
			source, err := file.ReadText(maxDeviceSource)
			if err != nil {
				return nil, err
			}
			specs[i] = withEditedSource(specs[i], file.Path, source)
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
		first.Path = request.Source
		asked, err := c.deviceBeside(first, "device", request.written)
		switch i := indexOfDevice(specs, asked.Name); {
		case err != nil && request.MayBeProse():
		case err != nil:
			return nil, blame(request.Comment, err)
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
func deviceFileOf(first File, recorded *core.Program, spec core.DeviceSpec) (_ File, found bool) {
	if spec.Source == "" || first.BuiltIn() {
		return File{}, false
	}
	places := []string{filepath.Base(spec.Name)}
	if len(recorded.Sources) > 0 {
		if relative, err := filepath.Rel(filepath.Dir(recorded.Sources[0].Name), spec.Name); err == nil {
			places = slices.Insert(places, 0, relative)
		}
	}
	for _, place := range places {
		file := first.Beside(place)
		if opened, err := file.Open(file.Path); err == nil {
			_ = opened.Close() // nothing was written
			return file, true
		}
	}
	return File{}, false
}

// withEditedSource keeps the recorded edition of Lua for a source that is unchanged.
func withEditedSource(spec core.DeviceSpec, name, source string) core.DeviceSpec {
	if source != spec.Source {
		spec.Edition = 0
	}
	spec.Name, spec.Source = name, source
	return spec
}
