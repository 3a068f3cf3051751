package cli

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// respell returns the name of a file beside this one as it was saved. Where the
// name was written, backslashes and other capitals may have done as well.
func (f File) respell(name string) string {
	saved := "."
	for part := range strings.SplitSeq(strings.ReplaceAll(name, `\`, "/"), "/") {
		alike := slices.DeleteFunc(f.entries(filepath.Join(filepath.Dir(f.Path), saved)), func(entry fs.DirEntry) bool {
			return !strings.EqualFold(entry.Name(), part)
		})
		if len(alike) == 1 {
			part = alike[0].Name()
		}
		saved = path.Join(saved, part)
	}
	return saved
}

// entries lists a folder, of which one that cannot be read has none.
func (f File) entries(folder string) (entries []fs.DirEntry) {
	switch {
	case f.InCartridge():
		entries, _ = f.cartridge.ReadDir(folder)
	case !f.BuiltIn():
		entries, _ = os.ReadDir(folder)
	}
	return entries
}
