// Package asm assembles the language of MARS 4.5 to the same words as MARS.
//
// Files are read once, with their includes spliced in, and then walked twice.
// The first pass only places labels. It stores no output, so a runaway source
// meets a limit in little memory. The second pass emits words and diagnostics,
// both in source order.
package asm

import (
	"io"

	"minebus/core"
	"minebus/mips/internal/dialect"
	"minebus/mips/internal/isa"
)

// The limits that keep assembling quick and small, whatever the source.
const (
	maxSourceBytes  = 8 << 20
	maxDepth        = 64 // of includes, of macro calls and of .eqv names
	maxInstructions = 1_000_000
	maxLabels       = 500_000
	maxLineTokens   = 1 << 20
	maxSpace        = 64 << 20
	maxMacroCalls   = 3_000_000
	maxWork         = 24_000_000 // roughly, tokens produced by expansion
)

// Options adjusts how a program is assembled.
type Options struct {
	// Open returns a file by its path. The path of an include is joined to the
	// folder of the file that includes it.
	Open func(path string) (io.ReadCloser, error)
	// Spell, unless nil, corrects the letter case of an include's path.
	Spell func(path string) string
	// Start is the label to begin at, or "" for the first instruction.
	Start string
	// DelaySlots turns delayed branching on, which lengthens some pseudo-instructions.
	DelaySlots bool
	// Dialect names one of package dialect. If it is "", FindDialect leaves the
	// choice to the source.
	Dialect     string
	FindDialect bool
	// Note, unless nil, is told in one line why a dialect was chosen unasked.
	Note func(string)
	// Memory names the layout of memory, or is "".
	Memory string
	// NoPseudo refuses all but basic instructions in their basic forms.
	NoPseudo bool
	// SelfModifying is passed on to the processor.
	SelfModifying bool
}

type assembler struct {
	options   Options
	dialect   *dialect.Dialect
	rules     *dialect.Assembly
	layout    isa.Layout
	mnemonics map[string]*mnemonic

	sources     []core.Source
	sourceIndex map[string]int // by path
	sourceBytes int
	units       []*unit

	labels  []*label // in order of definition
	globals map[string]*label

	image  image
	report report
	pass
}

// A pass is the state of one walk over the program.
type pass struct {
	final bool // whether this walk emits
	unit  *unit
	line  line   // the line being assembled
	calls []call // the macro calls that led to it, outermost first

	section    sectionID
	addresses  [sectionCount]uint32
	nextExtern uint32
	dataType   string // the directive that a line of bare values continues
	autoAlign  bool
	unaligned  []*label // the latest labels, all at one address

	macros   map[string][]*macro // by name, an entry for each argument count
	defining *macro

	constants   map[string]namedNumber
	routine     string // the label that local ones belong to
	mayUseAt    bool
	stubAddress uint32

	instructions, definitions, expansions, work int

	// These buffers spare an allocation for each line.
	tokens   [maxDepth + 1][]token // by depth of macro call
	scratch  []token
	operands []operand
}

// Assemble builds one program from the files at paths. The error is of type
// Diagnostics unless one of those files cannot be read or Start is no label.
func Assemble(paths []string, options Options) (program *core.Program, warnings Diagnostics, err error) {
	chosen, err := dialect.Named(options.Dialect)
	if err != nil {
		return nil, nil, err
	}
	var result attempt
	if options.Dialect == "" && options.FindDialect {
		result = findDialect(paths, options)
	} else {
		result = try(paths, options, chosen)
	}
	return result.program, result.warnings, result.err
}

func loadAll(paths []string, options Options, chosen *dialect.Dialect) (*assembler, error) {
	layout, err := isa.LayoutNamed(options.Memory)
	if err != nil {
		return nil, err
	}
	a := &assembler{
		layout:      layout,
		dialect:     chosen,
		options:     options,
		mnemonics:   mnemonicsIn(&chosen.Assembly, mnemonics()),
		rules:       &chosen.Assembly,
		sourceIndex: map[string]int{},
		globals:     map[string]*label{},
	}
	for _, path := range paths {
		if err := a.load(path); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func (a *assembler) assemble() attempt {
	a.walk(false)
	a.walk(true)
	a.checkOverlaps()
	if len(a.report.errors) > 0 {
		return attempt{nil, a.report.warnings, a.report.errors}
	}
	program := &core.Program{
		Sources:       a.sources,
		Segments:      a.image.segments(),
		Symbols:       a.symbols(),
		Origins:       a.image.origins,
		DelaySlots:    a.options.DelaySlots,
		Dialect:       a.dialect.Recorded(),
		Memory:        a.layout.Name,
		Heap:          a.heapBase(),
		AlwaysLinks:   a.dialect.Runtime.AlwaysLinks,
		StoredPages:   a.image.storedPages(),
		SelfModifying: a.options.SelfModifying,
	}
	var err error
	if program.Entry, err = a.entry(); err != nil {
		return attempt{nil, a.report.warnings, err}
	}
	return attempt{program, a.report.warnings, nil}
}

func (a *assembler) walk(final bool) {
	a.pass = pass{
		final:      final,
		addresses:  [...]uint32{a.layout.Text.First, a.layout.KernelText.First, a.layout.DataBase, a.layout.KernelData.First},
		nextExtern: a.layout.ExternBase,
	}
	a.report.muted = !final
	a.placeStub()
	for _, a.unit = range a.units {
		a.section, a.dataType, a.autoAlign, a.unaligned = userText, ".word", true, nil
		a.macros, a.defining = map[string][]*macro{}, nil
		a.constants, a.routine, a.mayUseAt = map[string]namedNumber{}, "", false
		for i := range a.unit.lines {
			if a.report.stopped {
				return
			}
			a.line = a.unit.lines[i]
			if a.rules.Constants || a.rules.Semicolons {
				a.statements()
				continue
			}
			a.tokens[0] = a.substitute(a.lex(a.tokens[0][:0]), i)
			if a.defining != nil {
				a.record(a.tokens[0])
			} else {
				a.statement(a.tokens[0])
			}
		}
		if open := a.defining; open != nil {
			a.line = open.line
			a.fail(open.name, "end it with .end_macro", "this macro never ends")
		}
		a.exportGlobals()
	}
}

// spend counts work that the size of the source does not bound.
func (a *assembler) spend(work int) {
	if a.work += work; a.work > maxWork {
		a.stop("the source expands past the limit of a million instructions, or as much other text")
	}
}
