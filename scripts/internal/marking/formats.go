package marking

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
)

// saveReport writes a report to a file, unless path is "".
func saveReport(path string, sheets []*sheet, write func(io.Writer, []*sheet) error) error {
	if path == "" {
		return nil
	}
	var report bytes.Buffer
	if err := write(&report, sheets); err != nil {
		return err
	}
	return os.WriteFile(path, report.Bytes(), 0o666)
}

type jsonScore struct {
	Name     string  `json:"name"`
	Points   float64 `json:"points"`
	Possible float64 `json:"possible"`
}

type jsonTest struct {
	jsonScore
	Group   string `json:"group,omitempty"`
	Passed  bool   `json:"passed"`
	Message string `json:"message"`
	Output  string `json:"output,omitempty"`
}

type jsonSheet struct {
	Program  string      `json:"program"`
	Points   float64     `json:"points"`
	Possible float64     `json:"possible"`
	Passed   bool        `json:"passed"`
	Warnings string      `json:"warnings,omitempty"`
	Output   string      `json:"output,omitempty"`
	Groups   []jsonScore `json:"groups,omitempty"`
	Tests    []jsonTest  `json:"tests"`
}

func (s score) json() jsonScore { return jsonScore{oneLine(s.name), s.points, s.possible} }

func writeJSON(w io.Writer, s *sheet) error {
	total := s.total()
	line := jsonSheet{
		Program: oneLine(s.program), Points: total.points, Possible: total.possible, Passed: s.passed(),
		Warnings: joinLines(s.warnings), Output: joinLines(s.output),
	}
	for _, group := range s.groups() {
		line.Groups = append(line.Groups, group.json())
	}
	for _, r := range s.results {
		line.Tests = append(line.Tests, jsonTest{r.score().json(), oneLine(r.Group), r.Failure == nil, r.Failure.String(), joinLines(r.Output)})
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(line)
}

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name       string          `xml:"name,attr"`
	Tests      int             `xml:"tests,attr"`
	Failures   int             `xml:"failures,attr"`
	Errors     int             `xml:"errors,attr"`
	Properties []junitProperty `xml:"properties>property"`
	Cases      []junitCase     `xml:"testcase"`
}

type junitProperty struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func writeJUnit(w io.Writer, sheets []*sheet) error {
	var all junitSuites
	for _, s := range sheets {
		suite := junitSuite{
			Name: oneLine(s.program), Tests: len(s.results), Failures: s.failures(),
			Properties: []junitProperty{{"points", number(s.total().points, 4)}, {"possible", number(s.total().possible, 4)}},
		}
		for _, r := range s.results {
			c := junitCase{Name: oneLine(r.Name), Class: suite.Name, Output: joinLines(r.Output)}
			if r.Group != "" {
				c.Name = oneLine(r.Group + ": " + r.Name)
			}
			if r.Failure != nil {
				c.Failure = &junitFailure{r.Failure.headline(), r.Failure.String()}
			}
			suite.Cases = append(suite.Cases, c)
		}
		all.Tests, all.Failures, all.Suites = all.Tests+suite.Tests, all.Failures+suite.Failures, append(all.Suites, suite)
	}
	document, err := xml.MarshalIndent(all, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(w, "%s%s\n", xml.Header, document)
	}
	return err
}

func (f *failure) headline() string {
	first, _, _ := strings.Cut(f.Reason, "\n")
	return oneLine(first)
}

// A column is a group or a test. Tests may share a name.
type column struct {
	name   string
	repeat int
}

// columns returns the points of a sheet by column, and adds any new columns to known.
func (s *sheet) columns(known *[]column) map[column]float64 {
	scores := s.groups()
	if scores == nil {
		for _, r := range s.results {
			scores = append(scores, r.score())
		}
	}
	points, seen := map[column]float64{}, map[string]int{}
	for _, score := range scores {
		c := column{score.name, seen[score.name]}
		seen[score.name]++
		points[c] = score.points
		if !slices.Contains(*known, c) {
			*known = append(*known, c)
		}
	}
	return points
}

func writeCSV(w io.Writer, sheets []*sheet) error {
	var columns []column
	points := make([]map[column]float64, len(sheets))
	for i, s := range sheets {
		points[i] = s.columns(&columns)
	}
	header := []string{"program", "points", "possible"}
	for _, c := range columns {
		header = append(header, textCell(c.name))
	}
	rows := [][]string{header}
	for i, s := range sheets {
		row := []string{textCell(s.program), number(s.total().points, 4), number(s.total().possible, 4)}
		for _, c := range columns {
			row = append(row, number(points[i][c], 4))
		}
		rows = append(rows, row)
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// textCell keeps a spreadsheet from reading a name as a formula, even one that
// parts cells at semicolons.
func textCell(name string) string {
	parts := strings.Split(oneLine(name), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
