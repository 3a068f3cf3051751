package marking

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"minebus/core/load"
	"minebus/core/source"
	"minebus/core/text"
)

const largestFile = 16 << 20

// A driver is the course's own main program, which each submission is linked with.
type driver struct {
	path string
	// files are its own and those that it includes. No other is opened for it, or
	// a submission could include the solution that lies beside it.
	files         map[string]bool
	includes      []string // the paths of those that it includes, which submissions may include too
	labels, words []string // that it defines, and that it mentions
}

var (
	globalLine = text.Pattern(`(?im)^[ \t]*\.globa?l[ \t][^#\r\n]*`)
	labelLine  = text.Pattern(`(?m)^[ \t]*([A-Za-z_][\w.$]*)[ \t]*:`)
	anyWord    = text.Pattern(`[A-Za-z_$.][\w.$]*`)
	notCode    = text.Pattern(`#.*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])'|(?is:\.macro\b.*?\.end_macro)`)
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// loadDriver returns nil if the path is "".
func loadDriver(path string, language source.Language) (*driver, error) {
	if path == "" {
		return nil, nil
	}
	d := &driver{path: filepath.Clean(path), files: map[string]bool{}}
	if err := d.read(d.path, language); err != nil {
		return nil, fmt.Errorf("cannot read the driver: %w", err)
	}
	return d, nil
}

func (d *driver) read(path string, language source.Language) error {
	if d.has(path) {
		return nil
	}
	code, err := readText(path)
	if err != nil {
		return err
	}
	d.files[source.RealPath(path)] = true
	d.labels = append(d.labels, labelsOf(code)...)
	d.words = append(d.words, anyWord().FindAllString(notCode().ReplaceAllString(code, ""), -1)...)
	for _, name := range language.Outline(code).Includes {
		included := source.File{}.Spell(source.IncludePath(path, name))
		d.includes = append(d.includes, included)
		if err := d.read(included, language); err != nil {
			return err
		}
	}
	return nil
}

func (d *driver) has(path string) bool { return d != nil && d.files[source.RealPath(path)] }

func labelsOf(source string) (labels []string) {
	for _, match := range labelLine().FindAllStringSubmatch(notCode().ReplaceAllString(source, ""), -1) {
		labels = append(labels, match[1])
	}
	return labels
}

// link puts the driver, if there is one, before a submission's files.
func (d *driver) link(own load.Sources) load.Sources {
	if d == nil {
		return own
	}
	linked := own
	linked.Paths = append([]string{d.path}, own.Paths...)
	if linked.Start == "" && slices.Contains(d.labels, "main") {
		linked.Start = "main"
	}
	linked.Open = func(path string) (io.ReadCloser, error) {
		if d.has(path) {
			return source.File{Path: path}.Open(path)
		}
		file, err := own.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source, err := io.ReadAll(io.LimitReader(file, largestFile+1))
		return io.NopCloser(strings.NewReader(d.exportRoutines(source))), err
	}
	return linked
}

// exportRoutines makes global what the driver needs of a source, and private
// what the driver has itself, such as main. Every line keeps its number.
func (d *driver) exportRoutines(file []byte) string {
	source := string(file)
	if decoded, hadMark := text.Decode(file); hadMark {
		source = decoded
	}
	source = lineEnds.Replace(source)
	var exported []string
	source = globalLine().ReplaceAllStringFunc(source, func(line string) string {
		names := slices.DeleteFunc(anyWord().FindAllString(line, -1)[1:], func(name string) bool { return slices.Contains(d.labels, name) })
		exported = append(exported, names...)
		if len(names) == 0 {
			return ""
		}
		return ".globl " + strings.Join(names, ", ") + " "
	})
	for _, label := range labelsOf(source) {
		if slices.Contains(d.words, label) && !slices.Contains(d.labels, label) && !slices.Contains(exported, label) {
			exported = append(exported, label)
			source += "\n.globl " + label
		}
	}
	return source
}
