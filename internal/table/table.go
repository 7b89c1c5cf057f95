// Package table reads and writes the files that users bring and take away.
//
// Every command reads through this one package. A file as people save it gives
// the same table as a clean one, the text of a cell is never altered, and what
// is ambiguous is an error that names the file, the row and the remedy.
package table

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Kind says what a cell holds.
type Kind uint8

// The kinds of cell.
const (
	Absent  Kind = iota // no value, or null
	String              // text
	Literal             // a number, boolean, list or object, as JSON
)

// Cell is one value of a row.
type Cell struct {
	Text string
	Kind Kind
}

// Text returns a cell that holds s, or an absent one if s is empty.
func Text(s string) Cell {
	if s == "" {
		return Cell{}
	}
	return Cell{s, String}
}

// Int returns a cell that holds n.
func Int(n int) Cell { return Cell{strconv.Itoa(n), Literal} }

// Bool returns a cell that holds b.
func Bool(b bool) Cell { return Cell{strconv.FormatBool(b), Literal} }

// JSON returns a cell that holds v, which must be a type that always encodes.
func JSON(v any) Cell {
	raw, err := encode(v)
	if err != nil {
		panic(fmt.Sprintf("table: %T does not encode: %v", v, err))
	}
	return cellOf(raw)
}

// encode is json.Marshal, but leaves <, > and & as they are.
func encode(v any) ([]byte, error) {
	var buf bytes.Buffer
	enc := json.NewEncoder(&buf)
	enc.SetEscapeHTML(false)
	err := enc.Encode(v)
	return bytes.TrimSuffix(buf.Bytes(), []byte("\n")), err
}

// cellOf converts one valid JSON value.
func cellOf(raw []byte) Cell {
	switch {
	case len(raw) == 0 || string(raw) == "null":
		return Cell{}
	case raw[0] == '"':
		var s string
		_ = json.Unmarshal(raw, &s) // raw is a valid JSON string
		return Cell{s, String}
	case raw[0] == '{' || raw[0] == '[':
		var compact bytes.Buffer
		_ = json.Compact(&compact, raw)
		return Cell{compact.String(), Literal}
	}
	return Cell{string(raw), Literal}
}

// MarshalJSON writes the cell as the value that it holds.
func (c Cell) MarshalJSON() ([]byte, error) {
	switch c.Kind {
	case Absent:
		return []byte("null"), nil
	case Literal:
		return []byte(c.Text), nil
	}
	return encode(c.Text)
}

// Trimmed returns the text without surrounding space, for ids, names and labels.
func (c Cell) Trimmed() string { return strings.TrimFunc(c.Text, isBlank) }

// Key returns the trimmed text, with a whole number that a spreadsheet wrote
// as "12.0" back as "12".
func (c Cell) Key() string {
	s := c.Trimmed()
	if whole, ok := strings.CutSuffix(s, ".0"); ok && whole != "" && strings.Trim(whole, "0123456789") == "" {
		return whole
	}
	return s
}

// Missing reports whether the cell is empty or one of the usual marks for "no value".
func (c Cell) Missing() bool {
	s := c.Trimmed()
	if len(s) > 4 {
		return false
	}
	switch strings.ToLower(s) {
	case "", "na", "n/a", "#n/a", "<na>", "nan", "null", `\n`, "-", "--", "–", "—", "?", ".":
		return true
	}
	return false
}

// Bool reads true or false, as programs and spreadsheets write them.
func (c Cell) Bool() (value, ok bool) {
	switch strings.ToLower(c.Key()) {
	case "true", "t", "yes", "y", "1", "wahr", "vrai", "verdadero":
		return true, true
	case "false", "f", "no", "n", "0", "falsch", "faux", "falso":
		return false, true
	}
	return false, false
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' || r == '\u200b' }

// Row is one record, and where it stood in its file.
type Row struct {
	Number int
	Cells  []Cell
}

// At returns the cell of a column, or an absent one for a column that the row lacks.
func (r Row) At(column int) Cell {
	if column < 0 || column >= len(r.Cells) {
		return Cell{}
	}
	return r.Cells[column]
}

// Table is the content of one file.
type Table struct {
	Path     string
	Columns  []string
	Rows     []Row
	Unit     string   // what Row.Number counts: "line", "row" or "record"
	Warnings []string // guesses that the user should know of
}

// Errorf returns an error that names the file and a row of it.
func (t *Table) Errorf(row Row, format string, args ...any) error {
	return fmt.Errorf("%s: %s %d: %s", t.Path, t.Unit, row.Number, fmt.Sprintf(format, args...))
}

// Normal folds a column name so that "Task Done", "task-done" and "task_done" are one.
func Normal(name string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return isBlank(r) || r == '_' || r == '-' })
	return strings.Join(words, "_")
}

// Find returns the column that has the first of names that any column has, or -1.
// Two columns with that name are an error.
func (t *Table) Find(names ...string) (int, error) {
	for _, name := range names {
		found := -1
		for i, column := range t.Columns {
			if Normal(column) != Normal(name) {
				continue
			}
			if found >= 0 {
				return -1, fmt.Errorf("%s: two columns are named %q (%d and %d); rename or remove one", t.Path, name, found+1, i+1)
			}
			found = i
		}
		if found >= 0 {
			return found, nil
		}
	}
	return -1, nil
}

// Finder looks up several columns and keeps the first error.
type Finder struct {
	Table *Table
	Err   error
}

// Optional is Table.Find.
func (f *Finder) Optional(names ...string) int {
	column, err := f.Table.Find(names...)
	if f.Err == nil {
		f.Err = err
	}
	return column
}

// Required is Optional, but a missing column is an error that ends with remedy.
func (f *Finder) Required(name, remedy string) int {
	column := f.Optional(name)
	if column < 0 && f.Err == nil {
		f.Err = fmt.Errorf("%s: no %q column (it has %s); %s", f.Table.Path, name, f.Table.ColumnList(), remedy)
	}
	return column
}

// ColumnList names the first columns, for an error message.
func (t *Table) ColumnList() string {
	const most = 12
	names := make([]string, 0, most+1)
	for i, column := range t.Columns {
		if i == most {
			names = append(names, "…")
			break
		}
		names = append(names, fmt.Sprintf("%.40q", column))
	}
	return strings.Join(names, ", ")
}
