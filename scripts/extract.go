package scripts

import (
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"strings"

	"minebus/core"
	"minebus/core/load"
	"minebus/core/replay"
	"minebus/core/text"
	"minebus/scripts/internal/extract"
)

const extractedScript = "replay.lua"

var plainWord = text.Pattern(`^[\w./\\:+-]+$`)

// extractAll writes a recording's files and its Lua export, and says how to run that.
func extractAll(c *load.Catalogue, timeline *replay.Timeline, folder string, out io.Writer) error {
	config := extract.Rename(timeline.Recording().Config, extractedScript)
	config.Cartridge = "" // the folder stands in for it
	files := append([]core.Source{{Name: extractedScript}}, config.Program.Sources...)
	for _, device := range config.Devices {
		if device.Source != "" {
			files = append(files, core.Source{Name: device.Name, Text: device.Source})
		}
	}
	read := core.FileLog{}
	maps.Copy(read, timeline.FileLog())
	for _, asset := range timeline.Machine().Assets() {
		read[asset.Name] = &core.LoggedFile{Exists: asset.Exists(), Content: asset.Content}
	}
	data, leftOut := extract.DataFiles(read, files)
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
	if c.SourcesDiffer(config.Program) { // playback runs the stored image, and a script the sources
		fmt.Fprintln(out, "These sources do not assemble to the program that was recorded, so the run may differ.")
	}
	path := filepath.Join(folder, extractedScript)
	if !plainWord().MatchString(path) {
		path = "'" + strings.ReplaceAll(path, "'", `'\''`) + "'"
	}
	_, err := fmt.Fprintf(out, "Run it with: minebus script %s --show\n", text.Safe(path))
	return err
}
