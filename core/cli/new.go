package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"minebus/core/load"
	"minebus/core/text"
)

func newCommand(c *Catalogue) *cobra.Command {
	var kinds []string
	for _, template := range c.Templates {
		kinds = append(kinds, template.Kind)
	}
	return &cobra.Command{
		Use:   "new " + strings.Join(kinds, "|") + " NAME",
		Short: "Write a short working file to start from",
		Example: `  minebus new bot clever
  minebus new program homework
  minebus new game coins
  minebus new device hardware/lamp`,
		Args:      Needs("a kind and a name"),
		ValidArgs: kinds,
		RunE: func(command *cobra.Command, args []string) error {
			i := slices.Index(kinds, args[0])
			switch {
			case i < 0:
				return fmt.Errorf("there is no kind %q%s", args[0], text.Hint(args[0], kinds))
			case len(args) != 2:
				return fmt.Errorf("give one name, as in: minebus new %s NAME", args[0])
			case c.Templates[i].Folder != nil:
				return writeFolder(c, command.OutOrStdout(), c.Templates[i], args[1])
			}
			return writeTemplate(c.Templates[i], command.OutOrStdout(), args[1])
		},
	}
}

func writeTemplate(t load.Template, out io.Writer, name string) error {
	path := name
	if !strings.HasSuffix(strings.ToLower(name), t.Extension) {
		path += t.Extension
	}
	folder, stem := filepath.Split(path[:len(path)-len(t.Extension)])
	if stem == "" || strings.ContainsAny(stem, "\"\\\n") || text.Safe(path) != path {
		return fmt.Errorf("%q cannot be the name of a %s", name, t.Kind)
	}
	fill := strings.NewReplacer("{name}", stem, "{file}", path).Replace
	if err := writeNew(path, []byte(fill(t.Text))); errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is", path)
	} else if err != nil {
		return err
	}
	fmt.Fprintf(out, "Wrote %s. Try: %s\n", path, fill(t.Next))
	if t.Support == nil {
		return nil
	}
	return writeSupport(t, out, folder)
}

func writeSupport(t load.Template, out io.Writer, folder string) error {
	files, written, updated := t.Support(), 0, 0
	for _, name := range slices.Sorted(maps.Keys(files)) {
		path := filepath.Join(folder, name)
		found, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = writeNew(path, files[name])
			written++
		case err != nil, bytes.Equal(found, files[name]), t.Unedited == nil:
		case t.Unedited(found):
			err = os.WriteFile(path, files[name], 0o644)
			updated++
		default:
			fmt.Fprintf(out, "%s has been edited, and is left as it is. Delete it to get this version's next time.\n", path)
		}
		if err != nil {
			return err
		}
	}
	if written > 0 {
		fmt.Fprintf(out, "Wrote %s for your editor beside it.\n", text.Count(written, "hidden file"))
	}
	if updated > 0 {
		fmt.Fprintf(out, "Updated %s for your editor.\n", text.Count(updated, "hidden file"))
	}
	return nil
}

func writeNew(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Close())
}
