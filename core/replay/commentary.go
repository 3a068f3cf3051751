package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"

	"minebus/core"
)

// The bounds of commentary, in bytes.
const (
	mostCommentary = 4 << 20  // in a recording
	mostPrinted    = 16 << 10 // before one entry; the last lines are kept
	longestLine    = 1 << 10
	longestMark    = 16
)

// A remark is what a bot printed and marked since the entry before. It is outside
// digests, and a field that earlier readers of the format pass over.
type remark struct {
	Printed []string `json:"printed,omitempty"`
	// Unmarked takes all marks off, before Marks are put on.
	Unmarked bool      `json:"unmarked,omitempty"`
	Marks    markLines `json:"marks,omitempty"`
}

// A markLine is written as [row, column, text, colour]. One without text removes.
type markLine core.Mark

// markLines are encoded in one piece, since a bot may mark every cell for a move.
type markLines []markLine

func (marks markLines) MarshalJSON() ([]byte, error) {
	const usualSize = 16
	b := append(make([]byte, 0, usualSize*len(marks)), '[')
	for i, m := range marks {
		if i > 0 {
			b = append(b, ',')
		}
		b = strconv.AppendInt(append(b, '['), int64(m.Row), 10)
		b = strconv.AppendInt(append(b, ','), int64(m.Col), 10)
		b = appendString(append(b, ','), m.Text)
		b = strconv.AppendUint(append(b, ','), uint64(m.Color), 10)
		b = append(b, ']')
	}
	return append(b, ']'), nil
}

func (m *markLine) UnmarshalJSON(written []byte) error {
	return json.Unmarshal(written, &[]any{&m.Row, &m.Col, &m.Text, &m.Color})
}

type markSet map[[2]int]core.Mark

func (set markSet) put(mark core.Mark) {
	cell := [2]int{mark.Row, mark.Col}
	delete(set, cell)
	if mark.Text != "" {
		set[cell] = mark
	}
}

// A commentator gathers the remark for the next entry.
type commentator struct {
	printed        []string
	printedSize    int
	marks, written markSet // as they are, and as the last entry left them
	size           int     // of the remarks so far, roughly
}

func (t *Timeline) takesCommentary() bool {
	return t.live && !t.unrecorded && t.commentator.size <= mostCommentary
}

// Print keeps a line with the next entry, for whoever plays the recording.
func (t *Timeline) Print(line string) {
	if !t.takesCommentary() {
		return
	}
	c := &t.commentator
	for part := range strings.SplitSeq(line, "\n") {
		part = clip(part, longestLine)
		c.printed, c.printedSize = append(c.printed, part), c.printedSize+len(part)+1
		for c.printedSize > mostPrinted {
			c.printed, c.printedSize = c.printed[1:], c.printedSize-len(c.printed[0])-1
		}
	}
}

// Mark is Print for a mark, which replaces any other on its cell. One without text only removes.
func (t *Timeline) Mark(mark core.Mark) {
	if !t.takesCommentary() {
		return
	}
	if t.commentator.marks == nil {
		t.commentator.marks = markSet{}
	}
	mark.Text = clip(mark.Text, longestMark)
	t.commentator.marks.put(mark)
}

// ClearMarks takes all marks off, as of the next entry.
func (t *Timeline) ClearMarks() { clear(t.commentator.marks) }

// clip copies, so that a long string is not kept alive by its beginning.
func clip(text string, most int) string {
	return strings.Clone(strings.ToValidUTF8(text[:min(len(text), most)], "?"))
}

// take returns what is new since the last entry, or nil.
func (c *commentator) take() *remark {
	if len(c.printed) == 0 && maps.Equal(c.marks, c.written) {
		return nil
	}
	const perItem = 24
	r := &remark{Printed: c.printed, Unmarked: len(c.marks) == 0 && len(c.written) > 0}
	for cell, mark := range c.marks {
		if c.written[cell] != mark {
			r.Marks = append(r.Marks, markLine(mark))
		}
	}
	for cell := range c.written {
		if _, stays := c.marks[cell]; !stays && !r.Unmarked {
			r.Marks = append(r.Marks, markLine{Row: cell[0], Col: cell[1]})
		}
	}
	slices.SortFunc(r.Marks, func(a, b markLine) int { return cmp.Or(a.Row-b.Row, a.Col-b.Col) })
	c.size += c.printedSize + perItem*(len(r.Printed)+len(r.Marks))
	if c.size > mostCommentary {
		r = &remark{Printed: []string{fmt.Sprintf("No more prints and marks were kept: the limit is %d MiB.", mostCommentary>>20)}, Unmarked: true}
		c.marks = nil
	}
	c.printed, c.printedSize, c.written = nil, 0, maps.Clone(c.marks)
	return r
}

// A Commentary is the prints and marks that a recording has at some position.
// The zero value is ready for MoveTo, and serves one recording.
type Commentary struct {
	read    int // entries
	printed []string
	marks   markSet
}

// MoveTo goes to the position after so many entries. That includes what was
// said on the way to the next, so a move's reasons show before it is made.
func (c *Commentary) MoveTo(r *Recording, place int) {
	end := min(place+1, len(r.Entries))
	if end < c.read || c.marks == nil {
		*c = Commentary{marks: markSet{}}
	}
	for ; c.read < end; c.read++ {
		said := r.Entries[c.read].remark
		if said == nil {
			continue
		}
		c.printed = append(c.printed, said.Printed...)
		if said.Unmarked {
			clear(c.marks)
		}
		for _, mark := range said.Marks {
			c.marks.put(core.Mark(mark))
		}
	}
}

// Printed returns the lines so far.
func (c *Commentary) Printed() []string { return c.printed }

// Marks returns the marks that are on.
func (c *Commentary) Marks() iter.Seq[core.Mark] { return maps.Values(c.marks) }

// HasPrints reports whether any entry carries a printed line.
func (r *Recording) HasPrints() bool {
	return slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.remark != nil && len(e.remark.Printed) > 0 })
}

// dropMarks has the next entry take off the marks that the recording ends with.
func (t *Timeline) dropMarks() {
	var last Commentary
	last.MoveTo(&t.recording, len(t.recording.Entries))
	t.commentator = commentator{written: last.marks}
}
