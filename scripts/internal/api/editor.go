package api

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"minebus/core/text"
)

const folder = ".minebus"

// checksumLabel is followed by a checksum of the rest of its file, by which any version can tell that nobody has edited it.
const checksumLabel = "minebus new updates this file unless it is edited. Checksum: "

var checksumPattern = text.Pattern(regexp.QuoteMeta(checksumLabel) + `([0-9a-f]+)`)

// LuaJIT is the dialect with bit and goto. libraries.lua stands in for the libraries that are switched off.
const settings = `{
  "$comment": "` + checksumLabel + `",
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

// EditorFiles returns what the Lua language server needs to know our API, by path.
func EditorFiles() map[string][]byte {
	files := map[string][]byte{".luarc.json": withChecksum(settings)}
	names, _ := fs.Glob(Files, "*.lua")
	for _, name := range names {
		source, _ := Files.ReadFile(name)
		files[path.Join(folder, name)] = withChecksum(string(source) + "\n-- " + checksumLabel + "\n")
	}
	return files
}

// Unedited reports whether a file is one of EditorFiles, just as this or another version wrote it.
func Unedited(content []byte) bool {
	text := string(content)
	match := checksumPattern().FindStringSubmatch(text)
	return match != nil && match[1] == checksum(strings.Replace(text, match[0], checksumLabel, 1))
}

func withChecksum(text string) []byte {
	return []byte(strings.Replace(text, checksumLabel, checksumLabel+checksum(text), 1))
}

// checksum ignores the line ends that Git may have changed.
func checksum(text string) string {
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.ReplaceAll(text, "\r\n", "\n"))))
}
