package outcome

import (
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
)

// ReadCases reads the ids of cases: the case column of a table, or else one a line, where # begins a comment.
func ReadCases(path string) (map[string]bool, error) {
	data, err := table.ReadBytes(path, table.MaxFileBytes)
	if err != nil {
		return nil, err
	}
	if cases, ok := casesInTable(path, data); ok {
		return cases, nil
	}
	text, _, err := table.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return casesInLines(text), nil
}

// casesInTable returns false unless data is a table with a case column.
func casesInTable(path string, data []byte) (map[string]bool, bool) {
	file, err := table.Parse(path, data, table.Options{Expect: []string{"case"}})
	if err != nil {
		return nil, false
	}
	column, _ := file.Find("case")
	if column < 0 {
		return nil, false
	}
	cases := map[string]bool{}
	for _, row := range file.Rows {
		cases[row.At(column).Key()] = true
	}
	return cases, true
}

func casesInLines(text string) map[string]bool {
	cases := map[string]bool{}
	endsLine := func(r rune) bool { return r == '\n' || r == '\r' }
	for line := range strings.FieldsFuncSeq(text, endsLine) {
		// An id may hold a #, so a comment must begin the line or follow a space.
		spaced := " " + strings.ReplaceAll(line, "\t", " ")
		id, _, _ := strings.Cut(spaced, " #")
		cases[table.Text(id).Key()] = true
	}
	return cases
}
