package marking

import (
	"fmt"
	"io"
	"os"
	"strings"

	"minebus/core/progress"
)

// The styles of a report on a terminal.
const (
	bold  = "1"
	red   = "31"
	green = "32"
)

// A textReport is the report for people.
type textReport struct {
	out    io.Writer
	colour bool
	// several leaves out the tests that passed, and adds a table of totals.
	several bool
	page    strings.Builder
}

func newTextReport(out io.Writer, programs int) *textReport {
	return &textReport{out: out, colour: progress.IsTerminal(out) && os.Getenv("NO_COLOR") == "", several: programs > 1}
}

func (t *textReport) styled(style, s string) string {
	if !t.colour {
		return s
	}
	return "\x1b[" + style + "m" + s + "\x1b[0m"
}

func (t *textReport) indented(indent int, text string) {
	for line := range strings.Lines(joinLines(text)) {
		fmt.Fprintf(&t.page, "%*s%s\n", indent, "", strings.TrimSuffix(line, "\n"))
	}
}

func (t *textReport) flush() error {
	defer t.page.Reset()
	_, err := io.WriteString(t.out, t.page.String())
	return err
}

func (t *textReport) write(s *sheet) error {
	if t.several && s.passed() && s.warnings == "" && s.output == "" && len(s.notes) == 0 {
		return nil
	}
	fmt.Fprintln(&t.page, t.styled(bold, oneLine(s.program)))
	for _, note := range s.notes {
		t.indented(2, "note: "+oneLine(note))
	}
	t.indented(2, s.warnings)
	t.indented(2, s.output)
	groups, heading := s.groups(), ""
	told := map[string]result{} // the first test that each reason stopped
	for _, r := range s.results {
		if t.several && r.Failure == nil {
			continue
		}
		if groups != nil && r.groupName() != heading {
			heading = r.groupName()
			fmt.Fprintf(&t.page, "  %s\n", t.styled(bold, oneLine(heading)))
		}
		t.writeResult(r, told)
	}
	for _, group := range groups {
		fmt.Fprintf(&t.page, "  %s: %s\n", oneLine(group.name), group)
	}
	fmt.Fprintf(&t.page, "%s: %s points, %d of %d tests passed\n",
		oneLine(s.program), t.total(s, 0), len(s.results)-s.failures(), len(s.results))
	if t.several {
		t.page.WriteByte('\n')
	}
	return t.flush()
}

func (t *textReport) writeResult(r result, told map[string]result) {
	const indent = 8
	verdict, account, remark := t.styled(green, "ok  "), r.Failure.String(), ""
	if f := r.Failure; f != nil {
		verdict = t.styled(red, "FAIL")
		if first, repeated := told[f.Reason]; !repeated && f.Stopped {
			told[f.Reason] = r
		} else if repeated && first.Failure.replay() == f.replay() {
			account, remark = "", fmt.Sprintf(": as in %q", oneLine(first.Name))
		} else if repeated {
			account, remark = f.replay(), fmt.Sprintf(": the same reason as in %q", oneLine(first.Name))
		}
	}
	fmt.Fprintf(&t.page, "  %s  %s (%s)%s\n", verdict, oneLine(r.Name), r.score(), remark)
	t.indented(indent, account)
	t.indented(indent, r.Output)
}

func (t *textReport) total(s *sheet, width int) string {
	style := red
	if s.passed() {
		style = green
	}
	return t.styled(style, fmt.Sprintf("%*s", width, s.total()))
}

// summarise ends the report of several programs with their totals.
func (t *textReport) summarise(sheets []*sheet) error {
	if !t.several {
		return nil
	}
	width, passed := 0, 0
	for _, s := range sheets {
		width = max(width, len(s.total().String()))
		if s.passed() {
			passed++
		}
	}
	for _, s := range sheets {
		fmt.Fprintf(&t.page, "%s  %s\n", t.total(s, width), oneLine(s.program))
	}
	fmt.Fprintf(&t.page, "%d of %d programs passed every test\n", passed, len(sheets))
	return t.flush()
}
