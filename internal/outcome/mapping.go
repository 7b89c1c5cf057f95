package outcome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Mapping says how to read another tool's table. Its zero value reads ours.
type Mapping struct {
	// Columns holds FIELD=COLUMN, Values holds [FIELD:]THEIRS=OURS, and Set holds FIELD=VALUE.
	Columns, Values, Set []string
	Sheet                string
}

// rules is a Mapping that has been checked.
type rules struct {
	columns, constants map[string]string
	values             map[string]map[string]string
}

func isField(name string) bool {
	return slices.ContainsFunc(columns, func(c table.Column) bool { return c.Name == name })
}

func fieldName(typed string) string {
	return strings.ReplaceAll(table.Normal(typed), "defense", "defence")
}

func pairs(flag, form string, given []string) (map[string]string, error) {
	byField := map[string]string{}
	for _, pair := range given {
		field, value, _ := strings.Cut(pair, "=")
		if !isField(fieldName(field)) || value == "" {
			return nil, fmt.Errorf("--%s %q: write %s, where FIELD is one of ours: case, model, defence, repeat, kind, outcome, task_done, cluster", flag, pair, form)
		}
		byField[fieldName(field)] = value
	}
	return byField, nil
}

func (m Mapping) parse() (r rules, err error) {
	if r.columns, err = pairs("column", "FIELD=COLUMN", m.Columns); err != nil {
		return r, err
	}
	if r.constants, err = pairs("set", "FIELD=VALUE", m.Set); err != nil {
		return r, err
	}
	r.values = map[string]map[string]string{}
	for _, pair := range m.Values {
		at := strings.LastIndex(pair, "=")
		if at < 0 {
			return r, fmt.Errorf("--value %q: write THEIRS=OURS for an outcome, or FIELD:THEIRS=OURS", pair)
		}
		field, theirs, named := strings.Cut(pair[:at], ":")
		if field = fieldName(field); !named || !isField(field) {
			field, theirs = "outcome", pair[:at]
		}
		if r.values[field] == nil {
			r.values[field] = map[string]string{}
		}
		r.values[field][table.Keyword(table.Text(theirs).Key())] = pair[at+1:]
	}
	return r, nil
}

// source reads one field of each row.
type source struct {
	column int
	// path leads into a cell that holds an object.
	path     string
	constant string
	values   map[string]string
}

func (s source) given() bool { return s.column >= 0 || s.constant != "" }

func (s source) read(row table.Row) table.Cell {
	cell := row.At(s.column)
	switch {
	case s.constant != "":
		return table.Text(s.constant)
	case s.path != "":
		cell = cell.Within(s.path)
	}
	if s.values != nil {
		if ours, mapped := s.values[table.Keyword(cell.Key())]; mapped {
			return table.Text(ours)
		}
	}
	return cell
}

func (r rules) source(f *table.Finder, field string) source {
	s, name := source{constant: r.constants[field], values: r.values[field]}, r.columns[field]
	if name == "" {
		s.column = f.Optional(field, strings.ReplaceAll(field, "defence", "defense"))
		return s
	}
	if s.column = f.Optional(name); s.column < 0 {
		name, s.path, _ = strings.Cut(name, ".")
		s.column = f.Required(name, "check --column "+field)
	}
	return s
}
