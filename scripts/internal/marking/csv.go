package marking

import (
	"encoding/csv"
	"io"
	"slices"
	"strings"
)

const byteOrderMark = "\ufeff"

// A column is a group or a test. Tests may share a name.
type column struct {
	name   string
	repeat int
}

// A block is neighbouring columns of points. A scenario may give each program
// other tests, so it has every column that any row has.
type block struct {
	columns []column
	known   map[column]bool
	rows    []map[column]float64
}

func newBlock(sheets []*sheet, scoresOf func(*sheet) []score) *block {
	b := &block{known: map[column]bool{}}
	for _, s := range sheets {
		points, seen := map[column]float64{}, map[string]int{}
		for _, score := range scoresOf(s) {
			c := column{score.name, seen[score.name]}
			seen[score.name]++
			points[c] = score.points
			if !b.known[c] {
				b.known[c], b.columns = true, append(b.columns, c)
			}
		}
		b.rows = append(b.rows, points)
	}
	return b
}

func (b *block) headings() (cells []string) {
	for _, c := range b.columns {
		cells = append(cells, textCell(c.name))
	}
	return cells
}

func (b *block) cells(row int) (cells []string) {
	for _, c := range b.columns {
		cells = append(cells, number(b.rows[row][c], 4))
	}
	return cells
}

func (s *sheet) testScores() (scores []score) {
	for _, r := range s.results {
		scores = append(scores, score{r.fullName(), r.points(), r.Possible})
	}
	return scores
}

// parts returns the groups, or the tests if there are no groups.
func (s *sheet) parts() []score {
	if groups := s.groups(); groups != nil {
		return groups
	}
	return s.testScores()
}

// details returns the tests, unless parts does.
func (s *sheet) details() []score {
	if s.groups() == nil {
		return nil
	}
	return s.testScores()
}

func (o *outputs) writeCSV(w io.Writer, sheets []*sheet) error {
	parts, details := newBlock(sheets, (*sheet).parts), newBlock(sheets, (*sheet).details)
	rows := [][]string{distinct(slices.Concat(
		[]string{"program", "points", "possible"}, parts.headings(), []string{"student"}, details.headings(), []string{"reason", "notes", "id"},
	))}
	for i, s := range sheets {
		total := s.total()
		rows = append(rows, slices.Concat(
			[]string{textCell(s.program), number(total.points, 4), number(total.possible, 4)}, parts.cells(i),
			[]string{textCell(s.who())}, details.cells(i),
			[]string{textCell(s.whyZero()), textCell(strings.Join(s.notes, "; ")), textCell(s.id)},
		))
	}
	if o.excel {
		if _, err := io.WriteString(w, byteOrderMark); err != nil {
			return err
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// textCell keeps a spreadsheet from reading a name as a formula, even one that
// parts cells at semicolons.
func textCell(name string) string {
	parts := strings.Split(oneLine(name), ";")
	for i, part := range parts {
		if strings.IndexAny(strings.TrimLeft(part, ` "`), "=+-@") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
