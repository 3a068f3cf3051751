// Package load turns what a person names into a machine's configuration. The
// Catalogue lists all that a console is made of, and its Load takes Options and
// returns a Loaded: the program built, and its devices and other files found.
package load

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/games"
	"minebus/core/library"
	"minebus/core/replay"
	"minebus/core/settings"
	"minebus/core/source"
	"minebus/core/text"
)

// A Plugin adds what it brings to the catalogue.
type Plugin func(*Catalogue)

// A Catalogue is all that a console is made of.
type Catalogue struct {
	// Devices are attached in this order, after the processor.
	Devices []DeviceType
	// Recognizers tell which device a program was written for, if it asks for none.
	Recognizers []Recognizer
	// Shelves hold the built-in files.
	Shelves []Shelf
	// Processors build and run programs. The first takes any file that no other claims.
	Processors []Processor
	// DefaultProgram is the built-in that runs when none is named.
	DefaultProgram string
	Frontend       Frontend
	Templates      []Template
	Formats        []Format
	// Extract, unless nil, writes to a folder all that it takes to run a recording
	// again, and tells out how. The timeline has been played to its end.
	Extract func(c *Catalogue, timeline *replay.Timeline, folder string, out io.Writer) error
	// Commands are called once every plug-in has been added.
	Commands []func(*Catalogue) *cobra.Command
	// Schema is what the settings file may say.
	Schema settings.Schema
	// Personalizers go by the file name of a built-in program.
	Personalizers map[string]Personalizer
	// CodeReaders go by the name that a code begins with. Any other name is that of a built-in program with a seed.
	CodeReaders map[string]CodeReader
	// Companions, unless nil, gives a command the flags that name them, and returns what
	// finds them. Without a command, that finds only the program's own.
	Companions func(*Catalogue, *cobra.Command) (find func() (AttachCompanions, error))
	// OpenReferee, unless nil, has a referee look on at a run until leave is called.
	OpenReferee func(*replay.Timeline, source.File) (ask func() (games.Standing, error), leave func(), err error)
	// DefaultBot is the built-in that the menu shows playing DefaultProgram.
	DefaultBot string
	// WatchBot, unless nil, shows a bot playing a program.
	WatchBot func(c *Catalogue, bot, program string, p Preferences) error
	// BoardNames are what people call some boards, by their core.Summary.Board.
	BoardNames map[string]string

	settings *settings.Settings // nil until they are needed
}

// An Attachment says when a device is on a machine.
type Attachment int

// The kinds of attachment.
const (
	OnRequest Attachment = iota
	ByDefault            // unless a requested device needs its place
	Always
)

// A DeviceType is a kind of device that can be attached.
type DeviceType struct {
	Name, About string
	// Extension, such as ".lua", stands instead of Name for devices made from files.
	Extension string
	New       core.Factory
	Attach    Attachment
	Flags     []DeviceFlag
	// FromComments, unless nil, reads the device's settings from a program's comments
	// or README. From LooseSettings up, it returns options that New accepts.
	FromComments func(comments []string) (core.Options, Evidence)
	// FromCode, unless nil, completes what FromComments has found.
	FromCode func(guess core.Options, program *core.Program) core.Options
	// Check, unless nil, may refuse the options that flags and directives give. A
	// recording's are not checked, so that a new rule leaves old ones playable.
	Check func(core.Options) error
}

// A DeviceFlag is a command-line flag that sets the device option of its name.
type DeviceFlag struct {
	Name, Usage string
	Choices     []string // for shell completion
	Check       func(value string) error
	// Alone, unless "", is the value of the flag when it is given without one.
	Alone string
}

// DeviceTypes returns the processors' devices, and then the others.
func (c *Catalogue) DeviceTypes() (kinds []DeviceType) {
	for _, processor := range c.Processors {
		kinds = append(kinds, processor.Device)
	}
	return append(kinds, c.Devices...)
}

// DeviceNames returns the names that --device takes, other than those of files.
func (c *Catalogue) DeviceNames() []string {
	var names []string
	for _, kind := range c.DeviceTypes() {
		if kind.Name != "" {
			names = append(names, kind.Name)
		}
	}
	return append(names, c.BuiltIns(DeviceKind)...)
}

// NewDevice is the core.Factory for all devices of the catalogue.
func (c *Catalogue) NewDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	for _, kind := range c.DeviceTypes() {
		if kind.Name == spec.Name || kind.Extension != "" && kind.Extension == strings.ToLower(filepath.Ext(spec.Name)) {
			return kind.New(m, spec)
		}
	}
	return nil, fmt.Errorf("this console has no such device%s", text.Hint(spec.Name, c.DeviceNames()))
}

// NewMachine builds a machine from the catalogue's devices.
func (c *Catalogue) NewMachine(config core.Config) (*core.Machine, error) {
	return core.New(config, c.NewDevice)
}

// NewCatalogue collects what the plug-ins bring.
func NewCatalogue(plugins ...Plugin) *Catalogue {
	c := &Catalogue{Personalizers: map[string]Personalizer{}, CodeReaders: map[string]CodeReader{}, BoardNames: map[string]string{}}
	for _, plugin := range plugins {
		plugin(c)
	}
	return c
}

// Settings returns the person's settings, which only a front end should heed.
func (c *Catalogue) Settings() *settings.Settings {
	if c.settings == nil {
		path := filepath.Join(xdg.ConfigHome, "minebus", "settings.toml")
		c.settings = settings.Load(path, filepath.Join(library.StateFolder(), "remembered.json"), c.Schema)
	}
	return c.settings
}
