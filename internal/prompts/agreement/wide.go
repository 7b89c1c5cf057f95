package agreement

import (
	"fmt"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// judgeColumn is where a wide table has one judge's labels, and their statuses or -1.
type judgeColumn struct {
	name          string
	label, status int
}

func (r *reader) readWide(named []string) error {
	judges, err := r.judgeColumns(named)
	if err != nil {
		return err
	}
	for i, judge := range judges {
		if slices.ContainsFunc(judges[:i], func(other judgeColumn) bool { return strings.EqualFold(other.name, judge.name) }) {
			return fmt.Errorf("%s: two columns are named %q; give each judge its own name", r.file.Path, judge.name)
		}
	}
	for _, row := range r.file.Rows {
		it, err := r.item(row, false)
		if err != nil {
			return err
		}
		for _, judge := range judges {
			seat, err := r.seat(it, judge.name)
			if err != nil {
				return err
			}
			if *seat, err = r.cellVote(row, row.At(judge.label), row.At(judge.status)); err != nil {
				return err
			}
		}
	}
	return nil
}

// summaryNames are columns that repeat the judges' labels, but are no judge.
var summaryNames = []string{"label", "consensus", "majority", "final", "final_label", "gold", "truth"}

// otherNames are the usual columns of a bank.
var otherNames = []string{"", "text", "category", "tier", "origin", "duplicate_of", "duplicate", "meta", "rubric", table.FormatColumn}

func (r *reader) judgeColumns(named []string) ([]judgeColumn, error) {
	var ours, chosen, candidates, summaries []judgeColumn
	for i, name := range r.file.Columns {
		column := judgeColumn{name, i, -1}
		switch judge, isOurs := strings.CutPrefix(name, vote.LabelColumn); {
		case isOurs:
			ours = append(ours, judgeColumn{judge, i, slices.Index(r.file.Columns, vote.StatusColumn+judge)})
		case slices.ContainsFunc(named, func(n string) bool { return table.Normal(n) == table.Normal(name) }):
			chosen = append(chosen, column)
		case slices.Contains(summaryNames, table.Normal(name)):
			summaries = append(summaries, column)
		case !slices.Contains([]int{r.id, r.source, r.prompt, r.audit, r.quorum}, i) && !slices.Contains(otherNames, table.Normal(name)):
			candidates = append(candidates, column)
		}
	}
	switch {
	case len(ours) > 0:
		return ours, nil
	case len(named) > 0:
		return append(chosen, candidates...), nil
	}
	if judges := r.sharingLabels(candidates); len(judges) > 0 {
		return judges, nil
	}
	if len(summaries) == 1 {
		return summaries, nil
	}
	return nil, fmt.Errorf("%s: found no votes (it has %s); give a column to each judge, or the columns id, judge and label", r.file.Path, r.file.ColumnList())
}

// sharingLabels keeps the columns whose values are mostly labels that another
// column uses too, which leaves out notes, dates and counts. It names the others.
func (r *reader) sharingLabels(candidates []judgeColumn) (judges []judgeColumn) {
	values, users := make([]map[string]int, len(candidates)), map[string]int{}
	for i, column := range candidates {
		values[i] = map[string]int{}
		spellings := map[table.Cell]int{}
		for _, row := range r.file.Rows {
			spellings[row.At(column.label)]++
		}
		for cell, n := range spellings {
			if !cell.Missing() {
				values[i][table.Keyword(cell.Key())] += n
			}
		}
		for value := range values[i] {
			users[value]++
		}
	}
	var left []string
	for i, column := range candidates {
		shared, all := 0, 0
		for value, n := range values[i] {
			if all += n; users[value] > 1 || isBuiltinLabel(value) || statusInText(value) != "" {
				shared += n
			}
		}
		switch {
		case all == 0:
			r.warn("the column %q is empty, and counts as a judge that never voted; choose the judges with --judge", column.name)
			judges = append(judges, column)
		case 2*shared > all:
			judges = append(judges, column)
		default:
			left = append(left, fmt.Sprintf("%q", column.name))
		}
	}
	if len(left) > 0 && len(judges) > 0 {
		r.warn("%s left out, as the values are not the other columns' labels; choose the judges with --judge", strings.Join(left, ", "))
	}
	return judges
}
