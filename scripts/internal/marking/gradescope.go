package marking

import (
	"errors"
	"fmt"
	"io"

	"minebus/core/text"
)

// gradescopeResults is the file results.json of a Gradescope autograder.
type gradescopeResults struct {
	Score  float64          `json:"score"`
	Output string           `json:"output,omitempty"`
	Tests  []gradescopeTest `json:"tests,omitempty"`
}

type gradescopeTest struct {
	Name     string  `json:"name"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
	Status   string  `json:"status"`
	Output   string  `json:"output,omitempty"`
}

// checkGradescope refuses a class, since the file has room for one mark.
func (o *outputs) checkGradescope(submissions []submission) error {
	if o.gradescope == "" || len(submissions) < 2 {
		return nil
	}
	return fmt.Errorf("--gradescope holds the marks of one submission, but there are %d (the first two are %s and %s); name one, or use --csv for a class",
		len(submissions), oneLine(submissions[0].label()), oneLine(submissions[1].label()))
}

// unmarked gives Gradescope a 0 with the reason why no test could run, since
// without a file the student is told nothing. It returns that reason.
func (o *outputs) unmarked(reason error) error {
	if o.gradescope == "" {
		return reason
	}
	if err := o.gradescopeFile().save([]*sheet{{warnings: traceback().ReplaceAllString(reason.Error(), "")}}); err != nil {
		return errors.Join(reason, err)
	}
	return reason
}

func writeGradescope(w io.Writer, sheets []*sheet) error {
	s := sheets[0].forStudent()
	results := gradescopeResults{Score: rounded(s.total().points, 4), Output: joinLines(s.whyZero(), s.warnings, s.output)}
	for i, name := range s.testNames() {
		r, status := s.results[i], "passed"
		if r.Failure != nil {
			status = "failed"
		}
		results.Tests = append(results.Tests, gradescopeTest{
			name, rounded(r.points(), 4), rounded(r.Possible, 4), status, joinLines(r.Failure.String(), r.Output),
		})
	}
	encoder := text.NewJSONEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(results)
}
