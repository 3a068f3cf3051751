package core

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"minebus/core/text"
)

// DefaultRate is near the pace of MARS, which games are tuned to.
const DefaultRate = 10_000_000

// MaxRate is the fastest clock that a machine can have.
const MaxRate = 10_000_000_000

// A Config is all that a run depends on besides its events. Recordings store it
// as JSON, which makes the field tags part of their format.
type Config struct {
	Seed int64 `json:"seed"`
	// Start is the time of day at power-on, in milliseconds since 1970.
	Start int64 `json:"start"`
	// Rate is the number of ticks in a second; 0 means DefaultRate.
	Rate    uint64       `json:"rate"`
	Args    []string     `json:"args"`
	Devices []DeviceSpec `json:"devices"`
	Program *Program     `json:"program"`
	// Cartridge is the folder or zip that the program came from, if any. Such a
	// program has Saves in place of Files, and reads from Data what is not there.
	Cartridge string `json:"cartridge,omitempty"`
	Saves     string `json:"-"`
	Data      fs.FS  `json:"-"`
	// Assets are the files of Data that a recording holds; see Machine.ReadAsset.
	Assets []Asset `json:"-"`

	// MaxSteps halts the machine after that many instructions, unless it is 0.
	MaxSteps uint64 `json:"-"`
	// Files is the folder that the program may open files in; "" allows none.
	Files string `json:"-"`
	// FilesDenied keeps the program, but not the person's scripts, out of Files and Saves.
	FilesDenied bool `json:"-"`
	// Unattended promises that only the console gets events, which spares the
	// processor from sensing polls. Machine.Attend takes the promise back.
	Unattended bool `json:"-"`
	// Check has the processor look for violations from power-on, and report them.
	Check bool `json:"-"`
}

// WithSeed returns the configuration with a seed, and the start time that
// derives from it.
func (c Config) WithSeed(seed int64) Config {
	const year2020, tenYears = 1_577_836_800_000, 315_360_000_000
	c.Seed = seed
	c.Start = year2020 + int64(Mix(seed, "time of day", 0)%tenYears)
	return c
}

// Mix derives a random number from a seed, a purpose and an index. Results for
// neighbouring seeds are unrelated. Recordings depend on it: it cannot change.
func Mix(seed int64, purpose string, index uint64) uint64 {
	state := splitMix(uint64(seed))
	for _, b := range []byte(purpose) {
		state = splitMix(state ^ uint64(b))
	}
	return splitMix(state ^ index)
}

func splitMix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}

// A DeviceSpec asks for a device.
type DeviceSpec struct {
	// Name is a built-in device, or the file that Source came from.
	Name    string  `json:"name"`
	Options Options `json:"options,omitempty"`
	Source  string  `json:"source,omitempty"`
	// Edition is 0 unless the device came from an older recording, and must behave as
	// it did then: 1 for format version 1, and 2 for versions 2 and 3.
	Edition int `json:"edition,omitempty"`
	// Yields leaves the device out if another claims its addresses or registers.
	Yields bool `json:"-"`
}

// storedSpec is a DeviceSpec in JSON, whose strings can hold only UTF-8.
type storedSpec struct {
	specFields
	SourceBytes []byte `json:"source_base64,omitempty"`
}

// specFields is DeviceSpec without its methods.
type specFields DeviceSpec

// MarshalJSON writes a source that is not UTF-8 in base64.
func (s DeviceSpec) MarshalJSON() ([]byte, error) {
	stored := storedSpec{specFields: specFields(s)}
	if !utf8.ValidString(s.Source) {
		stored.Source, stored.SourceBytes = "", []byte(s.Source)
	}
	return marshalUnescaped(stored)
}

// marshalUnescaped is json.Marshal that leaves <, > and & as they are.
func marshalUnescaped(value any) ([]byte, error) {
	var written bytes.Buffer
	encoder := json.NewEncoder(&written)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return written.Bytes(), err
}

// UnmarshalJSON reads what MarshalJSON writes.
func (s *DeviceSpec) UnmarshalJSON(written []byte) error {
	var stored storedSpec
	err := json.Unmarshal(written, &stored)
	*s = DeviceSpec(stored.specFields)
	s.Source = cmp.Or(string(stored.SourceBytes), s.Source)
	return err
}

// String returns the spec as the flag --device takes it.
func (s DeviceSpec) String() string {
	var options []string
	for _, key := range slices.Sorted(maps.Keys(s.Options)) {
		options = append(options, key+"="+s.Options[key])
	}
	return strings.TrimSuffix(s.Name+":"+strings.Join(options, ","), ":")
}

// Options are the key=value settings of a device.
type Options map[string]string

// Allow refuses any key but those given.
func (o Options) Allow(keys ...string) error {
	for _, key := range slices.Sorted(maps.Keys(o)) {
		if !slices.Contains(keys, key) {
			return fmt.Errorf("there is no option %q%s", key, text.Hint(key, keys))
		}
	}
	return nil
}

// Number returns a decimal or hexadecimal option, or fallback if it is not set.
func (o Options) Number(key string, fallback uint32) (uint32, error) {
	value, set := o[key]
	if !set {
		return fallback, nil
	}
	number, err := strconv.ParseUint(value, 0, 32)
	if err != nil {
		return 0, fmt.Errorf("option %s=%s is not a whole number such as 8 or 0x10008000", key, value)
	}
	return uint32(number), nil
}

// LuaProcessor is the name of the processor that runs games in Lua.
const LuaProcessor = "lua"

// IsLuaGame reports whether the machine has the Lua processor.
func (c Config) IsLuaGame() bool {
	return slices.ContainsFunc(c.Devices, func(spec DeviceSpec) bool { return spec.Name == LuaProcessor })
}
