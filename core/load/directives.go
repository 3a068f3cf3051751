package load

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/source"
	"minebus/core/text"
)

// errorAt gives an error, if there is one, a comment's place.
func errorAt(c source.Comment, err error) error {
	if err == nil {
		return nil
	}
	return SourceError{fmt.Errorf("%s:%d: error: %w", c.Source, c.Line, err)}
}

// AttachDevices is the second half of Load. It adds the devices that the program's
// comments ask for or describe, and its cartridge's files. What the options ask for goes first.
func (l *Loaded) AttachDevices() error {
	l.giveFiles()
	if err := l.attachRequested(false); err != nil {
		return err
	}
	for _, kind := range l.catalogue.Devices {
		if err := kind.checkAsked(l.Config.Devices); err != nil {
			return err
		}
		if l.processor().Devices == nil {
			l.attachDescribed(kind)
		}
	}
	if !l.Options.ForPerson {
		return nil
	}
	if err := l.attachRequested(true); err != nil {
		return err
	}
	return l.startForPerson()
}

// A deviceRequest is a directive that asks for a device: "device DEVICE", or, only
// while a person plays, "person device DEVICE".
type deviceRequest struct {
	source.Comment
	written   string // as for --device
	forPerson bool
}

// deviceRequests includes those with a misspelt "device", which requestedDevice refuses.
func deviceRequests(program *core.Program) (requests []deviceRequest) {
	for comment := range source.Comments(program.Sources...) {
		if word, rest := source.CutWord(comment.Rest); comment.Word == "person" && word == "device" {
			requests = append(requests, deviceRequest{comment, rest, true})
		} else if comment.Word != "" && text.Nearest(comment.Word, []string{"device"}) != "" {
			requests = append(requests, deviceRequest{comment, comment.Rest, false})
		}
	}
	return requests
}

func (l *Loaded) attachRequested(forPerson bool) error {
	for _, request := range deviceRequests(l.Config.Program) {
		if request.forPerson != forPerson {
			continue
		}
		if spec, err := l.catalogue.requestedDevice(l.Main, request); err == nil {
			l.Config.Devices = addUnlessAsked(l.Config.Devices, spec)
		} else if !request.MayBeProse() {
			return errorAt(request.Comment, err)
		}
	}
	return nil
}

// requestedDevice finds a built-in, or a file beside the source that has the request.
func (c *Catalogue) requestedDevice(main source.File, request deviceRequest) (core.DeviceSpec, error) {
	if !request.forPerson && request.Word != "device" {
		return core.DeviceSpec{}, fmt.Errorf(`"%s %s" means nothing; did you mean "%[1]s device"?`, source.DirectivePrefix, request.Word)
	}
	spec, err := splitDevice(request.written)
	if err != nil || c.isDeviceType(spec.Name) {
		return spec, err
	}
	file, err := c.FindBeside(main.At(request.Source), DeviceKind, spec.Name)
	if err != nil {
		return spec, err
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

// Evidence is how plainly a text describes a device.
type Evidence int

// The kinds of evidence, weakest first.
const (
	NoMention     Evidence = iota
	Mention                // of the device, with too few settings to attach it
	LooseSettings          // gathered from anywhere in the text
	SettingsBlock          // listed together
)

// attachDescribed adds a device whose settings are in the program's comments or
// its README. The stronger evidence counts, and the comments win a tie.
func (l *Loaded) attachDescribed(kind DeviceType) {
	config := &l.Config
	if kind.FromComments == nil || slices.ContainsFunc(config.Devices, func(spec core.DeviceSpec) bool { return spec.Name == kind.Name }) {
		return
	}
	var lines []string
	for comment := range source.Comments(config.Program.Sources...) {
		if comment.Word != "person" { // or a device for a person alone would be guessed for everyone
			lines = append(lines, comment.Text)
		}
	}
	origin := "comments"
	options, evidence := kind.FromComments(lines)
	// The README beside a lone file may be about other programs.
	if evidence < SettingsBlock && (l.Main.InCartridge() || evidence > NoMention) {
		if readMe, exists := l.Main.ReadMe(); exists {
			content, _ := readMe.ReadBytes(1 << 20) // a guess can do without
			decoded, _ := text.Decode(content)
			listed, strength := kind.FromComments(strings.Split(decoded, "\n"))
			if strength == SettingsBlock || strength > evidence && l.Main.InCartridge() {
				options, evidence, origin = listed, strength, filepath.Base(readMe.Path)
			}
		}
	}
	if evidence < LooseSettings {
		return
	}
	if kind.FromCode != nil {
		options = kind.FromCode(options, config.Program)
	}
	spec := core.DeviceSpec{Name: kind.Name, Options: options}
	config.Devices, l.DeviceNotes = append(config.Devices, spec), append(l.DeviceNotes, "From "+origin+": "+spec.String())
}

// startForPerson obeys "person start LABEL", by which a program's title screen costs
// scripts and bots no instruction.
func (l *Loaded) startForPerson() error {
	for comment := range source.Directives("person", l.Config.Program.Sources...) {
		var err error
		switch word, label := source.CutWord(comment.Rest); word {
		case "start":
			err = l.startAt(label)
		case "device":
		default:
			err = fmt.Errorf(`"%s person" takes "start LABEL" or "device DEVICE"`, source.DirectivePrefix)
		}
		if err != nil && !comment.MayBeProse() {
			return errorAt(comment, err)
		}
	}
	return nil
}

func (l *Loaded) startAt(label string) error {
	program := l.Config.Program
	entry, err := program.AddressOf(label)
	if err != nil || l.Options.Build.Start != "" {
		return err
	}
	if _, isCode := program.OriginOf(entry); !isCode {
		return fmt.Errorf("there is no instruction at the label %q", label)
	}
	program.Entry = entry
	return nil
}

// Companions finds those that the program names with "companion FILE". A recording alone brings none.
func (l *Loaded) Companions() (files []source.File, err error) {
	if l.Main.Path == "" || l.Config.Program == nil {
		return nil, nil
	}
	for comment := range source.Directives(CompanionKind, l.Config.Program.Sources...) {
		file, err := l.fileNamedBy(comment)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// Referee finds the one that the program names with "referee FILE". A recording alone
// brings only a built-in.
func (l *Loaded) Referee() (_ source.File, named bool, err error) {
	comment, named := source.Directive(RefereeKind, l.Config.Program.Sources...)
	if !named {
		return source.File{}, false, nil
	}
	if l.Main.Path == "" {
		file, found := l.catalogue.BuiltIn(RefereeKind, comment.Rest)
		return file, found && filepath.Ext(comment.Rest) == "", nil
	}
	file, err := l.fileNamedBy(comment)
	return file, true, err
}

// fileNamedBy finds the file that a directive names, whose word is the kind.
func (l *Loaded) fileNamedBy(comment source.Comment) (source.File, error) {
	if comment.Rest == "" {
		return source.File{}, errorAt(comment, fmt.Errorf(`"%s %s" needs the name of a file`, source.DirectivePrefix, comment.Word))
	}
	from := relocate(l.Main, comment.Source, l.Config.Program.Sources[0].Name)
	file, err := l.catalogue.FindBeside(from, comment.Word, comment.Rest)
	return file, errorAt(comment, err)
}
