package replay

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"minebus/core"
)

// ErrNotARecording refuses a file of some other kind.
var ErrNotARecording = errors.New("this is not a minebus recording")

// Parse reads a recording. An unfinished last line is left out, and counted in Torn.
// With the error for a damaged line, it returns the part before that line.
func Parse(text string) (*Recording, error) {
	var r *Recording
	whole, number := withoutTear(text), 0
	for line := range strings.Lines(whole) {
		number++
		if strings.TrimSpace(line) == "" {
			continue
		}
		if r == nil {
			header, err := ParseHeader(line)
			if err != nil {
				return nil, err
			}
			r = &Recording{Header: header, Size: int64(len(whole)), Torn: int64(len(text) - len(whole))}
			r.marked = header.fileVersion >= firstMarkedVersion
		} else if err := r.addLine(line); err != nil {
			return r, fmt.Errorf("line %d is damaged: %w", number, err)
		}
	}
	if r == nil {
		return nil, fmt.Errorf("%w: it is empty", ErrNotARecording)
	}
	return r, nil
}

// addLine reads an entry, a game mark or an asset.
func (r *Recording) addLine(text string) error {
	var line entryLine
	if err := json.Unmarshal([]byte(text), &line); err != nil {
		return err
	}
	if line.Mark != nil {
		return r.addMark(line.Mark)
	}
	if line.Asset != nil {
		r.Assets, r.storedAssets = append(r.Assets, *line.Asset), r.storedAssets+1
		return nil
	}
	e, err := line.entry(len(r.Entries) + 1)
	if err == nil {
		r.Entries = append(r.Entries, e)
	}
	return err
}

// ParseHeader reads the first line of a recording.
func ParseHeader(text string) (Header, error) {
	var line headerLine
	program, rest := cutProgram(text)
	err := json.Unmarshal([]byte(rest), &line)
	line.Program = cmp.Or(line.Program, program)
	switch {
	case line.Format == formatName && line.Version > version:
		return Header{}, fmt.Errorf("this recording has format version %d, and this minebus reads up to version %d: it needs a newer minebus", line.Version, version)
	case err != nil && strings.Contains(text, formatName):
		return Header{}, fmt.Errorf("the header is damaged: %w", err)
	case line.Format != formatName:
		return Header{}, ErrNotARecording
	}
	for _, arg := range line.Args {
		line.Config.Args = append(line.Config.Args, fmt.Sprint(arg.value))
	}
	for i, spec := range line.Devices {
		if line.Version < 4 && spec.Edition == 0 {
			line.Devices[i].Edition = min(line.Version, 2)
		}
	}
	if err := line.check(); err != nil {
		return Header{}, fmt.Errorf("the header is damaged: %w", err)
	}
	if line.Version < firstSlashedVersion {
		line.Program = renameSources(line.Program, func(name string) string { return strings.ReplaceAll(name, `\`, "/") })
	}
	line.fileVersion = line.Version
	return line.Header, nil
}

func (line *headerLine) check() error {
	const mostDevices = 256
	switch {
	case line.Version < 1:
		return errors.New("it has no format version")
	case line.Rate < 1 || line.Rate > core.MaxRate:
		return fmt.Errorf("the clock rate is %d", line.Rate)
	case len(line.Devices) == 0 || len(line.Devices) > mostDevices:
		return fmt.Errorf("it lists %d devices", len(line.Devices))
	case line.Program == nil:
		return errors.New("it has no program")
	}
	return line.Program.Check()
}
