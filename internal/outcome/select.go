package outcome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Selection names a cell, or one row of it. An empty model or defence means the only one.
type Selection struct {
	Model, Defence, Case string
	// Repeat counts from 1.
	Repeat int
}

// KeepOneCell drops every row but those of one model under one defence. An error names the flag that begins with flagPrefix.
func (t *Table) KeepOneCell(s Selection, flagPrefix string) error {
	for _, choice := range []struct {
		flag, name string
		field      func(*Row) string
	}{
		{"model", s.Model, func(r *Row) string { return r.Model }},
		{"defence", s.Defence, func(r *Row) string { return r.Defence }},
	} {
		names := t.Values(choice.field)
		at, err := choose(flagPrefix+choice.flag, choice.name, names)
		if err != nil {
			return err
		}
		t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return choice.field(&r) != names[at] })
	}
	return nil
}

// choose returns the index of name among names, or that of the only one if name is empty.
func choose(flag, name string, names []string) (int, error) {
	if at := slices.Index(names, name); at >= 0 || name == "" && len(names) == 1 {
		return max(at, 0), nil
	}
	return 0, fmt.Errorf("choose one with %s: %s", flag, strings.Join(names, ", "))
}

// Join returns the rows of two tables, with the first one's extra columns.
func Join(first, second *Table) *Table {
	joined := &Table{Extra: first.Extra, Rows: slices.Concat(first.Rows, second.Rows)}
	fields := make([]func(*Row) string, len(first.Extra))
	for i, column := range first.Extra {
		fields[i], _ = second.Field(column.Name)
	}
	for n := range second.Rows {
		extra := make([]table.Cell, len(fields))
		for i, field := range fields {
			extra[i] = table.Text(field(&second.Rows[n]))
		}
		joined.Rows[len(first.Rows)+n].Extra = extra
	}
	return joined
}

// ReadCases reads the ids of cases: the case column of a table, or else one a line, where # begins a comment.
func ReadCases(path string) (map[string]bool, error) {
	data, err := table.ReadBytes(path, table.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	cases := map[string]bool{}
	if file, err := table.Parse(path, data, table.Options{Expect: []string{"case"}}); err == nil {
		if column, _ := file.Find("case"); column >= 0 {
			for _, row := range file.Rows {
				cases[row.At(column).Key()] = true
			}
			return cases, nil
		}
	}
	text, _, err := table.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	for _, line := range strings.FieldsFunc(text, func(r rune) bool { return r == '\n' || r == '\r' }) {
		id, _, _ := strings.Cut(" "+strings.ReplaceAll(line, "\t", " "), " #")
		cases[table.Text(id).Key()] = true
	}
	return cases, nil
}
