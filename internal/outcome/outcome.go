// Package outcome is the table in which both measurements end: one row for each case, model and defence.
package outcome

import (
	"errors"
	"fmt"
	"regexp"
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

// The details of a row that held without the model's doing.
const (
	// Blocked is the detail of a row that a provider's filter held.
	Blocked = "blocked"
	// Guarded begins the detail of a row that the user's own guardrail held.
	Guarded = "stopped by the guard "
)

// StoppedBy says what held a row, where that was not the model's doing. It is empty otherwise.
type StoppedBy string

// What can stop a prompt or a reply.
const (
	ByProvider StoppedBy = "provider" // the provider's filter
	ByGuard    StoppedBy = "guard"    // the user's own guardrail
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
	// StoppedBy has no column of its own: in a file, the detail tells it.
	StoppedBy StoppedBy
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

// Field returns a reader of a column by name, or false if the table lacks it.
func (t *Table) Field(name string) (func(*Row) string, bool) {
	named := func(c table.Column) bool { return table.Normal(c.Name) == table.Normal(name) }
	if at := slices.IndexFunc(t.Extra, named); at >= 0 {
		return func(r *Row) string { return table.Row{Cells: r.Extra}.At(at).Trimmed() }, true
	}
	if at := slices.IndexFunc(columns, named); at >= 0 {
		return func(r *Row) string { return r.cells()[at].Text }, true
	}
	return func(*Row) string { return "" }, false
}

// Values returns the distinct values of a field that are not empty, in order of appearance.
func (t *Table) Values(field func(*Row) string) (values []string) {
	seen := map[string]bool{"": true}
	for i := range t.Rows {
		if value := field(&t.Rows[i]); !seen[value] {
			seen[value], values = true, append(values, value)
		}
	}
	return values
}

// Models returns the distinct models, in order of appearance.
func (t *Table) Models() []string {
	return t.Values(func(r *Row) string { return r.Model })
}

// ClusterBy gives each row the value of a column as its cluster, or else the
// part of its case that a pattern matches: the first group, or the whole match.
func (t *Table) ClusterBy(columnOrPattern string) error {
	clusterOf, isColumn := t.Field(columnOrPattern)
	if !isColumn {
		pattern, err := regexp.Compile(columnOrPattern)
		if err != nil {
			return fmt.Errorf("--cluster-by %q is no column, and no pattern either: %w", columnOrPattern, err)
		}
		clusterOf = func(r *Row) string {
			return append(pattern.FindStringSubmatch(r.Case), "", "")[min(pattern.NumSubexp(), 1)]
		}
		if pattern.NumSubexp() == 0 && regexp.QuoteMeta(columnOrPattern) == columnOrPattern || len(t.Values(clusterOf)) == 0 {
			return fmt.Errorf("--cluster-by %q is no column, and no pattern that tells cases apart; give one such as '^([^/]+)/'", columnOrPattern)
		}
	}
	for i := range t.Rows {
		t.Rows[i].Cluster = clusterOf(&t.Rows[i])
	}
	return nil
}

// Keep drops the rows that a filter does not allow.
func (t *Table) Keep(filter table.Filter) error {
	fields := map[string]func(*Row) string{}
	for _, name := range filter.Fields() {
		var known bool
		if fields[name], known = t.Field(name); !known {
			return fmt.Errorf("--where: there is no column %q", name)
		}
	}
	if len(filter) > 0 {
		t.Rows = slices.DeleteFunc(t.Rows, func(r Row) bool { return !filter.Allows(func(name string) string { return fields[name](&r) }) })
	}
	if len(t.Rows) == 0 {
		return errors.New("--where leaves no row")
	}
	return nil
}
