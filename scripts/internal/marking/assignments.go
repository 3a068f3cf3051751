package marking

import (
	"strings"
	"unicode"
)

// assignments tells by their names which files are meant for the scenario.
type assignments struct {
	wanted string
	known  []string // the names of other assignments, and perhaps of this one
}

// A fileName is what the name of a source says about it.
type fileName struct {
	wanted, other bool // which assignment it is named for, if any
	// owner is the first word before that name, where course software puts the student.
	owner string
}

// classify goes by the longest name of an assignment in the file's name, without
// regard to case or to what parts its words.
func (a assignments) classify(path string) fileName {
	parts := words(stem(path))
	joined := strings.Join(parts, "")
	var name fileName
	longest := 0
	for i, assignment := range append([]string{a.wanted}, a.known...) {
		assignment = strings.Join(words(assignment), "")
		if at := strings.Index(joined, assignment); at >= 0 && len(assignment) > longest {
			longest, name = len(assignment), fileName{wanted: i == 0, other: i > 0, owner: joined[:min(at, len(parts[0]))]}
		}
	}
	return name
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
