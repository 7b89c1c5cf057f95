package outcome

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// Mapping says how to read another tool's table. Its zero value reads ours.
type Mapping struct {
	// Columns says which of their columns holds a field of ours, as FIELD=COLUMN.
	Columns []string
	// Values translates their values, as FIELD:THEIRS=OURS, or as THEIRS=OURS for the outcome.
	Values []string
	// Set gives a field one value in every row, as FIELD=VALUE.
	Set []string
	// Sheet names the sheet of a workbook.
	Sheet string
}

// parsedMapping is a Mapping that has been checked. Each map is by our name for a field.
type parsedMapping struct {
	columns      map[string]string
	constants    map[string]string
	translations map[string]translation
}

// translation gives our value for each of theirs. Its keys are from translationKey.
type translation map[string]string

func translationKey(theirs table.Cell) string { return table.Keyword(theirs.Key()) }

func (m Mapping) parse() (parsedMapping, error) {
	columns, err := parseAssignments("column", "FIELD=COLUMN", m.Columns)
	if err != nil {
		return parsedMapping{}, err
	}
	constants, err := parseAssignments("set", "FIELD=VALUE", m.Set)
	if err != nil {
		return parsedMapping{}, err
	}
	translations, err := parseTranslations(m.Values)
	if err != nil {
		return parsedMapping{}, err
	}
	return parsedMapping{columns: columns, constants: constants, translations: translations}, nil
}

// parseAssignments reads the values of a flag that each give something to a field. An error shows their form.
func parseAssignments(flag, form string, assignments []string) (map[string]string, error) {
	byField := map[string]string{}
	for _, assignment := range assignments {
		typed, value, _ := strings.Cut(assignment, "=")
		field, ok := standardField(typed)
		if !ok || value == "" {
			const format = "--%s %q: write %s, where FIELD is one of ours: " +
				"case, model, defence, repeat, kind, outcome, task_done, cluster"
			return nil, fmt.Errorf(format, flag, assignment, form)
		}
		byField[field] = value
	}
	return byField, nil
}

func parseTranslations(assignments []string) (map[string]translation, error) {
	byField := map[string]translation{}
	for _, assignment := range assignments {
		// Their value may hold an equals sign or a colon of its own.
		equals := strings.LastIndex(assignment, "=")
		if equals < 0 {
			return nil, fmt.Errorf("--value %q: write THEIRS=OURS for an outcome, or FIELD:THEIRS=OURS", assignment)
		}
		field, theirs := cutField(assignment[:equals])
		if byField[field] == nil {
			byField[field] = translation{}
		}
		byField[field][translationKey(table.Text(theirs))] = assignment[equals+1:]
	}
	return byField, nil
}

// cutField splits FIELD:THEIRS. Text that does not begin with a field is a value of the outcome.
func cutField(text string) (field, theirs string) {
	typed, theirs, hasColon := strings.Cut(text, ":")
	field, ok := standardField(typed)
	if !hasColon || !ok {
		return "outcome", text
	}
	return field, theirs
}

// standardField returns our spelling of a name as it was typed, and whether a standard column has that name.
func standardField(typed string) (string, bool) {
	name := strings.ReplaceAll(table.Normal(typed), "defense", "defence")
	return name, slices.ContainsFunc(standardColumns, func(c table.Column) bool { return c.Name == name })
}

// fieldReader reads one field from each row of a file.
type fieldReader struct {
	// column is -1 if the file has none for the field.
	column int
	// path leads into a cell that holds an object.
	path string
	// constant, if set, is the value of every row.
	constant    string
	translation translation
}

// fieldReader finds a field in a file. If a column that the mapping names is not there, columns holds the error.
func (m parsedMapping) fieldReader(columns *table.Finder, field string) fieldReader {
	f := fieldReader{constant: m.constants[field], translation: m.translations[field]}
	name := m.columns[field]
	if name == "" {
		f.column = columns.Optional(field, strings.ReplaceAll(field, "defence", "defense"))
		return f
	}
	f.column = columns.Optional(name)
	if f.column < 0 {
		name, f.path, _ = strings.Cut(name, ".")
		f.column = columns.Required(name, "check --column "+field)
	}
	return f
}

// present reports whether the file or the mapping gives the field.
func (f fieldReader) present() bool { return f.column >= 0 || f.constant != "" }

func (f fieldReader) cell(row table.Row) table.Cell {
	if f.constant != "" {
		return table.Text(f.constant)
	}
	cell := row.At(f.column)
	if f.path != "" {
		cell = cell.Within(f.path)
	}
	if f.translation == nil {
		return cell
	}
	if ours, ok := f.translation[translationKey(cell)]; ok {
		return table.Text(ours)
	}
	return cell
}

// text returns "" for a cell that has no value.
func (f fieldReader) text(row table.Row) string {
	cell := f.cell(row)
	if cell.Missing() {
		return ""
	}
	return cell.Trimmed()
}
