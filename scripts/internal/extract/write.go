package extract

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"minebus/core"
)

// Write makes all the files below a folder, or none. It replaces nothing, and
// follows no link that leads out.
func Write(folder string, files []core.Source) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for i, file := range files {
		err := create(root, file)
		if err == nil {
			continue
		}
		for _, made := range files[:i] {
			_ = root.Remove(made.Name) // the first error is the one to tell
		}
		if errors.Is(err, fs.ErrExist) {
			return fmt.Errorf("%s is in the way, so nothing was extracted; choose a new folder", filepath.Join(folder, file.Name))
		}
		return fmt.Errorf("nothing was extracted to %s: %w", folder, err)
	}
	return nil
}

func create(root *os.Root, file core.Source) error {
	if err := root.MkdirAll(path.Dir(file.Name), 0o777); err != nil {
		return err
	}
	out, err := root.OpenFile(file.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = out.WriteString(file.Text)
	if err = cmp.Or(err, out.Close()); err != nil {
		_ = root.Remove(file.Name)
	}
	return err
}
