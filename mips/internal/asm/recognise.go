package asm

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"minebus/core"
	"minebus/core/source"
	"minebus/core/text"
	"minebus/mips/internal/dialect"
)

var commentOrLiteral = text.Pattern(`"(\\.|[^"\\])*"|'(\\.|[^'\\])'|#.*`)

// An attempt is the result of assembling in one dialect.
type attempt struct {
	program  *core.Program
	warnings Diagnostics
	err      error
}

func (t attempt) errors() Diagnostics {
	list, _ := errors.AsType[Diagnostics](t.err)
	return list
}

func try(paths []string, options Options, d *dialect.Dialect) attempt {
	a, err := loadAll(paths, options, d)
	if err != nil {
		return attempt{err: err}
	}
	return a.assemble()
}

// findDialect assembles in the dialect that a comment names, or else in the first that accepts the source.
func findDialect(paths []string, options Options) attempt {
	options.Open = readingOnce(options.Open)
	a, err := loadAll(paths, options, dialect.MARS)
	if err != nil {
		return attempt{err: err}
	}
	switch asked, err := dialectInComments(a.sources); {
	case err != nil:
		return attempt{err: err}
	case asked != nil:
		return try(paths, options, asked)
	}
	mars := a.assemble()
	ranAway := a.work > maxWork || a.instructions > maxInstructions || a.expansions > maxMacroCalls
	if len(mars.errors()) == 0 || ranAway {
		return mars
	}
	first := mars.errors()[0]
	note := func(format string, d *dialect.Dialect) {
		if options.Note != nil {
			refused := strings.Join(strings.Fields(commentless(first.before+first.culprit+first.after)), " ")
			options.Note(printable(fmt.Sprintf("%s:%d: note: "+format, first.File, first.Line, d.Name, clip(refused))))
		}
	}
	best, meant, heaviest := mars, dialect.MARS, dialect.Plain-1
	for _, d := range candidates(a.sources) {
		other := try(paths, options, d)
		if other.err == nil {
			note(`using --dialect %s, since MARS refuses "%s"`, d)
			return other
		}
		if weight := weigh(a.sources, d); weight > heaviest && len(other.errors()) < len(mars.errors()) {
			best, meant, heaviest = other, d, weight
		}
	}
	if meant != dialect.MARS {
		note(`showing the errors of --dialect %s, which this seems written for; MARS refuses "%s"`, meant)
	}
	return best
}

// candidates lists the dialects to try on sources that MARS refuses.
func candidates(sources []core.Source) (list []*dialect.Dialect) {
	for _, d := range dialect.All[1:] {
		if d.Assembly.Proof == "" {
			list = append(list, d)
			continue
		}
		proof := regexp.MustCompile(d.Assembly.Proof)
		if slices.ContainsFunc(sources, func(s core.Source) bool { return proof.MatchString(commentOrLiteral().ReplaceAllString(sample(s), "")) }) {
			list = slices.Insert(list, 0, d)
		}
	}
	return list
}

// sample returns the first 64 KiB of a source, since the patterns are slow.
func sample(source core.Source) string { return source.Text[:min(len(source.Text), 64<<10)] }

func commentless(line string) string {
	return commentOrLiteral().ReplaceAllStringFunc(line, func(found string) string {
		if found[0] == '#' {
			return ""
		}
		return found
	})
}

// readingOnce lets a file be opened for each dialect, even if it is a pipe.
func readingOnce(open func(string) (io.ReadCloser, error)) func(string) (io.ReadCloser, error) {
	contents := map[string][]byte{}
	return func(path string) (io.ReadCloser, error) {
		if _, known := contents[path]; !known {
			file, err := open(path)
			if err != nil {
				return nil, err
			}
			defer file.Close()
			content, err := io.ReadAll(io.LimitReader(file, maxSourceBytes+1))
			if err != nil {
				return nil, err
			}
			contents[path] = content
		}
		return io.NopCloser(bytes.NewReader(contents[path])), nil
	}
}

// dialectInComments returns what the first "# minebus: dialect NAME" names, or nil.
func dialectInComments(sources []core.Source) (*dialect.Dialect, error) {
	for comment := range source.Directives("dialect", sources...) {
		name, _ := source.CutWord(comment.Rest)
		d, err := dialect.Named(name)
		if name == "" {
			err = errors.New("name a dialect: " + strings.Join(dialect.Names(), ", "))
		}
		if err == nil {
			return d, nil
		}
		if !comment.MayBeProse() {
			return nil, fmt.Errorf("%s:%d: error: %w", printable(comment.Source), comment.Line, err)
		}
	}
	return nil, nil
}

// weigh adds up the signs of a dialect in the first lines of each file.
func weigh(sources []core.Source, d *dialect.Dialect) (weight int) {
	for _, sign := range d.Assembly.Signs {
		pattern := regexp.MustCompile(sign.Pattern)
		for _, source := range sources {
			for line := range strings.SplitSeq(sample(source), "\n") {
				if pattern.MatchString(commentOrLiteral().ReplaceAllString(line, "")) {
					weight += sign.Weight
				}
			}
		}
	}
	return weight
}
