package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Stdout is the name of an output that goes to standard output.
const Stdout = "-"

// sourceExtensions are those of programs, scripts and zips, which no output may have.
var sourceExtensions = []string{".asm", ".s", ".mips", ".lua", ".zip"}

// A Format is what an output holds.
type Format struct {
	// Extension is the usual one, such as ".csv".
	Extension string
	// Start is a regular expression for the first bytes of every such output.
	Start string
}

// WriteOutput is Write for a file that a user has named, which may be Stdout.
// What cannot be replaced, such as a file in a read-only folder, is written in place.
func WriteOutput(path string, content []byte) error {
	if stream := ownStream(path); stream != nil {
		_, err := stream.Write(content)
		return err
	}
	err := Write(path, content)
	if errors.Is(err, fs.ErrPermission) {
		return os.WriteFile(path, content, 0o644)
	}
	return err
}

// CheckOutput says why WriteOutput would fail or would destroy someone's work.
// The inputs are the files and folders that the command reads; any that do not
// exist are ignored.
func CheckOutput(path string, format Format, inputs []string) error {
	if IsStream(path) {
		return nil
	}
	if err := CheckName(path); err != nil && extension(Resolve(path)) != format.Extension {
		return err
	}
	info, err := os.Stat(path)
	if err != nil || info.IsDir() {
		return CheckReplace(path)
	}
	if err := checkExisting(path, info, format, inputs); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return unwritable(path, err)
	}
	return file.Close()
}

// CheckName refuses a path that is named like a program, a script or a zip, or is a link to one.
func CheckName(path string) error {
	if slices.Contains(sourceExtensions, extension(path)) || slices.Contains(sourceExtensions, extension(Resolve(path))) {
		return fmt.Errorf("%s: that is the name of a source file or a zip; name another file", path)
	}
	return nil
}

func extension(path string) string { return strings.ToLower(filepath.Ext(path)) }

// checkExisting lets an output replace an earlier one of its format, even in an
// input folder. Elsewhere it may also replace an empty file, or one with its extension.
func checkExisting(path string, info fs.FileInfo, format Format, inputs []string) error {
	if slices.ContainsFunc(inputs, func(input string) bool { return leadsTo(input, info) }) {
		return fmt.Errorf("%s: this command reads that file; name another", path)
	}
	start, err := readStart(path)
	if err != nil {
		return unwritable(path, err)
	}
	if earlier, err := regexp.MatchString(`\A(?:`+format.Start+`)`, start); earlier || err != nil {
		return err
	}
	ownExtension := extension(Resolve(path)) == format.Extension && CheckName(path) == nil
	if start == "" && ownExtension {
		return nil
	}
	for _, input := range inputs {
		if contains(input, info) {
			return fmt.Errorf("%s: that file is in %s, which this command reads; name another", path, input)
		}
	}
	otherData := strings.HasPrefix(start, "{") || strings.HasPrefix(start, "PK\x03\x04") // a recording, a store or a zip
	if start != "" && (otherData || !ownExtension) {
		return fmt.Errorf("%s: that file holds something else, so it is not replaced; name another, or delete it", path)
	}
	return nil
}

func leadsTo(path string, file fs.FileInfo) bool {
	info, err := os.Stat(path)
	return err == nil && os.SameFile(info, file)
}

// contains reports whether a file, or a link to it, is anywhere below a folder.
func contains(folder string, file fs.FileInfo) (found bool) {
	if folder == "" {
		return false
	}
	_ = filepath.WalkDir(Resolve(folder), func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is no input
		if found = leadsTo(path, file); found {
			return fs.SkipAll
		}
		return nil
	})
	return found
}

func readStart(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 1024))
	return string(start), err
}

// CheckReplace says why Write would fail, and leaves nothing behind.
func CheckReplace(path string) error {
	info, err := os.Stat(path)
	switch {
	case err == nil && info.IsDir():
		return fmt.Errorf("%s: that is a folder; name a file", path)
	case err == nil && !info.Mode().IsRegular():
		return nil
	case err == nil || errors.Is(err, fs.ErrNotExist):
		err = tryFolder(filepath.Dir(Resolve(path)))
	}
	return unwritable(path, err)
}

// CheckFolder says why no file could be made in a folder, which need not exist yet.
func CheckFolder(path string) error {
	if path == Stdout {
		return fmt.Errorf("%s: standard output cannot hold a folder of files; name a folder", path)
	}
	nearest := filepath.Clean(path)
	for isAbsent(nearest) && nearest != filepath.Dir(nearest) {
		nearest = filepath.Dir(nearest)
	}
	return unwritable(path, tryFolder(nearest))
}

// IsStream reports whether writing to a path adds to what was written before.
func IsStream(path string) bool {
	info, err := os.Stat(path)
	return ownStream(path) != nil || err == nil && !info.IsDir() && !info.Mode().IsRegular()
}

// ownStream returns the standard output or error that a path stands for, or nil.
// If that is redirected to a file, replacing it would lose what was printed.
func ownStream(path string) *os.File {
	if path == Stdout {
		return os.Stdout
	}
	for _, stream := range []*os.File{os.Stdout, os.Stderr} {
		if open, err := stream.Stat(); err == nil && leadsTo(path, open) {
			return stream
		}
	}
	return nil
}

func unwritable(path string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: it cannot be written: %w", path, cmp.Or(errors.Unwrap(err), err))
}

func tryFolder(folder string) error {
	file, err := os.CreateTemp(folder, ".*.tmp")
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}
