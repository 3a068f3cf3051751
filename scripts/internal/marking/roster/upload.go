package roster

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"minebus/core/text"
)

var (
	// First Last_12345_assignsubmission_file_game.asm. A folder has no file's name, and a group may have no id.
	moodleName = text.Pattern(`^(.+?)_+(?:(\d+)_)?assignsubmission_[a-z]+_?(.*)$`)
	// Project 2_abc12_attempt_2026-10-01-12-00-00_game.asm. The receipt of an attempt ends in .txt after the time.
	blackboardName = text.Pattern(`^(.+_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`)
	// lastfirst_LATE_12345_67890_game-1.asm, where the numbers are the student's and the upload's.
	canvasName = text.Pattern(`^(.*?)_((?i:late)_)?([1-9]\d*)_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`)
	// LATE_anon_aB3x9_67890_game.asm, which Canvas writes when marking is anonymous.
	anonymousName = text.Pattern(`^()(LATE_)?(anon_[[:alnum:]]{5})_(?:(\d+)_(.+)|((?:text|link)\.html))$`)
	// A repeated upload gets a number from Canvas, or in the end a UUID. A browser's copy has one in brackets.
	copySuffix = text.Pattern(`(?: ?\(\d{1,3}\))?(?:-\d{1,3}|-[[:xdigit:]]{8}(?:-[[:xdigit:]]{4}){3}-[[:xdigit:]]{12})?(\.\w+)?$`)
)

// An upload is an entry of a class's folder, and what its name says.
type upload struct {
	entry
	student, id string
	late        bool
	// original is the student's own name for it. It is "" for a folder that holds
	// the student's files, and for a receipt.
	original string
	number   string // Canvas's, padded so that a later upload sorts last
	attempt  string // Blackboard's, as a time
}

// parseUpload reports false unless course software has named the entry.
func parseUpload(e entry) (upload, bool) {
	name := e.name()
	if m := moodleName().FindStringSubmatch(name); m != nil {
		return upload{entry: e, student: m[1], id: m[2], original: m[3]}, true
	}
	if m := blackboardName().FindStringSubmatch(name); m != nil {
		return upload{entry: e, student: m[1], attempt: m[2], original: m[3]}, true
	}
	m := anonymousName().FindStringSubmatch(name)
	if m == nil {
		m = canvasName().FindStringSubmatch(name)
	}
	if m == nil {
		return upload{}, false
	}
	u := upload{entry: e, student: cmp.Or(m[1], m[3]), late: m[2] != "", id: m[3], original: m[5] + m[6]}
	if m[4] != "" {
		u.number = fmt.Sprintf("%020s", m[4])
	}
	return u, true
}

// splitUploads groups by student the entries that course software has named, and returns the others.
func splitUploads(entries []entry) (students [][]upload, others []entry) {
	var uploads []upload
	uses := map[[2]string]int{}
	for _, e := range entries {
		if u, ok := parseUpload(e); ok {
			uploads = append(uploads, u)
			uses[[2]string{u.id, u.number}]++
		} else {
			others = append(others, e)
		}
	}
	title := blackboardTitle(uploads)
	groups := map[string][]upload{}
	for _, u := range uploads {
		// Canvas never gives two files one number, so hw_1_2024_ann.asm and hw_1_2024_bob.asm are not its names.
		if u.number != "" && uses[[2]string{u.id, u.number}] > 1 {
			others = append(others, u.entry)
			continue
		}
		if u.attempt != "" {
			u.student = strings.TrimPrefix(u.student, title)
			u.id = u.student
		}
		groups[u.student+"/"+u.id] = append(groups[u.student+"/"+u.id], u)
	}
	return slices.Collect(maps.Values(groups)), others
}

// blackboardTitle returns what begins all of Blackboard's names, up to an
// underscore. Both the title and a user name may have underscores of their own.
func blackboardTitle(uploads []upload) (title string) {
	first := true
	for _, u := range uploads {
		if u.attempt == "" {
			continue
		}
		if first {
			title, first = u.student[:strings.LastIndex(u.student, "_")+1], false
		}
		for !strings.HasPrefix(u.student, title) {
			title = title[:strings.LastIndex(title[:len(title)-1], "_")+1]
		}
	}
	return title
}

// latestAttempt drops all that belongs to a student's earlier attempts, and counts the attempts.
func latestAttempt(uploads []upload) (latest []upload, attempts int) {
	byAttempt := map[string][]upload{}
	for _, u := range uploads {
		byAttempt[u.attempt] = append(byAttempt[u.attempt], u)
	}
	return byAttempt[slices.Max(slices.Collect(maps.Keys(byAttempt)))], len(byAttempt)
}

// plainName is the student's name for an upload without what Canvas adds to a repeated one.
func (u upload) plainName() string {
	if u.number == "" {
		return u.original
	}
	return copySuffix().ReplaceAllString(u.original, "$1")
}
