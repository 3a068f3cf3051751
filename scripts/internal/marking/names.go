package marking

import (
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"minebus/core/text"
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

// These match the words of a name, joined.
var (
	sectionName = text.Pattern(`^((sec|section|class|tutorial|recitation)(\d*|[a-z])|s\d|downloads?|submissions)$`)
	partName    = text.Pattern(`^(src|source|code|libs?|inc|includes?|common|shared|macros|utils?|helpers?|old|backups?|tests?|docs?|reports?|writeups?|` +
		`images?|screenshots?|extras?|bin|build|filesubmissions|onlinetext|v\d+|(part|task|problem|question|q|exercise|ex)(\d|[a-d]))$`)
	// workName is what anyone might call their work, or a paper about it.
	workName = text.Pattern(`^((mips|proj|project|hw|homework|assignment|lab|inputs?|outputs?)\d{0,2}|main|program|solution|submission|answers?|` +
		`untitled|document|design|diagram|flowchart|pseudocode|explanation|results?|data)$`)
	courseName = text.Pattern(`^(readme|notes|roster|licen[cs]e|makefile|marks|grades|index|rubric|spec|handout)$`)
	fillerWord = text.Pattern(`^(v?\d{1,2}|late|final|copy|new|old|backup|draft|fixed|revised|updated|resubmi(t|tted|ssion)|my|report|writeup|asm)$`)
	staleWord  = text.Pattern(`^(copy|old|backup|draft)$`)
)

func isNamed(pattern *regexp.Regexp, path string) bool {
	return pattern.MatchString(strings.Join(words(stem(path)), ""))
}

func isPartName(path string) bool { return isNamed(partName(), path) }

// person is what is left of a name without the assignment, versions and the like.
func (d *discovery) person(path string) string {
	name := strings.Join(slices.DeleteFunc(words(stem(path)), fillerWord().MatchString), "")
	longest := ""
	for _, assignment := range append([]string{d.names.wanted}, d.names.known...) {
		assignment = strings.Join(slices.DeleteFunc(words(assignment), fillerWord().MatchString), "")
		if len(assignment) > len(longest) && strings.Contains(name, assignment) {
			longest = assignment
		}
	}
	return strings.Replace(name, longest, "", 1)
}

// isMain reports whether a file's name says that its folder is one student's, and it the program.
func (d *discovery) isMain(file *entry) bool {
	who, home := d.person(file.known), strings.Join(words(filepath.Base(filepath.Dir(file.known))), "")
	if d.names.classify(file.known).wanted {
		return strings.Contains(home, who)
	}
	return strings.EqualFold(stem(file.known), "main") || who != "" && (who == home || who == d.usual)
}

// namesNobody reports whether a name could be on any student's file or folder.
func (d *discovery) namesNobody(path string) bool {
	numbered := slices.ContainsFunc(words(stem(path)), func(word string) bool { // students may go by numbers
		return strings.Trim(word, "0123456789") == "" && !slices.Contains(words(d.names.wanted), word)
	})
	who := d.person(path)
	return isPartName(path) ||
		!numbered && (who == "" || who == d.usual || partName().MatchString(who) || workName().MatchString(who) || courseName().MatchString(who))
}

// studentAt names a row after the nearest folder that names somebody, if its own name does not.
func (d *discovery) studentAt(path, name string) string {
	if !d.namesNobody(path) {
		return name
	}
	for path = filepath.Dir(path); path != d.root && within(d.root, path); path = filepath.Dir(path) {
		if !d.namesNobody(path) {
			return folderName(path)
		}
	}
	return name
}

// usualName returns what a class calls its program, since the scenario's name may
// not say: the name that most folders have, and that is the only one in two or more.
func (d *discovery) usualName(files []*entry) (usual string) {
	byFolder := map[string][]string{}
	for _, file := range files {
		if folder := filepath.Dir(file.known); isSource(file.path) {
			byFolder[folder] = append(byFolder[folder], d.person(file.known))
		}
	}
	alone, among := map[string]int{}, map[string]int{}
	for _, names := range byFolder {
		slices.Sort(names)
		for _, name := range slices.Compact(slices.Clone(names)) {
			among[name]++
		}
		if len(names) == 1 {
			alone[names[0]]++
		}
	}
	for _, name := range slices.Sorted(maps.Keys(alone)) {
		if alone[name] >= 2 && 2*among[name] > len(byFolder) && (usual == "" || among[name] > among[usual]) {
			usual = name
		}
	}
	return usual
}

func isStale(file *entry) bool {
	return slices.ContainsFunc(words(stem(file.known)), staleWord().MatchString)
}

// sortName ignores case and accents, so that Émile comes before Zoe.
func sortName(student string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(student))
}
