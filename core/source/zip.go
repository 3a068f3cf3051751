package source

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/charmap"
)

// The limits of a zip, together with the zips in it.
const (
	MaxZipBytes   = 512 << 20
	MaxEntries    = 20_000
	MaxZipNesting = 2
)

var errNoZip = errors.New("it is no zip, or is cut short or damaged")

// IsZip reports whether a name ends as a zip's does.
func IsZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// A zipFolder describes a zip as the folder that it stands for.
type zipFolder struct{ fs.FileInfo }

func (zipFolder) IsDir() bool       { return true }
func (zipFolder) Mode() fs.FileMode { return fs.ModeDir | 0o555 }

// An allowance is what a zip and those in it have left of the limits.
type allowance struct {
	bytes   uint64
	entries int
}

// charge trusts the sizes in the headers, since the library fails a read that goes
// past them. A zip that is refused costs nothing.
func (a *allowance) charge(entries []*zip.File) error {
	var size uint64
	for _, entry := range entries {
		size += min(entry.UncompressedSize64, MaxZipBytes+1)
	}
	switch {
	case len(entries) > a.entries:
		return errors.New("it has more entries than the limit of 20,000")
	case size > a.bytes:
		return errors.New("it unpacks to more than the limit of 512 MiB")
	}
	a.bytes, a.entries = a.bytes-size, a.entries-len(entries)
	return nil
}

// openInnerZip reads a zip in place if it is on disk, and else into memory.
func (t *Tree) openInnerZip(at location) layer {
	if at.nesting > MaxZipNesting {
		return layer{err: fmt.Errorf("it is a zip nested deeper than the limit of %d", MaxZipNesting)}
	}
	file, err := at.files.Open(at.inLayer)
	if err != nil {
		return layer{err: err}
	}
	if onDisk, ok := file.(io.ReaderAt); ok {
		t.opened = append(t.opened, file)
		return openZip(onDisk, at.info.Size(), at.layer)
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	if err != nil {
		return layer{err: fmt.Errorf("%w (%w)", errNoZip, err)}
	}
	return openZip(bytes.NewReader(content), int64(len(content)), at.layer)
}

// openZip reads a zip as people make them. In the result, names have forward
// slashes, junk is left out, and a link is the file that it leads to.
func openZip(content io.ReaderAt, size int64, outer layer) layer {
	reader, err := zip.NewReader(content, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // addEntry has a check of its own
		return layer{err: fmt.Errorf("%w (%w)", errNoZip, err)}
	}
	left := outer.left
	if left == nil {
		left = &allowance{MaxZipBytes, MaxEntries}
	}
	if err := left.charge(reader.File); err != nil {
		return layer{err: err}
	}
	files := map[string]*zip.File{}
	for _, entry := range reader.File {
		if err := addEntry(files, entry); err != nil {
			return layer{err: err}
		}
	}
	if err := followLinks(files); err != nil {
		return layer{err: err}
	}
	// The library builds its folders from this list, when the first file is opened.
	tidy := &zip.Reader{}
	for name, entry := range files {
		renamed := *entry
		renamed.Name = name
		tidy.File = append(tidy.File, &renamed)
	}
	return layer{files: tidy, nesting: outer.nesting + 1, left: left}
}

func addEntry(files map[string]*zip.File, entry *zip.File) error {
	const encrypted, longestName = 1, 1024
	written := slashed(entry.Name)
	name := path.Clean(written)
	switch {
	case leadsOutside(written):
		return fmt.Errorf("the entry %.200q leads outside the zip", entry.Name)
	case len(name) > longestName:
		return fmt.Errorf("the name of the entry %.60q is longer than the limit of %d bytes", entry.Name, longestName)
	case name == ".", strings.HasSuffix(written, "/"), entry.Mode().IsDir(), slices.ContainsFunc(strings.Split(name, "/"), isJunk):
		return nil
	case entry.Flags&encrypted != 0:
		return fmt.Errorf("%q needs a password: zip it again without one", name)
	case entry.Method != zip.Store && entry.Method != zip.Deflate:
		return fmt.Errorf("%q is compressed by method %d: zip it again with Deflate, the usual one", name, entry.Method)
	}
	files[name] = entry // of two with one name the later counts, as when unzipping
	return nil
}

// followLinks drops a link to a folder, or to nothing.
func followLinks(files map[string]*zip.File) error {
	const longestChain, longestTarget = 8, 4096
	targets := map[string]string{}
	for name, entry := range files {
		if entry.Mode()&fs.ModeSymlink == 0 {
			continue
		}
		if entry.UncompressedSize64 > longestTarget {
			return fmt.Errorf("the link %q is damaged", name)
		}
		written, err := readEntry(entry)
		if err != nil {
			return err
		}
		target := slashed(string(written))
		if targets[name] = path.Join(path.Dir(name), target); isAbsolute(target) || leadsOutside(targets[name]) {
			return fmt.Errorf("the link %q leads outside the zip", name)
		}
		delete(files, name)
	}
	for name, target := range targets {
		for i := 0; i < longestChain && targets[target] != ""; i++ {
			target = targets[target]
		}
		if entry := files[target]; entry != nil {
			files[name] = entry
		}
	}
	return nil
}

func readEntry(entry *zip.File) ([]byte, error) {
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
