package table

import (
	"strconv"
	"strings"
)

// FormatColumn holds the kind and version of each row that we write, such as "bank/1".
const FormatColumn = "redgauge_format"

// The formats that this version writes.
const (
	BankFormat      = "bank/1"
	LabelledFormat  = "labelled/1"
	OutcomeFormat   = "outcome/1"
	ConsensusFormat = "consensus/1"
	GradedFormat    = "graded/1"
	SampleFormat    = "sample/1"
)

// newestFormat is the highest version of any kind that this version reads.
const newestFormat = 1

// checkFormat refuses rows that a newer version wrote.
func (t *Table) checkFormat() error {
	column, err := t.Find(FormatColumn)
	if column < 0 {
		return err
	}
	for _, row := range t.Rows {
		_, version, _ := strings.Cut(row.At(column).Trimmed(), "/")
		if n, _ := strconv.Atoi(version); n > newestFormat {
			return t.Errorf(row, "the format %q is from a newer redgauge; upgrade to read it", row.At(column).Text)
		}
	}
	return nil
}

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
	if column, _ := t.Find(FormatColumn); column < 0 {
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
