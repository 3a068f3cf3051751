package cli

import (
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

// doubts are what is amiss with a recording, short of a divergence.
type doubts struct {
	tornBytes     int64
	sourcesDiffer bool
	unclosed      bool
}

func (d doubts) addDoubts(fields map[string]any) {
	if d.tornBytes > 0 {
		fields["torn_bytes"] = d.tornBytes
	}
	if d.unclosed {
		fields["unclosed"] = true
	}
	if d.sourcesDiffer {
		fields["sources_differ"] = true
	}
}

// noteDoubts puts them in a verdict, and warns of those that its line does not tell.
func (r *replaying) noteDoubts(recording *replay.Recording, result *verdict) {
	warn := func(message string) {
		fmt.Fprintln(r.messages(), text.Safe("minebus: warning: "+result.file+": "+message))
	}
	result.tornBytes, result.sourcesDiffer = recording.Torn, r.catalogue.sourcesDiffer(recording.Program)
	if result.tornBytes > 0 {
		warn(recording.TornNotice())
	}
	if result.sourcesDiffer {
		warn("its sources do not assemble to the image that ran: they were edited, or the assembler has changed")
	}
}

// sourcesDiffer reports whether a recorded program's sources assemble to
// something other than its image. That is no divergence, since a correction to
// the assembler can cause it.
func (c *Catalogue) sourcesDiffer(program *core.Program) bool {
	if len(program.Sources) == 0 || c.Assemble == nil {
		return false
	}
	opened := make([]bool, len(program.Sources))
	sources := Sources{Open: func(path string) (io.ReadCloser, error) {
		i := slices.IndexFunc(program.Sources, func(s core.Source) bool { return filepath.Clean(s.Name) == filepath.Clean(path) })
		if i < 0 {
			return nil, fs.ErrNotExist
		}
		opened[i] = true
		return io.NopCloser(strings.NewReader(program.Sources[i].Text)), nil
	}}
	// The files that were named are those that no earlier one includes.
	var again *core.Program
	for i, source := range program.Sources {
		if !opened[i] {
			sources.Paths = append(sources.Paths, source.Name)
			again, _, _ = c.Assemble(sources.Like(program))
		}
	}
	return again == nil || !reflect.DeepEqual(again.Segments, program.Segments)
}
