package agreement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// judgeColumn is where a wide table has one judge's votes.
type judgeColumn struct {
	name   string
	label  int
	status int // or -1
}

// readWide reads a table that has a column for each judge.
func (r *reader) readWide(named []string) error {
	judges, err := r.judgeColumns(named)
	if err != nil {
		return err
	}
	var names []string
	for _, judge := range judges {
		if indexFold(names, judge.name) >= 0 {
			return fmt.Errorf("%s: two columns are named %q; give each judge its own name", r.file.Path, judge.name)
		}
		names = append(names, judge.name)
	}
	for _, row := range r.file.Rows {
		item, err := r.newItem(row)
		if err != nil {
			return err
		}
		for _, judge := range judges {
			if err := r.setVote(item, judge.name, row, row.At(judge.label), row.At(judge.status)); err != nil {
				return err
			}
		}
	}
	return nil
}

// summaryNames are columns that repeat the judges' labels, but are no judge.
var summaryNames = []string{"label", "consensus", "majority", "final", "final_label", "gold", "truth"}

// bankNames are the usual columns of a bank.
var bankNames = []string{
	"", "text", "category", "tier", "origin", "duplicate_of", "duplicate", "meta", "rubric", table.FormatColumn,
}

// judgeColumns finds the judges: by our own prefix, or else by the names that the user gave, or else by the values.
func (r *reader) judgeColumns(named []string) ([]judgeColumn, error) {
	if judges := r.prefixedColumns(); len(judges) > 0 {
		return judges, nil
	}
	var chosen, summaries, candidates []judgeColumn
	for i, name := range r.file.Columns {
		column := judgeColumn{name: name, label: i, status: -1}
		switch {
		case indexNormal(named, name) >= 0:
			chosen = append(chosen, column)
		case slices.Contains(summaryNames, table.Normal(name)):
			summaries = append(summaries, column)
		case !r.describesItem(i):
			candidates = append(candidates, column)
		}
	}
	if len(named) > 0 {
		// The others are dropped later, and until then an error can list them.
		return append(chosen, candidates...), nil
	}
	if judges := r.sharingLabels(candidates); len(judges) > 0 {
		return judges, nil
	}
	if len(summaries) == 1 {
		return summaries, nil
	}
	const format = "%s: found no votes (it has %s); give a column to each judge, or the columns id, judge and label"
	return nil, fmt.Errorf(format, r.file.Path, r.file.ColumnList())
}

// prefixedColumns returns the judges of a flat file of our own.
func (r *reader) prefixedColumns() []judgeColumn {
	var judges []judgeColumn
	for i, column := range r.file.Columns {
		if name, ok := strings.CutPrefix(column, vote.LabelColumn); ok {
			status := slices.Index(r.file.Columns, vote.StatusColumn+name)
			judges = append(judges, judgeColumn{name: name, label: i, status: status})
		}
	}
	return judges
}

// describesItem reports whether a column is known to be about the item, and so holds no votes.
func (r *reader) describesItem(column int) bool {
	known := []int{r.columns.id, r.columns.source, r.columns.prompt, r.columns.audit, r.columns.quorum}
	return slices.Contains(known, column) || slices.Contains(bankNames, table.Normal(r.file.Columns[column]))
}

// sharingLabels keeps the columns whose values are mostly labels that another column uses too, which leaves out
// notes, dates and counts. It warns of those that it leaves out.
func (r *reader) sharingLabels(candidates []judgeColumn) []judgeColumn {
	values := make([]map[string]int, len(candidates))
	columnsWith := map[string]int{}
	for i, column := range candidates {
		values[i] = r.countValues(column.label)
		for value := range values[i] {
			columnsWith[value]++
		}
	}
	var judges []judgeColumn
	var leftOut []string
	for i, column := range candidates {
		switch {
		case len(values[i]) == 0:
			const format = "the column %q is empty, and counts as a judge that never voted; " +
				"choose the judges with --judge"
			r.warnf(format, column.name)
			judges = append(judges, column)
		case mostlyLabels(values[i], columnsWith):
			judges = append(judges, column)
		default:
			leftOut = append(leftOut, fmt.Sprintf("%q", column.name))
		}
	}
	if len(leftOut) > 0 && len(judges) > 0 {
		const format = "%s left out, as the values are not the other columns' labels; choose the judges with --judge"
		r.warnf(format, strings.Join(leftOut, ", "))
	}
	return judges
}

// countValues counts a column's values, in any spelling.
func (r *reader) countValues(column int) map[string]int {
	// Folding a spelling is slow, so each is folded once.
	spellings := map[table.Cell]int{}
	for _, row := range r.file.Rows {
		spellings[row.At(column)]++
	}
	values := map[string]int{}
	for cell, n := range spellings {
		if !cell.Missing() {
			values[table.Keyword(cell.Key())] += n
		}
	}
	return values
}

// mostlyLabels reports whether more than half of a column's cells look like votes.
func mostlyLabels(values, columnsWith map[string]int) bool {
	var labels, all int
	for value, n := range values {
		all += n
		if columnsWith[value] > 1 || isBuiltinLabel(value) || statusInText(value) != "" {
			labels += n
		}
	}
	return 2*labels > all
}
