package table

import "strings"

// needsEscape reports whether a spreadsheet would take the text for a formula.
// Text that already looks escaped is escaped again, so that reading is exact.
func needsEscape(text string) bool {
	text = strings.TrimLeft(text, "' \n")
	return text != "" && strings.IndexByte("=+-@\t\r", text[0]) >= 0
}

func escapeFormula(cell Cell) string {
	if cell.Kind == String && needsEscape(cell.Text) {
		return "'" + cell.Text
	}
	return cell.Text
}

// unescapeFormulas undoes escapeFormula, in our own files only.
func (t *Table) unescapeFormulas() {
	column, _ := t.Find(FormatColumn) // checkFormat reports the error
	if column < 0 {
		return
	}
	unescape := func(text string) string {
		if needsEscape(text) {
			return strings.TrimPrefix(text, "'")
		}
		return text
	}
	for i, name := range t.Columns {
		t.Columns[i] = unescape(name)
	}
	for _, row := range t.Rows {
		for i := range row.Cells {
			row.Cells[i].Text = unescape(row.Cells[i].Text)
		}
	}
}
