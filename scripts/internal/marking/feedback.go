package marking

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"minebus/core/atomicfile"
	"minebus/core/text"
)

// feedbackHeading begins each file, and tells ours from others in the folder.
const feedbackHeading = "Feedback for "

// saveFeedback writes a file for each sheet, and goes on after one that fails.
func saveFeedback(folder string, sheets []*sheet) error {
	var first error
	failed, taken := 0, map[string]bool{}
	for _, s := range sheets {
		var page bytes.Buffer
		err := writeFeedback(&page, s)
		if err == nil {
			err = atomicfile.WriteOutput(claimFeedbackPath(folder, s.fileName(), taken), page.Bytes())
		}
		if err != nil {
			first, failed = cmp.Or(first, err), failed+1
		}
	}
	if first != nil {
		return fmt.Errorf("%s: %d of %d files were not written: %w", folder, failed, len(sheets), first)
	}
	return nil
}

func writeFeedback(w io.Writer, s *sheet) error {
	report := &textReport{out: w}
	fmt.Fprintf(&report.page, "%s%s\nMark: %s\n", feedbackHeading, oneLine(s.who()), s.total())
	if reason := s.whyZero(); reason != "" {
		fmt.Fprintf(&report.page, "Reason: %s\n", reason)
	}
	report.page.WriteByte('\n')
	return report.write(s.forStudent())
}

// forStudent returns a sheet without what is the marker's alone: the notes,
// which may name other students, and the paths of recordings.
func (s *sheet) forStudent() *sheet {
	own := *s
	own.notes, own.results = nil, slices.Clone(s.results)
	for i, r := range own.results {
		if r.Failure != nil {
			f := *r.Failure
			f.Recording = ""
			own.results[i].Failure = &f
		}
	}
	return &own
}

// fileName has the student's id, if there is one, so that it is the same whoever else is in the class.
func (s *sheet) fileName() string {
	if s.id == "" || s.id == s.student {
		return safeFileName(s.who())
	}
	return safeFileName(s.who()) + "_" + safeFileName(s.id)
}

var windowsDevice = text.Pattern(`(?i)^(con|prn|aux|nul|(com|lpt)\pN)$`)

// safeFileName makes of a student's name one that is safe in any shell and file system.
func safeFileName(student string) string {
	const longest = 120
	words := strings.FieldsFunc(student, func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Number, unicode.Mark) && r != '-'
	})
	name := strings.Trim(clip(strings.Join(words, "_"), longest), "-_.")
	if windowsDevice().MatchString(name) {
		return name + "_"
	}
	return cmp.Or(name, "student")
}

// claimFeedbackPath returns a path that is neither another student's, even
// where case is ignored, nor a file that is not feedback.
func claimFeedbackPath(folder, stem string, taken map[string]bool) string {
	pathOf := func(name string) string { return filepath.Join(folder, name+".txt") }
	name := atomicfile.FreeName(stem, func(name string) bool { return taken[strings.ToLower(name)] || isForeign(pathOf(name)) })
	taken[strings.ToLower(name)] = true
	return pathOf(name)
}

// isForeign reports whether something other than feedback is at a path.
func isForeign(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return err == nil
	}
	file, err := os.Open(path)
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	defer file.Close()
	start := make([]byte, len(feedbackHeading))
	_, err = io.ReadFull(file, start)
	return err != nil || string(start) != feedbackHeading
}
