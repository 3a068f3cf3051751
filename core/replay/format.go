package replay

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
)

// version is the format that is written. Every earlier one must stay readable.
const version = 4

// firstSlashedVersion is the first whose source names have slashes even if it was written on Windows.
const firstSlashedVersion = 4

// MaxSize is the largest recording, in bytes.
const MaxSize = 256 << 20

const formatName = "minebus recording"

// The verbs of the lines that are not deliveries.
const (
	answerVerb = "outside"
	rewindVerb = "rewind"
	stopVerb   = "stop"
)

// A signature is the part of the header that every version has.
type signature struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type headerLine struct {
	signature
	Header
	// Args hides the Config's, since JSON strings cannot hold all bytes.
	Args []argument `json:"args"`
}

// renameSources returns a copy of a program, since machines and recordings share the original.
func renameSources(program *core.Program, rename func(string) string) *core.Program {
	renamed := *program
	renamed.Sources = slices.Clone(program.Sources)
	for i, source := range renamed.Sources {
		renamed.Sources[i].Name = rename(source.Name)
	}
	return &renamed
}

type entryLine struct {
	Number  int           `json:"n"`
	Count   uint64        `json:"count"`
	Clock   uint64        `json:"clock"`
	Device  name          `json:"device"`
	Verb    name          `json:"verb"`
	Args    []argument    `json:"args,omitempty"`
	Answer  []byte        `json:"answer,omitempty"`
	Summary *core.Summary `json:"summary,omitempty"`
	Slot    int           `json:"slot,omitempty"`
	Game    int           `json:"game,omitempty"`
	Digest  core.Digest   `json:"digest,omitempty"`
	Remark  *remark       `json:"said,omitempty"`
	// One of Mark and Asset is set, and nothing else, on a line that is no entry.
	Mark  *gameMark   `json:"mark,omitempty"`
	Asset *core.Asset `json:"asset,omitempty"`
}

// An assetLine holds a file for all of the recording, wherever the line stands.
type assetLine struct {
	Asset core.Asset `json:"asset"`
}

func (e *Entry) line() entryLine {
	line := entryLine{Number: e.Number, Count: e.Count, Clock: e.Clock, Device: core.Controls, Digest: e.Digest, Remark: e.remark}
	switch e.Kind {
	case Delivery:
		line.Device, line.Verb, line.Args = name(e.Event.Device), name(e.Event.Verb), arguments(e.Event.Args)
	case Answer:
		line.Verb, line.Answer = answerVerb, e.Answer
	case Rewind:
		line.Verb, line.Game = rewindVerb, e.Game
	case Stop:
		line.Verb, line.Summary, line.Slot = stopVerb, e.Summary, e.Slot
	}
	if e.Kind == Rewind || e.Slot != 0 {
		line.Args = arguments([]uint64{uint64(e.To.Entry), e.To.Count, e.To.Clock})
	}
	return line
}

// entry converts the line at a place in the file.
func (line *entryLine) entry(place int) (Entry, error) {
	e := Entry{Number: line.Number, Moment: Moment{line.Count, line.Clock}, Digest: line.Digest, remark: line.Remark}
	var args []any
	for _, arg := range line.Args {
		args = append(args, arg.value)
	}
	switch own := line.Device == core.Controls; {
	case line.Device == "" || line.Verb == "":
		return e, errors.New("it names no device or no verb")
	case own && line.Verb == answerVerb:
		e.Kind, e.Answer = Answer, line.Answer
	case own && line.Verb == stopVerb:
		e.Kind, e.Summary = Stop, line.Summary
		if to, ok := position(args, place); ok { // a damaged slot is only an empty one
			e.Slot, e.To = line.Slot, to
		}
	case own && line.Verb == rewindVerb:
		to, ok := position(args, place)
		if !ok {
			return e, errors.New("a rewind needs an entry, a count and a clock value")
		}
		e.Kind, e.To, e.Game = Rewind, to, line.Game
	default:
		e.Event = core.Event{Device: string(line.Device), Verb: string(line.Verb), Args: args}
	}
	return e, nil
}

// position reads the entry, count and clock value that the line at a place refers to.
func position(args []any, place int) (Position, bool) {
	var to [3]int64
	if len(args) < len(to) {
		return Position{}, false
	}
	for i := range to {
		number, whole := args[i].(int64)
		if !whole || number < 0 {
			return Position{}, false
		}
		to[i] = number
	}
	// A target that is not earlier can only be tampering, which playback reports.
	return Position{int(min(to[0], int64(place-1))), Moment{uint64(to[1]), uint64(to[2])}}, true
}

// An argument is a number, a boolean, or a string. A string that is not UTF-8
// is written as {"base64": ...}.
type argument struct{ value any }

type encodedBytes struct {
	Base64 *string `json:"base64"`
}

func arguments[T any](values []T) []argument {
	args := make([]argument, len(values))
	for i, value := range values {
		args[i] = argument{value}
	}
	return args
}

func (a argument) MarshalJSON() ([]byte, error) {
	switch value := a.value.(type) {
	case int64:
		return strconv.AppendInt(nil, value, 10), nil
	case string:
		return name(value).MarshalJSON()
	}
	written, err := json.Marshal(a.value)
	if _, isFloat := a.value.(float64); isFloat && !strings.ContainsAny(string(written), ".e") {
		written = append(written, ".0"...)
	}
	return written, err
}

func (a *argument) UnmarshalJSON(written []byte) error {
	var whole int64
	if string(written) != "null" && json.Unmarshal(written, &whole) == nil {
		a.value = whole
		return nil
	}
	var encoded encodedBytes
	if json.Unmarshal(written, &encoded) == nil && encoded.Base64 != nil {
		bytes, err := base64.StdEncoding.DecodeString(*encoded.Base64)
		a.value = string(bytes)
		return err
	}
	if err := json.Unmarshal(written, &a.value); err != nil {
		return err
	}
	switch a.value.(type) {
	case float64, string, bool:
		return nil
	}
	return fmt.Errorf("%.20s is not a number, a string or a boolean", written)
}
