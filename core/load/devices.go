package load

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/source"
)

const maxDeviceSource = 1 << 20

// deviceSpecs lists the standard devices and then those that the options ask for.
func (c *Catalogue) deviceSpecs(o Options) ([]core.DeviceSpec, error) {
	specs := c.StandardDevices()
	for _, written := range o.Devices {
		spec, err := c.ParseDevice(written)
		if err != nil {
			return nil, fmt.Errorf("--device %w", err)
		}
		specs = addDevice(specs, spec)
	}
	for _, kind := range c.Devices {
		for _, flag := range kind.Flags {
			value, given := o.DeviceFlags[flag.Name]
			if !given {
				continue
			}
			if err := flag.Check(value); err != nil {
				return nil, fmt.Errorf("--%s: %w", flag.Name, err)
			}
			specs = addDevice(specs, core.DeviceSpec{Name: kind.Name, Options: core.Options{flag.Name: value}})
		}
	}
	return specs, nil
}

// StandardDevices lists the devices that a machine has without being asked. The
// first is the first processor, which loading exchanges for the program's.
func (c *Catalogue) StandardDevices() []core.DeviceSpec {
	specs := []core.DeviceSpec{{Name: c.ProcessorFor("").Device.Name}}
	for _, kind := range c.Devices {
		if kind.Attach != OnRequest {
			specs = append(specs, core.DeviceSpec{Name: kind.Name, Yields: kind.Attach == ByDefault})
		}
	}
	return specs
}

// DevicesFor is StandardDevices with a program's processor, and the devices that come with that.
func (c *Catalogue) DevicesFor(program *core.Program) []core.DeviceSpec {
	specs, _ := c.ProcessorFor(source.Recorded(program).Path).fit(c.StandardDevices(), program) // loading reports the error
	return specs
}

// addDevice adds a device, or its options if it is there already.
func addDevice(specs []core.DeviceSpec, spec core.DeviceSpec) []core.DeviceSpec {
	i := slices.IndexFunc(specs, func(other core.DeviceSpec) bool { return other.Name == spec.Name })
	if i < 0 {
		return append(specs, spec)
	}
	options := core.Options{}
	maps.Copy(options, specs[i].Options)
	maps.Copy(options, spec.Options)
	specs[i].Options, specs[i].Yields = options, false
	return specs
}

// ParseDevice reads DEVICE[:key=value,...], and the device's file if it has one.
func (c *Catalogue) ParseDevice(written string) (core.DeviceSpec, error) {
	spec, err := splitDevice(written)
	if err != nil {
		return spec, err
	}
	return c.resolveDevice(spec)
}

func splitDevice(written string) (core.DeviceSpec, error) {
	drive := filepath.VolumeName(written)
	name, options, _ := strings.Cut(written[len(drive):], ":")
	spec := core.DeviceSpec{Name: drive + strings.TrimSpace(name), Options: core.Options{}}
	for option := range strings.SplitSeq(options, ",") {
		key, value, found := strings.Cut(option, "=")
		if found {
			spec.Options[strings.TrimSpace(key)] = strings.TrimSpace(value)
		} else if strings.TrimSpace(option) != "" {
			return spec, fmt.Errorf("%s: write the option %q as key=value", written, option)
		}
	}
	return spec, nil
}

func (c *Catalogue) resolveDevice(spec core.DeviceSpec) (core.DeviceSpec, error) {
	if c.isDeviceType(spec.Name) {
		return spec, nil
	}
	file, err := c.Find(DeviceKind, spec.Name)
	if err != nil {
		return spec, err
	}
	return withSource(spec, file)
}

func (c *Catalogue) isDeviceType(name string) bool {
	return name != "" && slices.ContainsFunc(c.DeviceTypes(), func(kind DeviceType) bool { return kind.Name == name })
}

func withSource(spec core.DeviceSpec, file source.File) (_ core.DeviceSpec, err error) {
	spec.Name = filepath.ToSlash(file.Path) // Lua sees it in errors, and recordings hold it
	spec.Source, err = file.ReadText(maxDeviceSource)
	return spec, err
}
