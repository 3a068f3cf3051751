package asm

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"minebus/core/text"
)

// A Diagnostic is an error or a warning about a place in the source.
type Diagnostic struct {
	File    string
	Line    int // from 1, or 0 for the file as a whole
	Column  int // from 1, in characters
	Warning bool
	Message string
	Hint    string   // a likely fix
	Notes   []string // the macro calls and includes that led here

	before, culprit, after string // the line, split around what is wrong
}

// Diagnostics is a list of errors or of warnings.
type Diagnostics []Diagnostic

// Error renders the first diagnostics and counts the rest. The text is safe for
// a terminal and has no final newline.
func (list Diagnostics) Error() string {
	const shown = 50
	var parts []string
	for _, d := range list[:min(len(list), shown)] {
		parts = append(parts, d.String())
	}
	if len(list) > shown {
		parts = append(parts, fmt.Sprintf("and at least %d more", len(list)-shown))
	}
	return strings.Join(parts, "\n")
}

// String renders the place, the message, the line and carets under the culprit.
func (d Diagnostic) String() string {
	place, severity := d.File, "error"
	if d.Line > 0 {
		place = fmt.Sprintf("%s:%d:%d", d.File, d.Line, d.Column)
	}
	if d.Warning {
		severity = "warning"
	}
	lines := []string{printable(place + ": " + severity + ": " + d.Message)}
	if d.Line > 0 {
		before, culprit := printable(d.before), printable(d.culprit)
		carets := strings.Repeat(" ", uniseg.StringWidth(before)) + strings.Repeat("^", max(1, uniseg.StringWidth(culprit)))
		lines = append(lines, before+culprit+printable(d.after), strings.TrimRight(carets+" "+printable(d.Hint), " "))
	} else if d.Hint != "" {
		lines = append(lines, printable(d.Hint))
	}
	for _, note := range d.Notes {
		lines = append(lines, printable(note))
	}
	return strings.Join(lines, "\n    ")
}

func printable(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text.Safe(s), "\t", " "), "\n", "?")
}

const longestQuote = 60 // characters

// clip cuts the end off a long piece of source.
func clip(s string) string {
	count := 0
	for i := range s {
		if count++; count > longestQuote {
			return s[:i] + "..."
		}
	}
	return s
}

// clipStart cuts the start off a long piece of source.
func clipStart(s string) string {
	start := len(s)
	for range longestQuote {
		_, size := utf8.DecodeLastRuneInString(s[:start])
		start -= size
	}
	if start > 0 {
		return "..." + s[start:]
	}
	return s
}

// A report gathers the diagnostics of a program.
type report struct {
	errors, warnings Diagnostics
	seen             map[diagnosticKey]bool
	failures         int  // counts an error in a macro at every call
	muted            bool // during the first pass
	stopped          bool // after an error that ends assembling
}

// A diagnosticKey identifies a diagnostic, so that a macro's is given only once.
type diagnosticKey struct {
	source, line, start int32
	format              string
}

const (
	maxDiagnostics = 100
	maxFailures    = 1000
)

// fail reports an error at a token of the current line. A token among args
// stands for its text, cut to a readable length.
func (a *assembler) fail(at token, hint, format string, args ...any) {
	r := &a.report
	if r.muted || r.stopped {
		return
	}
	if a.isNew(at, format) {
		r.errors = append(r.errors, a.diagnose(at, a.fitHint(hint), format, args))
	}
	r.failures++
	r.stopped = len(r.errors) >= maxDiagnostics || r.failures >= maxFailures
}

func (a *assembler) warn(at token, hint, format string, args ...any) {
	r := &a.report
	if !r.muted && !r.stopped && len(r.warnings) < maxDiagnostics && a.isNew(at, format) {
		d := a.diagnose(at, hint, format, args)
		d.Warning = true
		r.warnings = append(r.warnings, d)
	}
}

// tolerate warns of something that is clear in meaning but that MARS refuses.
func (a *assembler) tolerate(at token, hint, what string) {
	if !a.report.muted && !a.rules.Unrelated {
		a.warn(at, hint, "MARS would refuse %s", what)
	}
}

// stop reports, in either pass, an error that ends assembling.
func (a *assembler) stop(format string, args ...any) {
	if !a.report.stopped {
		a.report.errors = append(a.report.errors, a.diagnose(a.line.whole(), "", format, args))
		a.report.stopped = true
	}
}

func (a *assembler) isNew(at token, format string) bool {
	return a.report.first(diagnosticKey{a.line.source, a.line.number, at.start, format})
}

func (r *report) first(c diagnosticKey) bool {
	if r.seen[c] {
		return false
	}
	if r.seen == nil {
		r.seen = map[diagnosticKey]bool{}
	}
	r.seen[c] = true
	return true
}

func (a *assembler) diagnose(at token, hint, format string, args []any) Diagnostic {
	args = slices.Clone(args)
	for i, arg := range args {
		if t, ok := arg.(token); ok {
			args[i] = clip(t.text)
		}
	}
	source := a.line.text
	d := Diagnostic{
		File:    a.sources[a.line.source].Name,
		Line:    int(a.line.number),
		Column:  1 + utf8.RuneCountInString(source[:at.start]),
		Message: fmt.Sprintf(format, args...),
		Hint:    hint,
		before:  clipStart(strings.TrimLeft(source[:at.start], " \t")),
		culprit: clip(source[at.start:at.end]),
		after:   clip(strings.TrimRight(source[at.end:], " \t")),
	}
	for _, c := range slices.Backward(a.calls) {
		d.Notes = append(d.Notes, fmt.Sprintf("in macro %s, called at %s", clip(c.macro.name.text), a.where(c.line)))
	}
	outermost := a.line
	if len(a.calls) > 0 {
		outermost = a.calls[0].line
	}
	for from, ok := a.unit.includedAt[outermost.source]; ok; from, ok = a.unit.includedAt[from.source] {
		d.Notes = append(d.Notes, "included from "+a.where(from))
	}
	const keptNotes = 3 // at each end of a long chain
	if extra := len(d.Notes) - 2*keptNotes; extra > 1 {
		d.Notes = slices.Replace(d.Notes, keptNotes, keptNotes+extra, fmt.Sprintf("... %d more", extra))
	}
	return d
}

func (a *assembler) where(l line) string {
	return fmt.Sprintf("%s:%d", a.sources[l.source].Name, l.number)
}
