package marking

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"

	"minebus/core/text"
)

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
	Student  string      `json:"student"`
	ID       string      `json:"id,omitempty"`
	Notes    []string    `json:"notes,omitempty"`
}

func (s score) json() jsonScore { return jsonScore{oneLine(s.name), s.points, s.possible} }

func writeJSON(w io.Writer, s *sheet) error {
	total := s.total()
	line := jsonSheet{
		Program: oneLine(s.program), Points: total.points, Possible: total.possible, Passed: s.passed(),
		Warnings: joinLines(s.warnings), Output: joinLines(s.output), Student: oneLine(s.who()), ID: oneLine(s.id),
	}
	for _, note := range s.notes {
		line.Notes = append(line.Notes, oneLine(note))
	}
	for _, group := range s.groups() {
		line.Groups = append(line.Groups, group.json())
	}
	for _, r := range s.results {
		line.Tests = append(line.Tests, jsonTest{r.score().json(), oneLine(r.Group), r.Failure == nil, r.Failure.String(), joinLines(r.Output)})
	}
	encoder := text.NewJSONEncoder(w)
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
		for i, name := range s.testNames() {
			r := s.results[i]
			c := junitCase{Name: name, Class: suite.Name, Output: joinLines(r.Output)}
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
