// Package cli is where the parts of a console meet: the Catalogue that plug-ins
// fill, the root command, the flags that describe a machine, and exit statuses.
//
// A console of your own is a main function that passes its plug-ins to Main.
package cli

import (
	"fmt"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/session"
	"minebus/core/settings"
	"minebus/core/source"
	"minebus/core/text"
)

// A Plugin adds what it brings to the catalogue.
type Plugin func(*Catalogue)

// A Catalogue is all that a console is made of.
type Catalogue struct {
	// Devices are attached in this order, so the processor must be first.
	Devices []DeviceType
	// Recognizers tell which device a program was written for, if it asks for none.
	Recognizers []Recognizer
	// Shelves hold the built-in files.
	Shelves []Shelf
	// Assemble turns source files into a program.
	Assemble func(Sources) (program *core.Program, warnings string, err error)
	// SourceLanguage is what Language returns.
	SourceLanguage source.Language
	// Dialects are the values of Sources.Dialect, the processor's own first.
	Dialects []string
	// DefaultProgram is the built-in that runs when none is named.
	DefaultProgram string
	Frontend       session.Frontend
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
	// Companions, unless nil, gives a command the flags that name them, and returns what finds them.
	Companions func(*Catalogue, *cobra.Command) (find func() (Company, error))
	// KeepScore, unless nil, has a referee keep the high scores of a person's session.
	KeepScore func(s *session.Session, referee File) (leave func(), err error)
	// DefaultBot is the built-in that the menu shows playing DefaultProgram.
	DefaultBot string
	// BoardNames are what people call some boards, by their core.Summary.Board.
	BoardNames map[string]string

	latest     assembled
	unrecorded bool               // the command has --no-record, which holds for what it opens too
	settings   *settings.Settings // nil until they are needed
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
	// FromComments, unless nil, finds in a program's comments that it needs the
	// device, and returns options that New accepts.
	FromComments func(comments []string) (core.Options, bool)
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

// Sources are the files of one program.
type Sources struct {
	Paths []string
	// Open opens those files and the ones that they include.
	Open       func(path string) (io.ReadCloser, error)
	Start      string // the label to begin at; "" for the first instruction
	DelaySlots bool
	// Dialect, Memory and SelfModifying are as in core.Program.
	Dialect, Memory string
	SelfModifying   bool
	// NoPseudo refuses all but basic instructions.
	NoPseudo bool
	// FindDialect leaves the dialect, if none is named, to a comment in the
	// source, or else to whichever accepts it.
	FindDialect bool
	// Note, unless nil, is told in one line why a dialect was chosen unasked.
	Note func(string)
}

// Like returns the sources with the choices that a program was assembled under.
func (s Sources) Like(program *core.Program) Sources {
	s.DelaySlots, s.SelfModifying = program.DelaySlots, program.SelfModifying
	s.Dialect, s.Memory, s.FindDialect = program.Dialect, program.Memory, false
	return s
}

// A Format is another way to write a recording.
type Format struct {
	Name string
	// Extensions are those of the files that Import reads.
	Extensions []string
	Import     func(c *Catalogue, content string) (*replay.Recording, error)
	// ImportBytes stands instead of Import where the files are not text. It gets
	// the bytes as they are, at most 64 MiB of them.
	ImportBytes func(c *Catalogue, content []byte) (*replay.Recording, error)
	// Export gets a timeline that has been played to its end.
	Export func(*replay.Timeline, io.Writer) error
	// Render stands instead of Export for a format that shows what was on the screen.
	Render func(Rendering, io.Writer) error
	// Binary keeps an export from being written to a terminal.
	Binary bool
}

// The kinds of built-in file.
const (
	ProgramKind = "program"
	DeviceKind  = "device"
)

// A Shelf holds the built-in files of one kind, each named after its file.
type Shelf struct {
	Kind      string
	Extension string
	Files     fs.FS
	// Standalone, unless nil, returns a file's source with all that it needs in it.
	Standalone func(File) (string, error)
}

// BuiltIns returns the names of the built-in files of a kind.
func (c *Catalogue) BuiltIns(kind string) []string {
	var names []string
	for _, shelf := range c.Shelves {
		if shelf.Kind == kind {
			files, _ := fs.Glob(shelf.Files, "*"+shelf.Extension)
			for _, file := range files {
				names = append(names, strings.TrimSuffix(file, shelf.Extension))
			}
		}
	}
	slices.Sort(names)
	return names
}

// BuiltIn finds a built-in file by its name, with or without the extension.
func (c *Catalogue) BuiltIn(kind, name string) (File, bool) {
	for _, shelf := range c.Shelves {
		file := strings.TrimSuffix(name, shelf.Extension) + shelf.Extension
		if shelf.Kind == kind && path.Base(file) == file {
			if _, err := fs.Stat(shelf.Files, file); err == nil {
				return File{Path: file, kind: kind, builtIns: shelf.Files}, true
			}
		}
	}
	return File{}, false
}

func (c *Catalogue) deviceNames() []string {
	var names []string
	for _, kind := range c.Devices {
		if kind.Name != "" {
			names = append(names, kind.Name)
		}
	}
	return append(names, c.BuiltIns(DeviceKind)...)
}

// NewDevice is the core.Factory for all devices of the catalogue.
func (c *Catalogue) NewDevice(m *core.Machine, spec core.DeviceSpec) (core.Device, error) {
	for _, kind := range c.Devices {
		if kind.Name == spec.Name || kind.Extension != "" && kind.Extension == strings.ToLower(filepath.Ext(spec.Name)) {
			return kind.New(m, spec)
		}
	}
	return nil, fmt.Errorf("this console has no such device%s", text.Hint(spec.Name, c.deviceNames()))
}

// NewMachine builds a machine from the catalogue's devices.
func (c *Catalogue) NewMachine(config core.Config) (*core.Machine, error) {
	return core.New(config, c.NewDevice)
}

// NewCatalogue collects what the plug-ins bring.
func NewCatalogue(plugins ...Plugin) *Catalogue {
	c := &Catalogue{Personalizers: map[string]Personalizer{}, BoardNames: map[string]string{}}
	for _, plugin := range plugins {
		plugin(c)
	}
	return c
}

// Language returns the language of the default processor.
func (c *Catalogue) Language() source.Language { return c.SourceLanguage }
