package marking

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	lua "github.com/yuin/gopher-lua"

	"minebus/core/source"
	"minebus/core/text"
	"minebus/scripts/internal/expect"
	"minebus/scripts/internal/host"
)

// A testCase is a test without Lua: the files NAME.in and NAME.out.
type testCase struct{ name, input, output string }

// loadScenario reads the tests, which are a Lua file or a folder of cases, and their driver.
func (e *exam) loadScenario(name string, programs []string) (err error) {
	if isFolder(name) && !slices.Contains(e.catalogue.BuiltIns(Kind), name) {
		err = e.loadCases(name, programs)
	} else {
		err = e.loadScript(name)
	}
	if err == nil {
		e.driver, err = loadDriver(cmp.Or(e.driverPath, e.scenario.Locate(e.scenario.Asks("driver"))), e.catalogue.Language())
	}
	return err
}

func (e *exam) loadScript(name string) (err error) {
	if e.file, err = findFile(e.catalogue, Kind, name); err != nil {
		return err
	}
	if e.catalogue.Language().IsSource(e.file.Path) {
		return fmt.Errorf("%s is a program, but the scenario comes first: minebus test SCENARIO %[1]s%s", name, text.Hint("", e.catalogue.BuiltIns(Kind)))
	}
	e.scenario, err = host.Load(e.file)
	return err
}

func (e *exam) loadCases(folder string, programs []string) (err error) {
	if e.cases, err = readCases(folder); err != nil {
		return err
	}
	if len(programs) == 0 {
		return fmt.Errorf("name what to mark: minebus test %s PROGRAM", folder)
	}
	e.file = source.File{Path: filepath.Clean(folder)}
	e.scenario, err = host.Compile(e.file, "")
	return err
}

func readCases(folder string) ([]testCase, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var cases []testCase
	var inputs []string
	for _, entry := range entries {
		switch path := filepath.Join(folder, entry.Name()); {
		case strings.HasPrefix(entry.Name(), "."):
		case hasExtension(path, ".in"):
			inputs = append(inputs, path)
		case hasExtension(path, ".out"):
			output, err := readText(path)
			if err != nil {
				return nil, err
			}
			cases = append(cases, testCase{name: source.Stem(path), output: output})
		}
	}
	for _, path := range inputs {
		i := slices.IndexFunc(cases, func(c testCase) bool { return c.name == source.Stem(path) })
		if i < 0 {
			return nil, fmt.Errorf("%s has no expected output: put it in %s.out", path, source.Stem(path))
		}
		if cases[i].input, err = readText(path); err != nil {
			return nil, err
		}
	}
	if cases == nil {
		return nil, fmt.Errorf("%s is a folder, not a scenario, and has no cases, which are files NAME.in and NAME.out", folder)
	}
	slices.SortStableFunc(cases, func(a, b testCase) int { return strings.Compare(padNumbers(a.name), padNumbers(b.name)) })
	return cases, nil
}

var digits = text.Pattern(`\d+`)

// padNumbers makes case2 sort before case10.
func padNumbers(name string) string {
	return digits().ReplaceAllStringFunc(name, func(number string) string { return fmt.Sprintf("%020s", number) })
}

// readText reads a file of the course's, however an editor has saved it.
func readText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Size() > largestFile) {
		return "", fmt.Errorf("%s is not an ordinary file of at most %d MiB", path, largestFile>>20)
	}
	file, err := os.ReadFile(path)
	decoded, _ := text.Decode(file)
	if strings.Contains(decoded, "\x00") {
		return "", fmt.Errorf("%s is not text, or is UTF-16 with no byte-order mark: save it as UTF-8", path)
	}
	return decoded, err
}

func (s *suite) declareCases(cases []testCase) {
	for _, c := range cases {
		s.tests = append(s.tests, test{question: question{Name: label(lua.LString(c.name)), Possible: 1}, body: func() error { return c.run(s.host) }})
	}
}

func (c testCase) run(h *host.Host) error {
	input := c.input
	if input != "" && !strings.HasSuffix(input, "\n") {
		input += "\n"
	}
	output, err := h.RunToEnd(input)
	if err != nil {
		return err
	}
	printed, _ := text.Decode(output)
	return firstDifference(linesOf(text.Legible(c.output)), linesOf(text.Legible(printed)))
}

// linesOf leaves out the space at the end of each line, and at the end of the text.
func linesOf(output string) (lines []string) {
	for line := range strings.Lines(strings.TrimRightFunc(output, unicode.IsSpace)) {
		lines = append(lines, strings.TrimRightFunc(line, unicode.IsSpace))
	}
	return lines
}

func firstDifference(wanted, actual []string) error {
	if slices.Equal(wanted, actual) {
		return nil
	}
	i := 0
	for i < min(len(wanted), len(actual)) && wanted[i] == actual[i] {
		i++
	}
	lineOf := func(lines []string) string {
		if i == len(lines) {
			return "the end of the output"
		}
		return expect.Show(lua.LString(lines[i]))
	}
	report := fmt.Sprintf("line %d of the output differs\nexpected: %s\n but got: %s", i+1, lineOf(wanted), lineOf(actual))
	if i < min(len(wanted), len(actual)) {
		report += strings.Replace(expect.WhereTextsDiffer(lua.LString(wanted[i]), lua.LString(actual[i])), ", in line 1:", ":", 1)
	}
	return expect.Unmet(report)
}
