package cpu

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"minebus/core"
	"minebus/core/text"
	"minebus/mips/internal/isa"
)

// The file services keep names and offsets in the machine, and ask the host
// through Machine.Outside. So they rewind, and playback touches no file.

const (
	standardInput = iota
	standardOutput
	standardError
	firstFile
	maxFiles = 32
)

// failed is the -1 that a file service returns.
const failed = ^uint32(0)

type openFile struct {
	name        string // "" if the descriptor is free
	mode        uint32 // as the program gave it
	flags       int    // what that means to os.OpenFile
	permissions os.FileMode
	offset      int64
}

func (f *openFile) readable() bool { return f != nil && f.flags&os.O_WRONLY == 0 }
func (f *openFile) writable() bool { return f != nil && f.flags&(os.O_WRONLY|os.O_RDWR) != 0 }

// marsModes are the values that MARS takes in $a1.
var marsModes = map[uint32]int{0: os.O_RDONLY, 1: os.O_WRONLY | os.O_CREATE | os.O_TRUNC, 9: os.O_WRONLY | os.O_CREATE | os.O_APPEND}

// linuxFlags are the bits that SPIM takes there. They mean the same on any host.
var linuxFlags = map[uint32]int{0x1: os.O_WRONLY, 0x2: os.O_RDWR, 0x40: os.O_CREATE, 0x80: os.O_EXCL, 0x200: os.O_TRUNC, 0x400: os.O_APPEND}

// requestedFile reads the arguments of service 13, and reports whether they are allowed.
func (c *cpu) requestedFile(name string) (file openFile, allowed bool) {
	file = openFile{name: name, mode: c.r[a1], permissions: 0o666}
	if !c.rules.PosixFiles {
		file.flags, allowed = marsModes[file.mode]
		// MARS refuses to open a name twice.
		return file, allowed && !slices.ContainsFunc(c.files[:], func(other openFile) bool { return other.name == name })
	}
	for mask, flag := range linuxFlags {
		if file.mode&mask != 0 {
			file.flags |= flag
		}
	}
	file.permissions = os.FileMode(c.r[a2]).Perm()
	return file, name != "" && file.mode&3 != 3
}

// file returns the open file of the descriptor in $a0, or nil.
func (c *cpu) file() *openFile {
	if c.r[a0] < maxFiles && c.files[c.r[a0]].name != "" {
		return &c.files[c.r[a0]]
	}
	return nil
}

// askHost returns the result of an operation on the host, and whether it worked.
// The record of it is a byte that says which, and then the result.
func (c *cpu) askHost(operation func() ([]byte, error)) ([]byte, bool) {
	answer := c.machine.Outside(func() []byte {
		result, err := operation()
		if err != nil && c.host.failure == nil && core.IsHostFailure(err) {
			c.host.failure = err
		}
		if err != nil && c.machine.Config().FilesDenied && !c.host.warned {
			c.host.warned = true
			c.machine.Refuse(errors.New("this recording's program gets no files unless --files DIR grants them"))
		}
		if err != nil {
			return []byte{0}
		}
		return append([]byte{1}, result...)
	})
	if len(answer) == 0 || answer[0] == 0 {
		return nil, false
	}
	return answer[1:], true
}

func (c *cpu) openFile() *exception {
	name, problem := c.loadString(c.r[a0])
	if problem != nil {
		return problem
	}
	file, allowed := c.requestedFile(string(name))
	c.r[v0] = failed
	free := slices.Index(c.files[firstFile:], openFile{})
	if free < 0 || !allowed {
		return nil
	}
	c.charge(&c.host.meters.opens, 1)
	if _, ok := c.askHost(func() ([]byte, error) { return nil, c.host.open(firstFile+free, file) }); ok {
		c.files[firstFile+free], c.r[v0] = file, uint32(firstFile+free)
		c.host.logOpen(file)
	} else {
		c.explainRefusal(file.name)
	}
	return nil
}

// explainRefusal warns, once, of a name that MARS might have opened. The
// program sees only -1, which it seldom checks.
func (c *cpu) explainRefusal(name string) {
	if c.stderr == nil || c.host.warned || filepath.IsLocal(c.host.relative(name)) {
		return
	}
	c.host.warned = true
	rule := "programs open files only below the working folder"
	if c.host.data != nil {
		rule = "a cartridge opens files only in itself"
	}
	fmt.Fprintf(c.stderr, "%s: warning: cannot open %.200q: %s, or --files DIR\n", text.Safe(c.place(c.pc)), name, rule)
}

func (c *cpu) readFile() *exception {
	const largestArea = isa.DataLimit - isa.ExternBase
	file, length := c.file(), min(int(int32(c.r[a2])), largestArea)
	var content string
	var problem *exception
	switch {
	case length < 0 || c.r[a0] != standardInput && !file.readable():
		c.r[v0] = failed
		return nil
	case length == 0:
	case file == nil:
		content, problem = c.read(core.ReadBytes, length)
	default:
		c.charge(&c.host.meters.fileCalls, 1)
		read, ok := c.askHost(func() ([]byte, error) { return c.host.read(int(c.r[a0]), *file, length) })
		if !ok {
			c.r[v0] = failed
			return nil
		}
		c.host.logRead(*file, read)
		content = string(read)
		file.offset += int64(len(content))
	}
	if problem == nil {
		problem = c.storeBytes(c.r[a1], content)
	}
	if problem == nil {
		c.r[v0] = uint32(len(content))
	}
	return problem
}

func (c *cpu) writeFile() *exception {
	file, toConsole := c.file(), c.r[a0] == standardOutput || c.r[a0] == standardError
	if int32(c.r[a2]) < 0 || !toConsole && !file.writable() {
		c.r[v0] = failed
		return nil
	}
	content, problem := c.loadBytes(c.r[a1], c.r[a2])
	if problem != nil {
		return problem
	}
	c.r[v0] = uint32(len(content))
	if c.r[a0] == standardError && c.stderr != nil {
		_, _ = c.stderr.Write(content) // there is nowhere left to report a failure
		return nil
	}
	if c.r[a0] == standardOutput && c.stdout != nil {
		c.stdout(content)
		return nil
	}
	if toConsole {
		return c.write(content)
	}
	c.charge(&c.host.meters.fileCalls, 1)
	c.charge(&c.host.meters.written, len(content))
	if _, ok := c.askHost(func() ([]byte, error) { return nil, c.host.write(int(c.r[a0]), *file, content) }); ok {
		c.host.logged(file.name).Written = true
		file.offset += int64(len(content))
	} else {
		c.r[v0] = failed
	}
	return nil
}

func (c *cpu) closeFile() *exception {
	file := c.file()
	if file != nil {
		*file = openFile{}
	}
	if c.rules.PosixFiles {
		c.r[v0] = failed * bit(file == nil && c.r[a0] >= firstFile)
	}
	return nil
}
