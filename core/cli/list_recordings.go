package cli

import (
	"fmt"
	"io"
	"path/filepath"

	"minebus/core"
	"minebus/core/replay"
	"minebus/core/text"
)

func (c *Catalogue) listRecordings(table io.Writer, all bool) {
	const few = 10
	paths := storedRecordings()
	fmt.Fprintf(table, "Recordings in %s\n", text.Safe(recordingsFolder()))
	if len(paths) == 0 {
		fmt.Fprintln(table, "  none yet")
	}
	for i, path := range paths {
		if i == few && !all {
			fmt.Fprintf(table, "  and %d more: minebus list recordings\n", len(paths)-few)
			return
		}
		fmt.Fprintf(table, "  %s\t%s\n", text.Safe(filepath.Base(path)), text.Safe(c.describeRecording(path)))
	}
}

func (c *Catalogue) describeRecording(path string) string {
	header, last, err := peekRecording(path)
	if err != nil {
		return err.Error()
	}
	if last.Kind != replay.Stop || last.Slot != 0 {
		last.Summary = c.summarize(header, path)
	}
	if last.Summary == nil {
		return header.Program.Name
	}
	return fmt.Sprintf("%s\t%s\t%s\t%.2f s", header.Program.Name, last.Summary.Board, last.Summary.Result, last.Summary.Seconds)
}

// summarize plays a recording that was cut short, unless that is slow or runs its scripts.
func (c *Catalogue) summarize(header replay.Header, path string) *core.Summary {
	const work = 50_000_000
	if hasScriptedDevice(header.Config) {
		return nil
	}
	timeline, _, err := c.openRecording(path, "")
	if err != nil || !timeline.Seek(timeline.Recording().End(), work) {
		return nil
	}
	timeline.Finish()
	if summary, ok := timeline.Machine().Summary(false); ok {
		return &summary
	}
	return nil
}
