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
}

// classify goes by the longest name of an assignment in the file's name, without
// regard to case or to what parts its words.
func (a assignments) classify(path string) fileName {
	joined := strings.Join(words(stem(path)), "")
	var name fileName
	longest := 0
	for i, assignment := range append([]string{a.wanted}, a.known...) {
		assignment = strings.Join(words(assignment), "")
		if strings.Contains(joined, assignment) && len(assignment) > longest {
			longest, name = len(assignment), fileName{wanted: i == 0, other: i > 0}
		}
	}
	return name
}

func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}
