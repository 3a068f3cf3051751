package host

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"minebus/core"
	"minebus/core/cli"
	"minebus/core/source"
	"minebus/scripts/internal/lua51"
)

// A Script is a compiled Lua file and the modules that it has required. It can
// serve any number of hosts, on one goroutine.
type Script struct {
	file    source.File
	source  string
	chunk   *lua51.Chunk
	modules map[string]*lua51.Chunk
	beside  map[string]bool // what hasModule has found
}

// Load reads and compiles a script.
func Load(file source.File) (*Script, error) {
	source, err := readSource(file)
	if err != nil {
		return nil, err
	}
	return Compile(file, source)
}

// Compile makes a script of a source that stands for a file.
func Compile(file source.File, source string) (*Script, error) {
	chunk, err := compile(file, source)
	return &Script{file: file, source: source, chunk: chunk, modules: map[string]*lua51.Chunk{}, beside: map[string]bool{}}, err
}

// Copy returns the script for use on another goroutine.
func (s *Script) Copy() *Script {
	copied := *s
	copied.modules, copied.beside = maps.Clone(s.modules), maps.Clone(s.beside)
	return &copied
}

func compile(file source.File, source string) (*lua51.Chunk, error) {
	chunk, err := lua51.CompileScript(file.Path, source)
	if err != nil {
		return nil, &cli.ExitError{Status: cli.StatusUsage, Err: err}
	}
	return chunk, nil
}

// Name returns the name of the script's file.
func (s *Script) Name() string { return s.file.Path }

// File returns where the script is from.
func (s *Script) File() source.File { return s.file }

// ReturnLine returns the number of the last line that begins with "return", or else of the last line.
func (s *Script) ReturnLine() int {
	if at := strings.LastIndex("\n"+s.source, "\nreturn"); at >= 0 {
		return 1 + strings.Count(s.source[:at], "\n")
	}
	return 1 + strings.Count(strings.TrimRight(s.source, "\n"), "\n")
}

// Program returns the first of Programs, or "".
func (s *Script) Program() string { return append(s.Programs(), "")[0] }

// Programs returns the files that comments "-- minebus: program NAME" ask for.
func (s *Script) Programs() []string {
	names := s.AsksAll("program")
	for i, name := range names {
		names[i] = s.Locate(name)
	}
	return names
}

// Locate returns the path of a file of that name beside the script, or else the name.
func (s *Script) Locate(name string) string {
	beside := filepath.Join(filepath.Dir(s.file.Path), name)
	if _, err := os.Stat(beside); err == nil && name != "" && !s.file.BuiltIn() {
		return beside
	}
	return name
}

// Asks returns the rest of the first comment "-- minebus: WHAT ...", or "".
func (s *Script) Asks(what string) string { return Asked(s.source, what) }

// Mentions reports whether a text is in the script's own source.
func (s *Script) Mentions(text string) bool { return strings.Contains(s.source, text) }

// AsksAll is Asks for every such comment.
func (s *Script) AsksAll(what string) []string { return askedAll(s.source, what) }

// Asked is Asks for a source that has not been compiled.
func Asked(source, what string) string { return append(askedAll(source, what), "")[0] }

func askedAll(text, what string) (values []string) {
	for comment := range source.Directives(what, core.Source{Name: "script.lua", Text: text}) {
		if isProse := comment.MayBeProse() && strings.ContainsAny(comment.Rest, " \t"); comment.Rest != "" && !isProse {
			values = append(values, comment.Rest)
		}
	}
	return values
}

func moduleFile(name string) string {
	stem := strings.TrimPrefix(strings.TrimSuffix(name, ".lua"), "./")
	return strings.ReplaceAll(stem, ".", "/") + ".lua"
}

// require finds a module in the script's folder or below it.
func (s *Script) require(name string) (*lua51.Chunk, error) {
	if chunk := s.modules[name]; chunk != nil {
		return chunk, nil
	}
	relative := moduleFile(name)
	if !fs.ValidPath(relative) || strings.ContainsAny(relative, `\:`) {
		return nil, fmt.Errorf("module %q is outside the script's folder, and only files in it can be required", name)
	}
	file := s.file.Beside(relative)
	source, err := readSource(file)
	missing := filepath.ToSlash(file.Path)
	if errors.Is(err, fs.ErrNotExist) {
		file = s.file.Beside(strings.TrimSuffix(relative, ".lua") + "/init.lua")
		source, err = readSource(file)
	}
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, fmt.Errorf("module %q not found: there is no file %s", name, missing)
	}
	if err == nil {
		s.modules[name], err = compile(file, source)
	}
	return s.modules[name], err
}
