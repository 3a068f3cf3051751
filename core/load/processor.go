package load

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"minebus/core"
	"minebus/core/source"
)

// A Processor is a kind of program: its language, and the device that runs it.
type Processor struct {
	Device   DeviceType
	Language source.Language
	// Build turns source files into a program.
	Build func(Sources) (program *core.Program, warnings string, err error)
	// Dialects are the values of BuildOptions.Dialect, the processor's own first.
	Dialects []string
	// Devices, unless nil, returns those that a program gets in place of the default
	// ones. Such a processor has no bus, and its programs read their files as assets.
	Devices func(*core.Program) ([]core.DeviceSpec, error)
}

// BuildOptions are the choices that a program is assembled under.
type BuildOptions struct {
	Start      string // the label to begin at; "" for the first instruction
	DelaySlots bool
	// Dialect, Memory and SelfModifying are as in core.Program.
	Dialect, Memory string
	SelfModifying   bool
	// NoPseudo refuses all but basic instructions.
	NoPseudo bool
}

// Sources are the files of one program.
type Sources struct {
	Paths []string
	// Open opens those files and the ones that they include.
	Open func(path string) (io.ReadCloser, error)
	// Spell, unless nil, corrects the letter case of an included path.
	Spell func(path string) string
	BuildOptions
	// FindDialect leaves the dialect, if none is named, to a comment in the
	// source, or else to whichever accepts it.
	FindDialect bool
	// Note, unless nil, is told in one line why a dialect was chosen unasked.
	Note func(string)
}

// SourcesIn returns the sources at some paths, all within the reach of one file.
func SourcesIn(within source.File, paths []string, options BuildOptions) Sources {
	return Sources{Paths: paths, Open: within.Open, Spell: within.Spell, BuildOptions: options}
}

// ProcessorFor returns the processor of a program, by the name of its main file.
func (c *Catalogue) ProcessorFor(main string) Processor {
	for _, processor := range c.Processors {
		if processor.Language.IsSource(main) {
			return processor
		}
	}
	return append(c.Processors[:len(c.Processors):len(c.Processors)], Processor{})[0]
}

// Language returns the language of the first processor.
func (c *Catalogue) Language() source.Language { return c.ProcessorFor("").Language }

// Dialects returns the dialects of the first processor.
func (c *Catalogue) Dialects() []string { return c.ProcessorFor("").Dialects }

// Assemble builds a program with the processor of its first file.
func (c *Catalogue) Assemble(sources Sources) (program *core.Program, warnings string, err error) {
	build := c.ProcessorFor(sources.Paths[0]).Build
	if build == nil {
		return nil, "", fmt.Errorf("this console has no processor for %s", sources.Paths[0])
	}
	return build(sources)
}

// AssembleBuiltIn assembles a built-in program, whatever files there are on disk.
func (c *Catalogue) AssembleBuiltIn(name string) (*core.Program, error) {
	file, found := c.BuiltIn(ProgramKind, name)
	if !found {
		return nil, fmt.Errorf("this console has no built-in program %s", name)
	}
	program, _, err := c.Assemble(SourcesIn(file, []string{file.Path}, BuildOptions{}))
	return program, err
}

// MainFiles returns the names of a recorded program's sources that no other includes.
func (c *Catalogue) MainFiles(program *core.Program) []string {
	main := source.Recorded(program)
	var paths []string
	for _, s := range program.Sources {
		paths = append(paths, main.Spell(s.Name))
	}
	return source.Roots(main, paths, c.ProcessorFor(main.Path).Language)
}

// SourcesDiffer reports whether a recorded program's sources assemble to something
// other than its image. A correction to the assembler can cause that too.
func (c *Catalogue) SourcesDiffer(program *core.Program) bool {
	return len(program.Sources) > 0 && c.rebuild(program, source.Recorded(program), c.MainFiles(program), "") == nil
}

// rebuild assembles files as a recorded program was, and returns the result if it has the same image.
func (c *Catalogue) rebuild(recorded *core.Program, within source.File, paths []string, start string) *core.Program {
	built, _, err := c.Assemble(SourcesIn(within, paths, BuildOptions{
		Start: start, DelaySlots: recorded.DelaySlots, Dialect: recorded.Dialect, Memory: recorded.Memory, SelfModifying: recorded.SelfModifying,
	}))
	sameSegment := func(a, b core.Segment) bool {
		return a.Address == b.Address && a.Code == b.Code && bytes.Equal(a.Bytes, b.Bytes)
	}
	if err != nil || !slices.EqualFunc(built.Segments, recorded.Segments, sameSegment) {
		return nil
	}
	if runsSource := c.ProcessorFor(paths[0]).Language.Main != ""; runsSource && built.Sources[0].Text != recorded.Sources[0].Text {
		return nil
	}
	return built
}
