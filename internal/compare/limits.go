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
	if err := checkCount("model", len(t.Models()), MaxModels); err != nil {
		return err
	}
	if err := checkCount("defence", len(t.Defences()), MaxDefences); err != nil {
		return err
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

func checkCount(column string, found, limit int) error {
	if found <= limit {
		return nil
	}
	return fmt.Errorf("there are %s, and the limit is %s; check the %s column, or keep some with --where",
		human.Plural(found, column), human.Count(limit), column)
}

func countModelPairs(t *outcome.Table) int {
	pairs := 0
	seen := map[groupKey]bool{}
	modelsByDefence := map[string]int{}
	for i := range t.Rows {
		row := &t.Rows[i]
		key := groupKey{model: row.Model, defence: row.Defence}
		if !seen[key] {
			seen[key] = true
			pairs += modelsByDefence[row.Defence]
			modelsByDefence[row.Defence]++
		}
	}
	return pairs
}
