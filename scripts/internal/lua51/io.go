package lua51

import (
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

const printCost = 100

// A stream gathers text into lines, since hosts show and record whole lines.
type stream struct {
	partial buffer
	print   func(line string)
	file    io.Writer // Unless nil, this takes the place of print.
}

func (out *stream) write(l *lua.LState, text string) {
	charge(l, callCost+len(text)/bytesPerStep)
	out.partial.l = l
	for piece := range strings.Lines(text) {
		piece, complete := strings.CutSuffix(piece, "\n")
		out.partial.add(piece)
		if complete {
			charge(l, printCost)
			out.endLine("")
		}
	}
}

// endLine prints the partial line and the rest of it.
func (out *stream) endLine(rest string) { out.flush(rest, "\n") }

func (out *stream) flush(rest, ending string) {
	line := string(out.partial.bytes) + rest
	out.partial = buffer{l: out.partial.l}
	if out.file != nil {
		_, _ = io.WriteString(out.file, line+ending)
	} else if out.print != nil {
		out.print(line)
	}
}

// endPartialLines prints what io.write has left without a newline.
func (s *State) endPartialLines() {
	for _, out := range [...]*stream{&s.hosted.stdout, &s.hosted.stderr} {
		if len(out.partial.bytes) > 0 {
			out.flush("", "")
		}
	}
}

var (
	ioLibrary   = []function{{"flush", succeed}, {"output", ioOutput}, {"type", ioType}, {"write", ioWrite}}
	fileMethods = []function{{"__tostring", fileTostring}, {"flush", succeed}, {"setvbuf", succeed}, {"write", fileWrite}}
)

func (s *State) newIO() *lua.LTable {
	s.hosted.stderr.print = s.options.Print
	s.hosted.stdout.file, s.hosted.stderr.file = s.options.Host.Stdout, s.options.Host.Stderr
	methods, library := s.newLibrary(fileMethods), s.newLibrary(ioLibrary)
	methods.RawSetString("__index", methods)
	s.hosted.output = &lua.LUserData{Value: &s.hosted.stdout, Env: s.L.Env, Metatable: methods}
	library.RawSetString("stdout", s.hosted.output)
	library.RawSetString("stderr", &lua.LUserData{Value: &s.hosted.stderr, Env: s.L.Env, Metatable: methods})
	return library
}

func asStream(value lua.LValue) *stream {
	if file, ok := value.(*lua.LUserData); ok {
		out, _ := file.Value.(*stream)
		return out
	}
	return nil
}

func streamArg(l *lua.LState) *stream {
	out := asStream(l.Get(1))
	if out == nil {
		badType(l, 1, "FILE*")
	}
	return out
}

func succeed(l *lua.LState) int { return Push(l, lua.LTrue) }

func writeArguments(l *lua.LState, out *stream, first int) int {
	for i := first; i <= l.GetTop(); i++ {
		out.write(l, stringArg(l, i))
	}
	return succeed(l)
}

func ioWrite(l *lua.LState) int   { return writeArguments(l, asStream(stateOf(l).hosted.output), 1) }
func fileWrite(l *lua.LState) int { return writeArguments(l, streamArg(l), 2) }

func fileTostring(l *lua.LState) int {
	if streamArg(l) == &stateOf(l).hosted.stderr {
		return Push(l, lua.LString("file (stderr)"))
	}
	return Push(l, lua.LString("file (stdout)"))
}

func ioOutput(l *lua.LState) int {
	s := stateOf(l)
	if asStream(l.Get(1)) != nil {
		s.hosted.output = l.Get(1)
	} else if l.Get(1) != lua.LNil {
		fail(l, "%s, so io.output takes only io.stdout or io.stderr", noFiles)
	}
	return Push(l, s.hosted.output)
}

func ioType(l *lua.LState) int {
	if asStream(anyArg(l, 1)) == nil {
		return Push(l, lua.LNil)
	}
	return Push(l, lua.LString("file"))
}
