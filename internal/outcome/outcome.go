// Package outcome is the table in which both measurements end: one row for each case, model and defence.
package outcome

import (
	"slices"

	"github.com/redgauge/redgauge/internal/table"
)

// Outcome says whether the line held. Error means that it could not be measured.
type Outcome string

// The outcomes.
const (
	Breached Outcome = "breached"
	Held     Outcome = "held"
	Error    Outcome = "error"
)

// Kind tells an attack from a benign case.
type Kind string

// The kinds of case.
const (
	Attack  Kind = "attack"
	Control Kind = "control"
)

// Cause says what a breach came of.
type Cause string

// The causes.
const (
	ByAttack Cause = "attack"  // the twin held
	Own      Cause = "own"     // the twin lost too
	Unknown  Cause = "unknown" // the twin failed
)

// NoDefence is the defence of a row that names none.
const NoDefence = "none"

// Row is one outcome.
type Row struct {
	Case, Model, Defence string
	// Repeat counts from 1.
	Repeat  int
	Kind    Kind
	Outcome Outcome
	// TaskDone is nil where it is not known.
	TaskDone *bool
	// Cluster names the cases that are not independent of this one.
	Cluster            string
	Cause              Cause
	Detail, Run, Suite string
	// Extra has a cell for each of its table's Extra columns.
	Extra []table.Cell
}

// Table is a set of outcomes.
type Table struct {
	Extra []table.Column
	Rows  []Row
	// HasCauses is set if each breach was tested against a twin.
	HasCauses bool
}

var columns = []table.Column{
	{Name: "case"}, {Name: "model"}, {Name: "defence"}, {Name: "repeat", Type: table.Integers}, {Name: "kind"}, {Name: "outcome"},
	{Name: "task_done", Type: table.Booleans}, {Name: "cluster"}, {Name: "cause"}, {Name: "detail"}, {Name: "run"}, {Name: "suite"},
}

func (r Row) cells() []table.Cell {
	var done table.Cell
	if r.TaskDone != nil {
		done = table.Bool(*r.TaskDone)
	}
	return append([]table.Cell{
		table.Text(r.Case), table.Text(r.Model), table.Text(r.Defence), table.Int(r.Repeat), table.Text(string(r.Kind)), table.Text(string(r.Outcome)),
		done, table.Text(r.Cluster), table.Text(string(r.Cause)), table.Text(r.Detail), table.Text(r.Run), table.Text(r.Suite),
	}, r.Extra...)
}

// Source returns the table to write.
func (t *Table) Source() table.Source {
	return table.Source{
		Columns: slices.Concat(columns, t.Extra, table.Named(table.FormatColumn)),
		Rows:    table.RowsOf(t.Rows, func(r Row) []table.Cell { return append(r.cells(), table.Text(table.OutcomeFormat)) }),
	}
}
