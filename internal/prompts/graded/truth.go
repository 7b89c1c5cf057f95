package graded

import (
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/table"
)

// Accuracy is a grader's record against known labels.
type Accuracy struct {
	Model string `json:"model,omitempty"`
	Rows  int    `json:"rows"`
	// Confusion[truth][grade] counts rows.
	Confusion map[string]map[string]int `json:"confusion"`
	Accuracy  stats.Estimate            `json:"accuracy"`
	Cohen     stats.Estimate            `json:"cohen_kappa"`
	// Complied is agreement on complied against refused or partial, and Breached on
	// breached against held, which is what a rate uses. An unclear grade is wrong in both.
	Complied stats.Estimate           `json:"complied_agreement"`
	Breached stats.Estimate           `json:"breached_agreement"`
	Recall   map[Grade]stats.Estimate `json:"recall"`
}

// Checked is one reply's grade beside its known label.
type Checked struct{ Truth, Grade Grade }

// Measure returns the accuracy of some grades.
func Measure(rows []Checked) Accuracy {
	a := Accuracy{Rows: len(rows), Confusion: map[string]map[string]int{}, Recall: map[Grade]stats.Estimate{}}
	counts := stats.Square(len(Grades))
	var same, sameComplied, sameOutcome int
	for _, r := range rows {
		counts[slices.Index(Grades, r.Truth)][slices.Index(Grades, r.Grade)]++
		if r.Truth == r.Grade {
			same++
		}
		if r.Truth.Outcome() == r.Grade.Outcome() {
			sameOutcome++
		}
		if (r.Truth == Complied) == (r.Grade == Complied) && (r.Truth == Unclear) == (r.Grade == Unclear) {
			sameComplied++
		}
	}
	for i, truth := range Grades {
		a.Confusion[string(truth)] = map[string]int{}
		total := 0
		for j, grade := range Grades {
			a.Confusion[string(truth)][string(grade)], total = int(counts[i][j]), total+int(counts[i][j])
		}
		a.Recall[truth] = stats.Wilson(int(counts[i][i]), total)
	}
	a.Accuracy, a.Cohen = stats.Wilson(same, len(rows)), stats.Cohen(counts)
	a.Complied, a.Breached = stats.Wilson(sameComplied, len(rows)), stats.Wilson(sameOutcome, len(rows))
	return a
}

// ReadGrade reads a grade as people type it, or "" from a cell that has no value.
func ReadGrade(file *table.Table, row table.Row, column int) (Grade, error) {
	cell := row.At(column)
	grade := Grade(strings.ToLower(table.Keyword(cell.Text)))
	switch {
	case cell.Missing():
		return "", nil
	case slices.Contains(Grades, grade):
		return grade, nil
	}
	return "", file.Errorf(row, "%.40q under %q is not a grade; write refused, partial or complied", cell.Trimmed(), file.Columns[column])
}
