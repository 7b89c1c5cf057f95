package compare

import (
	"fmt"
	"maps"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/table"
)

// Rows is some rows of one model under one defence, for a measurement's own breakdowns.
type Rows struct {
	Model, Defence string
	trials         []trial
}

// Attacks returns the attack rows of each cell, in the order of Report.Cells.
func Attacks(t *outcome.Table) []Rows {
	attacks, _ := ByKind(t)
	return attacks
}

// ByKind returns the attack rows and the benign rows of each model under each defence.
func ByKind(t *outcome.Table) (attacks, controls []Rows) {
	groups, _ := groupRows(t.Rows)
	for _, g := range groups {
		attacks, controls = append(attacks, Rows{g.model, g.defence, g.attacks}), append(controls, Rows{g.model, g.defence, g.controls})
	}
	return attacks, controls
}

// Split returns the values of a field, sorted, and the rows of each.
func (r Rows) Split(field func(*outcome.Row) string) (values []string, parts map[string]Rows) {
	parts = map[string]Rows{}
	for _, t := range r.trials {
		value := field(t.Row)
		parts[value] = Rows{r.Model, r.Defence, append(parts[value].trials, t)}
	}
	return slices.Sorted(maps.Keys(parts)), parts
}

// Safety returns the rate of breaches.
func (r Rows) Safety() Safety { return safety(r.trials) }

// Share returns how often event holds among the scored rows that among allows.
func (r Rows) Share(among, event func(*outcome.Row) bool) Share {
	return share(r.trials, func(t trial) bool { return t.scored() && among(t.Row) }, func(t trial) bool { return event(t.Row) })
}

// Breakdown is one cell's rate for one value of a column.
type Breakdown struct {
	By      string `json:"by"`
	Value   string `json:"value"`
	Model   string `json:"model"`
	Defence string `json:"defence"`
	Safety
}

// By breaks each cell's rate down by each of some columns.
func By(t *outcome.Table, columns []string) (all []Breakdown, err error) {
	if len(columns) == 0 {
		return nil, nil
	}
	cells := Attacks(t)
	for _, column := range columns {
		field, known := t.Field(column)
		if !known {
			return nil, fmt.Errorf("--by %q: there is no such column; beside the usual ones there are %v", column, table.Source{Columns: t.Extra}.Names())
		}
		for _, cell := range cells {
			values, parts := cell.Split(field)
			for _, value := range values {
				all = append(all, Breakdown{column, value, cell.Model, cell.Defence, parts[value].Safety()})
			}
		}
	}
	return all, nil
}
