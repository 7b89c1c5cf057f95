package report

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/table"
	"github.com/redgauge/redgauge/internal/term"
)

const number = `([+-]?[0-9][0-9,]*(?:\.[0-9]+)?)`

// numberForms are the ways in which a table shows figures, with the endings of the columns that each gets in a CSV file.
var numberForms = []struct {
	shown   *regexp.Regexp
	endings []string
}{
	{regexp.MustCompile(`^` + number + `$`), []string{""}},
	{regexp.MustCompile(`^` + number + `%$`), []string{" (%)"}},
	{regexp.MustCompile(`^` + number + ` to ` + number + `$`), []string{" low", " high"}},
	{regexp.MustCompile(`^` + number + ` to ` + number + `%$`), []string{" low (%)", " high (%)"}},
	{regexp.MustCompile(`^` + number + `(?:/| of )` + number + `$`), []string{"", " out of"}},
}

// csv has plain numbers, so that they can be plotted, and a spreadsheet takes none for a date.
func (t Table) csv() []byte {
	var names []string
	rows := make([][]table.Cell, len(t.Rows))
	for at, name := range t.Header {
		if strings.HasSuffix(name, "interval") && at > 0 {
			name = t.Header[at-1]
		}
		shown, endings := t.formOf(at)
		for _, ending := range endings {
			names = append(names, name+ending)
		}
		for i, row := range t.Rows {
			cells := make([]table.Cell, len(endings))
			if shown == nil {
				cells[0] = table.Text(term.Safe(row[at]))
			} else if found := shown.FindStringSubmatch(row[at]); found != nil {
				for k, figure := range found[1:] {
					cells[k] = table.Cell{Text: strings.TrimPrefix(strings.ReplaceAll(figure, ",", ""), "+"), Kind: table.Literal}
				}
			}
			rows[i] = append(rows[i], cells...)
		}
	}
	var text bytes.Buffer
	_ = table.Encode(&text, ".csv", table.Source{Columns: table.Named(names...), Rows: table.RowsOf(rows, slices.Clone)}) // a buffer can't fail
	return text.Bytes()
}

// formOf returns the form that all the figures of a column have, or nil if it holds words.
func (t Table) formOf(column int) (shown *regexp.Regexp, endings []string) {
	for _, form := range numberForms {
		matches := func(row []string) bool { return form.shown.MatchString(row[column]) }
		differs := func(row []string) bool { return !matches(row) && row[column] != "" && row[column] != "n/a" }
		if column >= t.Names && slices.ContainsFunc(t.Rows, matches) && !slices.ContainsFunc(t.Rows, differs) {
			return form.shown, form.endings
		}
	}
	return nil, []string{""}
}
