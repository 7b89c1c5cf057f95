package table

import (
	"bytes"
	"fmt"
)

// Document returns a table as a run stores it: JSON Lines, which FromDocument reads back cell for cell.
//
// A row leaves out its absent cells, except where a null is needed to hold a column's place:
// in the first row, which so lists every column, and under a name that several columns have.
func (t *Table) Document() []byte {
	uses := map[string]int{}
	for _, name := range t.Columns {
		uses[name]++
	}
	var lines []byte
	cells := make([]Cell, len(t.Columns))
	for n, row := range t.Rows {
		for i, name := range t.Columns {
			cells[i] = row.At(i)
			if cells[i].Kind == Absent && (n == 0 || uses[name] > 1) {
				cells[i] = Cell{Text: "null", Kind: Literal}
			}
		}
		lines = append(lines, Object(t.Columns, cells).Text...)
		lines = append(lines, '\n')
	}
	return lines
}

// heading tells apart columns that have one name.
type heading struct {
	name       string
	occurrence int
}

func headingsOf(names []string) []heading {
	headings := make([]heading, len(names))
	seen := map[string]int{}
	for i, name := range names {
		headings[i] = heading{name: name, occurrence: seen[name]}
		seen[name]++
	}
	return headings
}

// FromDocument is the inverse of Document. Unlike Parse, it takes every name and cell as it stands.
// The name stands for the document in errors.
func FromDocument(name string, lines []byte) (*Table, error) {
	t := &Table{Path: name, Unit: "line"}
	var headings [][]heading
	for line := range bytes.Lines(lines) {
		row := Row{Number: len(t.Rows) + 1}
		keys, values, ok := Cell{Text: string(line), Kind: Literal}.Fields()
		if !ok {
			return nil, fmt.Errorf("%s: line %d is damaged; restore a copy of the store", name, row.Number)
		}
		row.Cells = values
		t.Rows = append(t.Rows, row)
		headings = append(headings, headingsOf(keys))
	}
	places := map[heading]int{}
	for i, h := range mergeHeadings(headings) {
		places[h] = i
		t.Columns = append(t.Columns, h.name)
	}
	for n, row := range t.Rows {
		cells := make([]Cell, len(t.Columns))
		for i, h := range headings[n] {
			cells[places[h]] = row.Cells[i]
		}
		t.Rows[n].Cells = cells
	}
	return t, nil
}

// mergeHeadings returns every heading once, in an order that agrees with each row's.
// The first row is not enough, as in an older document it too leaves out its absent cells.
func mergeHeadings(rows [][]heading) []heading {
	before := map[heading][]heading{}
	known := map[[2]heading]bool{}
	for _, row := range rows {
		for i := 1; i < len(row); i++ {
			pair := [2]heading{row[i-1], row[i]}
			if !known[pair] {
				known[pair] = true
				before[row[i]] = append(before[row[i]], row[i-1])
			}
		}
	}
	var merged []heading
	placed := map[heading]bool{}
	var place func(heading)
	place = func(h heading) {
		if placed[h] {
			return
		}
		placed[h] = true
		for _, earlier := range before[h] {
			place(earlier)
		}
		merged = append(merged, h)
	}
	for _, row := range rows {
		for _, h := range row {
			place(h)
		}
	}
	return merged
}
