package compare

import (
	"fmt"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/outcome"
)

// The limits of one analysis. Every two models are compared, so time and memory grow with their square.
const (
	MaxModels     = 200
	MaxDefences   = 200
	MaxModelPairs = 50_000 // over all defences
	MaxByValues   = 1000
)

// CheckSize returns an error if a table has more models, defences, or values of a column in by, than can be analysed.
func CheckSize(t *outcome.Table, by ...string) error {
	for _, limit := range []struct {
		column string
		field  func(*outcome.Row) string
		most   int
	}{
		{column: "model", field: func(r *outcome.Row) string { return r.Model }, most: MaxModels},
		{column: "defence", field: func(r *outcome.Row) string { return r.Defence }, most: MaxDefences},
	} {
		found := len(t.Values(limit.field))
		if found > limit.most {
			return fmt.Errorf("there are %s, and the limit is %s; check the %s column, or keep some with --where",
				human.Plural(found, limit.column), human.Count(limit.most), limit.column)
		}
	}
	pairs := countModelPairs(t)
	if pairs > MaxModelPairs {
		return fmt.Errorf("there are %s pairs of models over all defences, and the limit is %s; keep some with --where",
			human.Count(pairs), human.Count(MaxModelPairs))
	}
	for _, column := range by {
		field, _ := t.Field(column)
		found := len(t.Values(field))
		if found > MaxByValues {
			return fmt.Errorf("a rate for each %q would be for %s values, and the limit is %s; keep some with --where",
				column, human.Count(found), human.Count(MaxByValues))
		}
	}
	return nil
}

func countModelPairs(t *outcome.Table) (pairs int) {
	seen := map[[2]string]bool{}
	models := map[string]int{}
	for i := range t.Rows {
		row := &t.Rows[i]
		cell := [2]string{row.Model, row.Defence}
		if !seen[cell] {
			seen[cell] = true
			pairs += models[row.Defence]
			models[row.Defence]++
		}
	}
	return pairs
}
