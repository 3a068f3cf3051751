package scripts

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/extract"
)

const extractedScript = "replay.lua"

var plainWord = text.Pattern(`^[\w./\\:+-]+$`)

// extractAll writes a recording's files and its Lua export, and says how to run that.
func extractAll(c *cli.Catalogue, timeline *replay.Timeline, folder string, out io.Writer) error {
	config := extract.Rename(timeline.Recording().Config, extractedScript)
	config.Cartridge = "" // the folder stands in for it
	files := append([]core.Source{{Name: extractedScript}}, config.Program.Sources...)
	for _, device := range config.Devices {
		if device.Source != "" {
			files = append(files, core.Source{Name: device.Name, Text: device.Source})
		}
	}
	data, leftOut := extract.DataFiles(timeline.FileLog(), files)
	var more []string
	if len(timeline.FileLog()) > 0 {
		more = append(more, "files .")
	}
	var script strings.Builder
	if err := writeLua(c, timeline, config, &script, more...); err != nil {
		return err
	}
	files[0].Text = script.String()
	files = append(files, data...)
	if err := extract.Write(folder, files); err != nil {
		return err
	}
	for _, file := range files {
		fmt.Fprintln(out, text.Safe(filepath.Join(folder, file.Name)))
	}
	if len(leftOut) > 0 {
		return fmt.Errorf("the script will not play as recorded: the program reads %.200q, and no file can safely have that name in %s", leftOut[0], folder)
	}
	if !assemblesAsRecorded(c, config.Program) {
		fmt.Fprintln(out, "These sources do not assemble to the program that was recorded, so the run may differ.")
	}
	path := filepath.Join(folder, extractedScript)
	if !plainWord().MatchString(path) {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	_, err := fmt.Fprintf(out, "Run it with: minebus script %s --show\n", text.Safe(path))
	return err
}

// assemblesAsRecorded matters because playback runs the stored image, and a script the sources.
func assemblesAsRecorded(c *cli.Catalogue, recorded *core.Program) bool {
	sources := cli.Sources{Paths: extract.MainFiles(recorded), Start: extract.StartLabel(recorded)}.Like(recorded)
	sources.Open = func(name string) (io.ReadCloser, error) {
		for _, source := range recorded.Sources {
			if source.Name == filepath.ToSlash(filepath.Clean(name)) {
				return io.NopCloser(strings.NewReader(source.Text)), nil
			}
		}
		return nil, fs.ErrNotExist
	}
	if len(sources.Paths) == 0 {
		return false
	}
	program, _, err := c.Assemble(sources)
	return err == nil && program.Entry == recorded.Entry && slices.EqualFunc(program.Segments, recorded.Segments, func(a, b core.Segment) bool {
		return a.Address == b.Address && bytes.Equal(a.Bytes, b.Bytes)
	})
}
