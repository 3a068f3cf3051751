package cli

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

// A skimmer reads recordings for listings, many times faster than replay.Parse.
// It drops the digests, and parses each program only once. Whatever is not
// written the usual way goes to the real parser.
type skimmer struct {
	programs sync.Map // the end of a header line, from the program on, to its replay.Header
}

// skim returns a recording. With an error, it may be the part before the damage.
func (s *skimmer) skim(path string) (*replay.Recording, error) {
	raw, err := File{Path: path}.readBytes(replay.MaxSize)
	if err != nil {
		return nil, err
	}
	first, rest, _ := strings.Cut(string(raw), "\n")
	header, err := s.header(first)
	if err != nil {
		content, _ := text.Decode(raw)
		return replay.Parse(content)
	}
	recording := &replay.Recording{Header: header, Entries: make([]replay.Entry, 0, strings.Count(rest, "\n"))}
	number := 1
	for line := range strings.Lines(rest) {
		number++
		entry, plain := plainEntry(line)
		if !plain {
			entry, err = replay.ParseEntry(line, len(recording.Entries)+1)
		}
		switch {
		case plain || err == nil:
			entry.Digest = nil
			recording.Entries = append(recording.Entries, entry)
		case strings.TrimSpace(line) != "" && strings.HasSuffix(line, "\n"):
			return recording, fmt.Errorf("line %d is damaged: %w", number, err)
		}
	}
	return recording, nil
}

func (s *skimmer) header(line string) (replay.Header, error) {
	start, end, found := strings.Cut(line, `,"program":{`)
	if !found || !strings.HasPrefix(start, `{"format":"minebus recording","version":1,`) {
		return replay.ParseHeader(line)
	}
	if seen, known := s.programs.Load(end); known {
		like := seen.(replay.Header)
		header := replay.Header{Config: core.Config{Program: like.Program, Args: like.Args}}
		if err := json.Unmarshal([]byte(start+"}"), &header); err == nil && header.Rate == like.Rate && len(header.Devices) > 0 {
			return header, nil
		}
	}
	header, err := replay.ParseHeader(line)
	if err == nil {
		s.programs.Store(strings.Clone(end), header)
	}
	return header, err
}

// plainEntry reads a whole line of an event for a device whose arguments are whole numbers.
func plainEntry(line string) (e replay.Entry, plain bool) {
	rest, plain := strings.CutPrefix(line, `{"n":`)
	var fields [6]string
	for i, next := range [...]string{`,"count":`, `,"clock":`, `,"device":"`, `","verb":"`, `","args":[`, `],"digest":{`} {
		var found bool
		fields[i], rest, found = strings.Cut(rest, next)
		plain = plain && found && !strings.ContainsAny(fields[i], `"\`)
	}
	number := func(digits string) int64 {
		value, err := strconv.ParseInt(digits, 10, 64)
		plain = plain && err == nil && value >= 0
		return value
	}
	e.Number, e.Count, e.Clock = int(number(fields[0])), uint64(number(fields[1])), uint64(number(fields[2]))
	e.Event = core.Event{Device: fields[3], Verb: fields[4]}
	for arg := range strings.SplitSeq(fields[5], ",") {
		e.Event.Args = append(e.Event.Args, number(arg))
	}
	return e, plain && e.Event.Device != core.Controls && strings.HasSuffix(rest, "}}\n")
}
