package api

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"minebus/core/text"
)

const folder = ".minebus"

// seal ends in a checksum of the rest of its file, by which any version can tell that nobody has edited it.
const seal = "minebus new updates this file unless it is edited. Checksum: "

var sealed = text.Pattern(regexp.QuoteMeta(seal) + `([0-9a-f]+)`)

// LuaJIT is the dialect with bit and goto. libraries.lua stands in for the libraries that are switched off.
const settings = `{
  "$comment": "` + seal + `",
  "runtime.version": "LuaJIT",
  "runtime.builtin": {
    "basic": "disable", "debug": "disable", "io": "disable", "os": "disable", "package": "disable",
    "ffi": "disable", "jit": "disable", "jit.profile": "disable", "jit.util": "disable",
    "string.buffer": "disable", "table.clear": "disable", "table.new": "disable"
  },
  "workspace.library": ["` + folder + `"],
  "diagnostics.disable": ["lowercase-global"]
}
`

// unsealed are the checksums of what release b90c049 wrote.
var unsealed = []string{
	"0c41b3a02db6d71d", // .luarc.json
	"8b0216312a35c5af", // bot.lua
	"c40e44e862b5c40a", // device.lua
	"a34b3d7fd83cbd7b", // minebus.lua
	"390f54068cb88e00", // scenario.lua
	"aa9ac45d4152ec35", // solver.lua
}

// EditorFiles returns what the Lua language server needs to know our API, by path.
func EditorFiles() map[string][]byte {
	files := map[string][]byte{".luarc.json": withChecksum(settings)}
	names, _ := fs.Glob(Files, "*.lua")
	for _, name := range names {
		source, _ := Files.ReadFile(name)
		files[path.Join(folder, name)] = withChecksum(string(source) + "\n-- " + seal + "\n")
	}
	return files
}

// Unedited reports whether a file is one of EditorFiles, just as this or another version wrote it.
func Unedited(content []byte) bool {
	text := string(content)
	if match := sealed().FindStringSubmatch(text); match != nil {
		return match[1] == checksum(strings.Replace(text, match[0], seal, 1))
	}
	return slices.Contains(unsealed, checksum(text))
}

func withChecksum(text string) []byte {
	return []byte(strings.Replace(text, seal, seal+checksum(text), 1))
}

// checksum ignores the line ends that Git may have changed.
func checksum(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}
