package cli

import (
	"fmt"

	"minebus/core"
	"minebus/core/comments"
)

// personInComments obeys the comments that hold only while a person plays:
// "# minebus: person start LABEL" and "# minebus: person device DEVICE". A
// program's title screen so costs scripts and bots no instruction.
func (f *MachineFlags) personInComments(config *core.Config, first File) error {
	for comment := range comments.Saying("person", config.Program.Sources...) {
		first.Path = comment.Source
		if err := f.obeyPerson(config, first, comment.Rest); err != nil && !comment.MayBeProse() {
			return blame(comment, err)
		}
	}
	return nil
}

func (f *MachineFlags) obeyPerson(config *core.Config, source File, request string) error {
	word, rest := comments.Cut(request)
	switch word {
	case "start":
		entry, err := config.Program.AddressOf(rest)
		if err != nil || f.choices.Start != "" {
			return err
		}
		if _, isCode := config.Program.OriginOf(entry); !isCode {
			return fmt.Errorf("there is no instruction at the label %q", rest)
		}
		program := *config.Program
		program.Entry = entry
		config.Program = &program
	case "device":
		spec, err := f.catalogue.deviceBeside(source, word, rest)
		if err != nil {
			return err
		}
		config.Devices = addUnlessAsked(config.Devices, spec)
	default:
		return fmt.Errorf(`"%s person" takes "start LABEL" or "device DEVICE"`, comments.Prefix)
	}
	return nil
}
