package table

import (
	"fmt"
	"slices"
)

// headerSearchRows is how far down a header is looked for.
const headerSearchRows = 30

func filled(row Row) int {
	n := 0
	for _, cell := range row.Cells {
		if cell.Trimmed() != "" {
			n++
		}
	}
	return n
}

func expected(cell Cell, expect []string) bool {
	return len(cell.Text) < 100 && slices.ContainsFunc(expect, func(name string) bool { return Normal(name) == Normal(cell.Text) })
}

// findHeader returns the header among rows that are not empty: the first that
// is about as wide as the data and holds an expected column. Titles and export
// details above it are narrower. Failing that, either sign will do.
func findHeader(rows []Row, expect []string) (at int, marked bool) {
	rows = rows[:min(len(rows), headerSearchRows)]
	widest := 0
	for _, row := range rows {
		widest = max(widest, filled(row))
	}
	wide := func(row Row) bool {
		n := filled(row)
		// pandas and R leave the first name empty when they write an index.
		return n == widest || n > 2 && 2*n > widest || n > 1 && n == widest-1 && row.At(0).Trimmed() == ""
	}
	named := func(row Row) bool {
		return slices.ContainsFunc(row.Cells, func(cell Cell) bool { return expected(cell, expect) })
	}
	first := slices.IndexFunc(rows, named)
	if first < 0 {
		return slices.IndexFunc(rows, wide), false
	}
	// A narrow row such as "Source,export" is the header only if no wide one follows that names other columns.
	if next := slices.IndexFunc(rows, wide); next > first && named(rows[next]) {
		return next, true
	}
	return first, true
}

// setGrid makes a table of rows that are not empty, as a sheet or a delimited file has them.
func (t *Table) setGrid(rows []Row, expect []string) error {
	if len(rows) == 0 {
		return nil
	}
	at, _ := findHeader(rows, expect)
	header := rows[at]
	if at > 0 {
		t.Warnings = append(t.Warnings, fmt.Sprintf("%s: %s %d was taken as the header, and what is above it as titles", t.Path, t.Unit, header.Number))
	}
	for _, cell := range header.Cells {
		t.Columns = append(t.Columns, cell.Trimmed())
	}
	t.Rows = slices.DeleteFunc(rows[at+1:], func(row Row) bool {
		// Files joined end to end repeat their header.
		return len(header.Cells) > 1 && slices.EqualFunc(row.Cells, header.Cells, func(a, b Cell) bool { return a.Trimmed() == b.Trimmed() })
	})
	for _, row := range t.Rows {
		if len(row.Cells) > len(t.Columns) && filled(Row{Cells: row.Cells[len(t.Columns):]}) > 0 {
			return fmt.Errorf("%s %d: %d fields under a header of %d; name every column, and put quotes around text that holds the separator",
				t.Unit, row.Number, len(row.Cells), len(t.Columns))
		}
	}
	return nil
}
