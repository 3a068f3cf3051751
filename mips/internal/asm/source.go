package asm

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core"
	sourcefile "minebus/core/source"
	"minebus/core/text"
)

// A unit is one of the program's files with its includes spliced in. It is the
// scope of macros, .eqv names and labels that are not global.
type unit struct {
	lines         []line // without those that are blank or only a comment
	includedAt    map[int32]line
	equivalents   map[string]equivalent
	constantLines map[string]line // to recognise a use that comes too early
	labels        map[string]*label
	exports       map[string]bool // the names given to .globl
	macroNames    map[string]bool // to recognise a call that comes too early
}

type line struct {
	text           string
	source, number int32
}

func (l line) position() core.Position {
	return core.Position{Source: int(l.source), Line: int(l.number)}
}

// whole returns a token that spans the line, for errors about all of it.
func (l line) whole() token {
	return token{start: int32(len(l.text) - len(strings.TrimLeft(l.text, " \t"))), end: int32(len(l.text))}
}

var (
	errTooLarge  = errors.New("the source is larger than the limit of 8 MiB")
	errNotSource = errors.New("not assembly source")
)

// load reads a file named by the caller as a new unit.
func (a *assembler) load(path string) error {
	if a.report.stopped {
		return nil
	}
	source, err := a.read(path)
	if errors.Is(err, errTooLarge) || errors.Is(err, errNotSource) {
		return Diagnostics{{File: path, Message: err.Error()}}
	} else if err != nil {
		return fmt.Errorf("cannot read %s: %w", printable(path), withoutPath(err))
	}
	a.unit = &unit{
		includedAt:    map[int32]line{},
		equivalents:   map[string]equivalent{},
		constantLines: map[string]line{},
		labels:        map[string]*label{},
		exports:       map[string]bool{},
		macroNames:    map[string]bool{},
	}
	a.units = append(a.units, a.unit)
	a.splice([]int{source})
	return nil
}

func withoutPath(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}

// read returns the index of a file in a.sources. Every use of a file counts
// towards the size limit, though it is stored once.
func (a *assembler) read(path string) (int, error) {
	if index, ok := a.sourceIndex[filepath.Clean(path)]; ok {
		if a.sourceBytes += len(a.sources[index].Text); a.sourceBytes > maxSourceBytes {
			return 0, errTooLarge
		}
		return index, nil
	}
	file, err := a.options.Open(path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(maxSourceBytes-a.sourceBytes+1)))
	if err != nil {
		return 0, err
	}
	if a.sourceBytes += len(content); a.sourceBytes > maxSourceBytes {
		return 0, errTooLarge
	}
	decoded, hadMark := text.Decode(content)
	if err := checkPlainText(decoded); err != nil {
		return 0, err
	}
	if hadMark {
		a.report.warnings = append(a.report.warnings, Diagnostic{
			File: path, Warning: true,
			Message: "MARS would refuse this file's byte-order mark", Hint: "save it as plain UTF-8",
		})
	}
	a.sourceIndex[filepath.Clean(path)] = len(a.sources)
	a.sources = append(a.sources, core.Source{Name: path, Text: decoded})
	return len(a.sources) - 1, nil
}

// splice adds the last of a chain of including files to the unit. Like MARS, it
// acts on .include and .eqv wherever they are, even inside a macro.
func (a *assembler) splice(chain []int) {
	source, number := chain[len(chain)-1], int32(0)
	for content := range strings.SplitSeq(a.sources[source].Text, "\n") {
		if a.report.stopped {
			return
		}
		number++
		if rest := strings.TrimLeft(content, " \t"); rest == "" || rest[0] == '#' {
			continue
		}
		a.line = line{content, int32(source), number}
		a.unit.lines = append(a.unit.lines, a.line)
		if !mayIncludeOrEquate(content) {
			continue
		}
		switch _, tokens := splitLabels(a.lex(nil)); directiveOf(tokens) {
		case ".include":
			a.include(tokens, chain)
		case ".eqv":
			a.equate(tokens)
		}
	}
}

// mayIncludeOrEquate spares most lines from being split into tokens while loading.
func mayIncludeOrEquate(content string) bool {
	for found := true; found; {
		_, content, found = strings.Cut(content, ".")
		if len(content) >= 2 && (strings.EqualFold(content[:2], "in") || strings.EqualFold(content[:2], "eq")) {
			return true
		}
	}
	return false
}

func (a *assembler) include(tokens []token, chain []int) {
	if len(tokens) < 2 || tokens[1].kind != quoted {
		if !a.rejectInvalid(tokens) {
			a.fail(tokens[0], `write .include "macros.asm"`, ".include needs a file name in double quotes")
		}
		return
	}
	name := tokens[1]
	path := sourcefile.IncludePath(a.sources[a.line.source].Name, text.Legible(name.text[1:len(name.text)-1]))
	if a.options.Spell != nil {
		path = a.options.Spell(path)
	}
	source, err := a.read(path)
	_, repeated := a.unit.includedAt[int32(source)]
	switch {
	case err != nil:
		// Going on would bury this error under uses of what the file defines.
		a.fail(name, "", "cannot include %s: %v", name, withoutPath(err))
		a.report.stopped = true
	case slices.Contains(chain, source):
		a.fail(name, "remove this line", "%s includes itself", name)
	case repeated:
		a.tolerate(name, "it is included only the first time", "a second .include of the same file")
	case len(chain) > maxDepth:
		a.stop("includes are nested deeper than the limit of %d", maxDepth)
	default:
		a.unit.includedAt[int32(source)] = a.line
		a.splice(append(chain, source))
	}
}
