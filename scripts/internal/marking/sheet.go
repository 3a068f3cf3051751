package marking

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"minebus/core/text"
)

// A question is a test as the scenario declares it.
type question struct {
	Name, Group string
	Possible    float64
}

// A failure is why a test earned nothing.
type failure struct {
	Reason string
	// Stopped marks a hang, a fault or an assembly error, which many tests may share.
	Stopped   bool
	Seed      int64
	Moves     []string // the last few
	Earlier   int      // the number of moves before those
	Recording string   // where to watch it, if it was kept

	err error // what ended the test; only the worker has it
}

// cause returns the error that ended the test, or nil.
func (f *failure) cause() error {
	if f == nil {
		return nil
	}
	return f.err
}

// An outcome is how one test went.
type outcome struct {
	Failure *failure
	Output  string // what the test printed
}

// A result is a test and how it went.
type result struct {
	question
	outcome
}

// A sheet is the marks of one program.
type sheet struct {
	program  string
	student  string
	id       string   // the student's in the gradebook, or ""
	notes    []string // for the marker
	warnings string
	output   string // what the scenario's top level printed
	results  []result
}

// A score is the points of a test, a group or a program.
type score struct {
	name             string
	points, possible float64
}

func (s score) String() string { return number(s.points, 2) + "/" + number(s.possible, 2) }

// add rounds, so that three thirds are a whole.
func (s *score) add(r result) {
	s.points, s.possible = s.points+r.points(), s.possible+r.Possible
	for _, sum := range []*float64{&s.points, &s.possible} {
		if near := rounded(*sum, 6); math.Abs(near-*sum) < 1e-9 {
			*sum = near
		}
	}
}

func (r result) points() float64 {
	if r.Failure != nil {
		return 0
	}
	return r.Possible
}

func (r result) score() score { return score{r.Name, r.points(), r.Possible} }

func (s *sheet) total() score {
	total := score{name: s.program}
	for _, r := range s.results {
		total.add(r)
	}
	return total
}

// groups returns the subtotals in order of appearance, or nil if no test has a
// group. Tests without one are then a group of their own.
func (s *sheet) groups() []score {
	if !slices.ContainsFunc(s.results, func(r result) bool { return r.Group != "" }) {
		return nil
	}
	var groups []score
	for _, r := range s.results {
		i := slices.IndexFunc(groups, func(group score) bool { return group.name == r.groupName() })
		if i < 0 {
			i, groups = len(groups), append(groups, score{name: r.groupName()})
		}
		groups[i].add(r)
	}
	return groups
}

func (q question) groupName() string {
	if q.Group == "" {
		return "Other"
	}
	return q.Group
}

// fullName returns a test's name after that of its group.
func (q question) fullName() string {
	if q.Group == "" {
		return q.Name
	}
	return q.Group + ": " + q.Name
}

// testNames returns a name for each result, no two alike.
func (s *sheet) testNames() []string {
	names := make([]string, len(s.results))
	for i, r := range s.results {
		names[i] = oneLine(r.fullName())
	}
	return distinct(names)
}

// distinct numbers the repeats among names, and leaves the first of each as it is.
func distinct(names []string) []string {
	taken, last := map[string]bool{}, map[string]int{}
	for _, name := range names {
		taken[name] = true
	}
	result := slices.Clone(names)
	for i, name := range names {
		if last[name] == 0 {
			last[name] = 1
			continue
		}
		for taken[result[i]] {
			last[name]++
			result[i] = fmt.Sprintf("%s (%d)", name, last[name])
		}
		taken[result[i]] = true
	}
	return result
}

// who returns the name that the marks go under.
func (s *sheet) who() string { return cmp.Or(s.student, s.program) }

// whyZero says in a line why a program earned nothing, and is "" if it earned something.
func (s *sheet) whyZero() string {
	first := slices.IndexFunc(s.results, func(r result) bool { return r.Failure != nil })
	if first < 0 || s.total().points > 0 {
		return ""
	}
	r := s.results[first]
	if r.Failure.Stopped {
		return r.Failure.headline()
	}
	return fmt.Sprintf("no test earned points; the first to fail was %q: %s", oneLine(r.Name), r.Failure.headline())
}

func (s *sheet) failures() int {
	count := 0
	for _, r := range s.results {
		if r.Failure != nil {
			count++
		}
	}
	return count
}

func (s *sheet) passed() bool { return s.failures() == 0 }

// String returns the whole account of a failure, or "" for none.
func (f *failure) String() string {
	if f == nil {
		return ""
	}
	return joinLines(f.Reason, f.replay(), f.Recording)
}

// replay returns the seed and the moves, as Lua that can be pasted into a script.
func (f *failure) replay() string {
	const width = 100
	heading := fmt.Sprintf("seed %d", f.Seed)
	switch {
	case len(f.Moves) == 0:
		return heading
	case f.Earlier > 0:
		heading += fmt.Sprintf(", the last %d moves (%d came before):", len(f.Moves), f.Earlier)
	default:
		heading += ", moves:"
	}
	lines := []string{heading}
	for i, move := range f.Moves {
		if last := &lines[len(lines)-1]; i > 0 && len(*last)+len(move) < width {
			*last += " " + move
		} else {
			lines = append(lines, "  "+move)
		}
	}
	return strings.Join(lines, "\n")
}

// joinLines joins the parts that are not empty, and makes them safe to show.
func joinLines(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimRight(part, "\n"); part != "" {
			kept = append(kept, part)
		}
	}
	return text.Safe(strings.Join(kept, "\n"))
}

var lineBreaks = strings.NewReplacer("\n", " ", "\t", " ")

// oneLine makes a name safe to show, so that it cannot pose as lines of a report.
func oneLine(name string) string { return text.Safe(lineBreaks.Replace(name)) }

// clip shortens a text to about limit bytes.
func clip(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	return strings.ToValidUTF8(s[:limit], "") + "..."
}

func rounded(x float64, places int) float64 {
	return math.Round(x*math.Pow10(places)) / math.Pow10(places)
}

func number(x float64, places int) string {
	return strconv.FormatFloat(rounded(x, places), 'f', -1, 64)
}
