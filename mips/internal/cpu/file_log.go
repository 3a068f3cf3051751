package cpu

import (
	"os"
	"path/filepath"

	"minebus/core"
)

// LogFiles implements core.FileUser.
func (c *cpu) LogFiles() core.FileLog {
	if c.host.log == nil {
		c.host.log = core.FileLog{}
	}
	return c.host.log
}

// logged returns the log's entry for a file, or one that is thrown away if there is no log.
func (h *hostFiles) logged(name string) *core.LoggedFile {
	if h.log == nil {
		return &core.LoggedFile{}
	}
	name = cleanName(h.relative(name))
	if h.log[name] == nil {
		h.log[name] = &core.LoggedFile{}
	}
	return h.log[name]
}

func cleanName(name string) string { return filepath.ToSlash(filepath.Clean(name)) }

func (h *hostFiles) logOpen(opened openFile) {
	if file := h.logged(opened.name); opened.flags&os.O_TRUNC != 0 {
		file.Written = true
	} else if opened.readable() && !file.Written {
		file.Exists = true
	}
}

// logRead adds what is new, since a rewind has the program read the same bytes again.
func (h *hostFiles) logRead(from openFile, read []byte) {
	file := h.logged(from.name)
	known := int64(len(file.Content)) - from.offset
	if h.log != nil && !file.Written && known >= 0 && known < int64(len(read)) {
		file.Content = append(file.Content, read[known:]...)
	}
}
