package host

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"minebus/scripts/internal/lua51"
)

// A builtIn is a file of ours that any script can require.
type builtIn struct {
	files fs.FS
	path  string
}

var builtIns = map[string]builtIn{}

// RegisterBuiltIns offers the Lua files of some folders to require. It is for an init function.
func RegisterBuiltIns(files fs.FS, folders ...string) {
	for _, folder := range folders {
		paths, _ := fs.Glob(files, folder+"/*.lua") // fails only for a malformed pattern
		for _, file := range paths {
			builtIns[strings.TrimSuffix(path.Base(file), ".lua")] = builtIn{files, file}
		}
	}
}

// offerModules lets require find our modules, where the script has no file of that name.
func (h *Host) offerModules() {
	offer := func(name string, open func(*lua.LState) lua.LValue) {
		if !h.options.Script.hasModule(name) {
			h.Lua.Preload(name, open)
		}
	}
	for name, file := range builtIns {
		offer(name, func(l *lua.LState) lua.LValue { return h.openBuiltIn(l, name, file) })
	}
	for _, binding := range h.options.Bindings {
		for name, open := range binding.Modules {
			offer(name, func(*lua.LState) lua.LValue { return open(h) })
		}
	}
}

// openBuiltIn runs a built-in with globals of its own, in front of the script's.
// It returns what the file returns, or else those globals.
func (h *Host) openBuiltIn(l *lua.LState, name string, file builtIn) lua.LValue {
	globals, inherited, meta := l.NewTable(), l.NewTable(), l.NewTable()
	globals.Metatable, inherited.Metatable = meta, l.NewTable()
	meta.RawSetString("__index", inherited)
	inherited.Metatable.(*lua.LTable).RawSetString("__index", l.G.Global)

	// What a built-in requires is ours too, whatever files lie beside the script.
	loaded := map[string]lua.LValue{}
	inherited.RawSetString("require", l.NewFunction(func(l *lua.LState) int {
		name := l.CheckString(1)
		if loaded[name] == nil {
			loaded[name] = h.openFor(l, file, name, globals)
		}
		return lua51.Push(l, loaded[name])
	}))
	chunk, err := h.options.Script.compileBuiltIn(file)
	h.Check(l, err)
	if module := lua51.RunModule(l, chunk, name, globals); module != lua.LNil {
		return module
	}
	return globals
}

// openFor opens a module that a built-in requires.
func (h *Host) openFor(l *lua.LState, parent builtIn, name string, globals *lua.LTable) lua.LValue {
	for _, binding := range h.options.Bindings {
		if open := binding.Modules[name]; open != nil {
			return open(h)
		}
	}
	chunk, err := h.options.Script.compileBuiltIn(builtIn{parent.files, path.Join(path.Dir(parent.path), moduleFile(name))})
	if file, found := builtIns[name]; found && errors.Is(err, fs.ErrNotExist) {
		return h.openBuiltIn(l, name, file)
	}
	h.Check(l, err)
	return lua51.RunModule(l, chunk, name, globals)
}

// compileBuiltIn keeps the chunk under a name that no module can have.
func (s *Script) compileBuiltIn(file builtIn) (*lua51.Chunk, error) {
	key := ":" + file.path
	if chunk := s.modules[key]; chunk != nil {
		return chunk, nil
	}
	source, err := fs.ReadFile(file.files, file.path)
	if err == nil {
		s.modules[key], err = lua51.Compile(path.Base(file.path), string(source))
	}
	return s.modules[key], err
}

// hasModule reports whether a file beside the script, other than itself, has a module's name.
func (s *Script) hasModule(name string) bool {
	if _, known := s.beside[name]; !known && !s.file.BuiltIn() {
		file := s.file.Beside(moduleFile(name))
		_, err := file.ReadText(lua51.MaxSource)
		s.beside[name] = !errors.Is(err, fs.ErrNotExist) && file.Path != filepath.Clean(s.file.Path)
	}
	return s.beside[name]
}

// Assisted reports help that a person's best time must not have had.
func (h *Host) Assisted(how string) {
	if h.options.Assisted != nil {
		h.options.Assisted(how)
	}
}
