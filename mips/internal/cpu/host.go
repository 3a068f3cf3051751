package cpu

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"minebus/core"
)

// maxWritten keeps a runaway program from filling the disk.
const maxWritten = 256 << 20

// hostFiles are the real files behind the program's descriptors. Each operation
// is given the whole openFile, since after a rewind the handle may belong to another file.
type hostFiles struct {
	folder  string
	data    fs.FS // nil unless the program is a cartridge
	handles [maxFiles]handle
	written int
	warned  bool // of a name outside the folder

	meters  meters
	failure error // the first that was the fault of the host

	log core.FileLog // nil unless asked for
	// inMemory, unless nil, takes all writes. A nil file in it does not exist.
	inMemory map[string]*memoryFile
}

type handle struct {
	name string
	mode uint32
	file hostFile
}

func (h *hostFiles) open(descriptor int, wanted openFile) (err error) {
	var file hostFile
	if name := h.relative(wanted.name); h.inMemory != nil {
		file, err = h.openInMemory(name, wanted.flags)
	} else {
		file, err = h.openAnywhere(name, wanted.flags, wanted.permissions)
	}
	if err != nil {
		return err
	}
	_ = h.handles[descriptor].close() // writes are unbuffered, so nothing can be lost
	h.handles[descriptor] = handle{wanted.name, wanted.mode, file}
	return nil
}

func (h *hostFiles) openInFolder(name string, flags int, permissions os.FileMode) (*os.File, error) {
	if h.folder == "" {
		return nil, errors.New("no files are allowed")
	}
	root, err := os.OpenRoot(h.folder)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	// Opening a pipe or a terminal could block for ever.
	if info, err := root.Stat(name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	return root.OpenFile(name, flags, permissions)
}

// relative takes Windows separators, and absolute names inside the folder.
func (h *hostFiles) relative(name string) string {
	name = filepath.FromSlash(strings.ReplaceAll(name, `\`, "/"))
	if folder, err := filepath.Abs(h.folder); err == nil && filepath.IsAbs(name) {
		if inside, err := filepath.Rel(folder, name); err == nil {
			return inside
		}
	}
	return name
}

func (h *hostFiles) fileOf(descriptor int, wanted openFile) (hostFile, error) {
	if held := h.handles[descriptor]; held.name != wanted.name || held.mode != wanted.mode {
		wanted.flags &^= os.O_TRUNC | os.O_EXCL
		if err := h.open(descriptor, wanted); err != nil {
			return nil, err
		}
	}
	return h.handles[descriptor].file, nil
}

func (h *hostFiles) read(descriptor int, wanted openFile, length int) ([]byte, error) {
	file, err := h.fileOf(descriptor, wanted)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.NewSectionReader(file, wanted.offset, int64(length)))
}

func (h *hostFiles) write(descriptor int, wanted openFile, bytes []byte) error {
	if h.written+len(bytes) > maxWritten {
		return errors.New("too much written")
	}
	h.written += len(bytes)
	opened, err := h.fileOf(descriptor, wanted)
	file, writable := opened.(writableFile)
	switch {
	case err != nil:
	case !writable:
		err = fs.ErrPermission
	case wanted.flags&os.O_APPEND != 0:
		_, err = file.Write(bytes)
	default:
		_, err = file.WriteAt(bytes, wanted.offset)
	}
	return err
}

func (h *hostFiles) close() error {
	var err error
	for i := range h.handles {
		err = errors.Join(err, h.handles[i].close())
	}
	return err
}

func (h *handle) close() error {
	file := h.file
	if *h = (handle{}); file == nil {
		return nil
	}
	return file.Close()
}
