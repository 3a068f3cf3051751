package cli

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"minebus/core/load"
	"minebus/core/text"
)

// writeFolder writes a template that is a cartridge.
func writeFolder(c *Catalogue, out io.Writer, t load.Template, name string) error {
	folder := filepath.Clean(name)
	if name == "" || text.Safe(name) != name || strings.Contains(name, "\n") {
		return fmt.Errorf("%q cannot be the name of a %s", name, t.Kind)
	}
	if _, err := os.Lstat(folder); err == nil {
		if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
			return fmt.Errorf("%s exists already, and is left as it is", folder)
		}
	}
	whole, _ := filepath.Abs(folder)
	fill := strings.NewReplacer("{name}", filepath.Base(whole), "{file}", c.ExplicitPath(folder)).Replace
	var names []string
	err := fs.WalkDir(t.Folder, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(t.Folder, path)
		if err != nil {
			return err
		}
		names = append(names, path)
		return writeNew(filepath.Join(folder, path), []byte(fill(string(content))))
	})
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s, with %s. Try: %s\n", folder, strings.Join(names, ", "), fill(t.Next))
	for _, other := range c.Templates {
		if other.Kind == load.CompanionKind && other.Support != nil {
			return writeSupport(other, io.Discard, folder)
		}
	}
	return nil
}
