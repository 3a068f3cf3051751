// Package archive reads a zip, as people make them, as a file system. Nothing
// is unpacked to disk, and the limits are checked when it is opened.
package archive

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// The limits of a zip, with the zips in it.
const (
	MaxBytes   = 512 << 20
	MaxEntries = 20_000
	MaxNesting = 2
)

// An Archive is an open zip. Its names have forward slashes, its junk is left
// out, and a link is the file that it leads to.
type Archive struct {
	fs.FS
	file *os.File
}

// IsZip reports whether a name ends as a zip's does.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// IsJunk reports whether a file or folder is something that a desktop leaves behind.
func IsJunk(name string) bool {
	return strings.HasPrefix(name, "._") || slices.Contains([]string{"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini"}, name)
}

// Open opens a zip. Each zip in it is a folder, and is held in memory.
func Open(name string) (*Archive, error) { return open(name, MaxBytes) }

// Skim is Open for a glance: a large zip within the zip stays a file.
func Skim(name string) (*Archive, error) { return open(name, 1<<20) }

// OpenOuter is Open, but each zip in it stays a file, so that a bad one is no error.
func OpenOuter(name string) (*Archive, error) { return open(name, 0) }

func open(name string, largestInner uint64) (*Archive, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a plain file", name)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	x := index{largestInner: largestInner, files: map[string]*zip.File{}}
	reader, err := newReader(file, info.Size())
	if err == nil {
		err = x.add(reader, ".", 0)
	}
	if err == nil {
		err = x.followLinks()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", name, err), file.Close())
	}
	// The library builds its folders from this list, when the first file is opened.
	tidy := &zip.Reader{}
	for name, entry := range x.files {
		renamed := *entry
		renamed.Name = name
		tidy.File = append(tidy.File, &renamed)
	}
	return &Archive{tidy, file}, nil
}

// Close closes the zip's file.
func (a *Archive) Close() error { return a.file.Close() }

func newReader(content io.ReaderAt, size int64) (*zip.Reader, error) {
	reader, err := zip.NewReader(content, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // index.add has a check of its own
		return nil, fmt.Errorf("it is no zip, or is cut short or damaged (%w)", err)
	}
	return reader, nil
}

// An index gathers the files of a zip and of those in it.
type index struct {
	files               map[string]*zip.File
	entries             int
	bytes, largestInner uint64
}

// add trusts the sizes in the headers, since the library fails a read that goes past them.
func (x *index) add(reader *zip.Reader, folder string, depth int) error {
	if x.entries += len(reader.File); x.entries > MaxEntries {
		return errors.New("it has more entries than the limit of 20,000")
	}
	for _, entry := range reader.File {
		if x.bytes += min(entry.UncompressedSize64, MaxBytes+1); x.bytes > MaxBytes {
			return errors.New("it unpacks to more than the limit of 512 MiB")
		}
	}
	for _, entry := range reader.File {
		if err := x.addEntry(entry, folder, depth); err != nil {
			return err
		}
	}
	return nil
}

func (x *index) addEntry(entry *zip.File, folder string, depth int) error {
	const encrypted, longestName = 1, 1024
	written := slashed(entry.Name)
	name := path.Join(folder, written)
	switch {
	case leadsOutside(written):
		return fmt.Errorf("the entry %.200q leads outside the zip", entry.Name)
	case len(name) > longestName:
		return fmt.Errorf("the name of the entry %.60q is longer than the limit of %d bytes", entry.Name, longestName)
	case name == folder, strings.HasSuffix(written, "/"), entry.Mode().IsDir(), slices.ContainsFunc(strings.Split(name, "/"), IsJunk):
		return nil
	case entry.Flags&encrypted != 0:
		return fmt.Errorf("%q needs a password: zip it again without one", name)
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		return fmt.Errorf("%q is compressed by method %d: zip it again with Deflate, the usual one", name, entry.Method)
	case IsZip(name) && depth == MaxNesting:
		return fmt.Errorf("%q is a zip nested deeper than the limit of %d", name, MaxNesting)
	case IsZip(name) && entry.UncompressedSize64 <= x.largestInner:
		content, err := read(entry)
		if err != nil {
			return err
		}
		if inner, err := newReader(bytes.NewReader(content), int64(len(content))); err == nil {
			return x.add(inner, name, depth+1)
		}
	}
	x.files[name] = entry // of two with one name the later counts, as when unzipping
	return nil
}

// followLinks drops a link to a folder, or to nothing.
func (x *index) followLinks() error {
	const longestChain, longestTarget = 8, 4096
	targets := map[string]string{}
	for name, entry := range x.files {
		if entry.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		if entry.UncompressedSize64 > longestTarget {
			return fmt.Errorf("the link %q is damaged", name)
		}
		written, err := read(entry)
		if err != nil {
			return err
		}
		target := slashed(string(written))
		if targets[name] = path.Join(path.Dir(name), target); isAbsolute(target) || leadsOutside(targets[name]) {
			return fmt.Errorf("the link %q leads outside the zip", name)
		}
		delete(x.files, name)
	}
	for name, target := range targets {
		for i := 0; i < longestChain && targets[target] != ""; i++ {
			target = targets[target]
		}
		if entry := x.files[target]; entry != nil {
			x.files[name] = entry
		}
	}
	return nil
}

func read(entry *zip.File) ([]byte, error) {
	var content bytes.Buffer
	content.Grow(int(entry.UncompressedSize64) + bytes.MinRead)
	file, err := entry.Open()
	if err == nil {
		_, err = content.ReadFrom(file)
		err = errors.Join(err, file.Close())
	}
	if err != nil {
		return nil, fmt.Errorf("%q is damaged: %w", entry.Name, err)
	}
	return content.Bytes(), nil
}

// slashed reads a name that is not UTF-8 as code page 437, the format's default.
func slashed(name string) string {
	if strings.ToValidUTF8(name, "") != name {
		var letters []rune
		for _, b := range []byte(name) {
			letters = append(letters, charmap.CodePage437.DecodeByte(b))
		}
		name = string(letters)
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func isAbsolute(name string) bool {
	return strings.HasPrefix(name, "/") || len(name) > 1 && name[1] == ':'
}

func leadsOutside(name string) bool {
	return name != "/" && (isAbsolute(name) || !fs.ValidPath(path.Clean(name)))
}
