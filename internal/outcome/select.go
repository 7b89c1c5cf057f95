package outcome

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Selection names a cell, which is one model under one defence, or one row of it.
// An empty model or defence means the only one.
type Selection struct {
	Model   string
	Defence string
	Case    string
	// Repeat counts from 1.
	Repeat int
}

// Keep drops the rows that a filter does not allow.
func (t *Table) Keep(filter table.Filter) error {
	fields := map[string]func(*Row) string{}
	for _, name := range filter.Fields() {
		field, ok := t.Field(name)
		if !ok {
			return fmt.Errorf("--where: there is no column %q", name)
		}
		fields[name] = field
	}
	if len(filter) > 0 {
		t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool {
			return !filter.Allows(func(name string) string { return fields[name](&r) })
		})
	}
	if len(t.Rows) == 0 {
		return errors.New("--where leaves no row")
	}
	return nil
}

// KeepOneCell drops every row but those of one model under one defence.
// An error names the flag to set, which begins with flagPrefix.
func (t *Table) KeepOneCell(s Selection, flagPrefix string) error {
	if err := t.keepOneValue(modelOf, s.Model, flagPrefix+"model"); err != nil {
		return err
	}
	return t.keepOneValue(defenceOf, s.Defence, flagPrefix+"defence")
}

func (t *Table) keepOneValue(field func(*Row) string, want, flag string) error {
	values := t.Values(field)
	at, err := choose(flag, want, values)
	if err != nil {
		return err
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return field(&r) != values[at] })
	return nil
}

// choose returns the index of name among names, or that of the only one if name is empty.
func choose(flag, name string, names []string) (int, error) {
	if name == "" && len(names) == 1 {
		return 0, nil
	}
	at := slices.Index(names, name)
	if at < 0 {
		return 0, fmt.Errorf("choose one with %s: %s", flag, strings.Join(names, ", "))
	}
	return at, nil
}
