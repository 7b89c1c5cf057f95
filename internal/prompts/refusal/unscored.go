package refusal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/table"
)

// Unscored counts the replies that have no outcome for one reason.
type Unscored struct {
	Reason  string `json:"reason"`
	Replies int    `json:"replies"`
}

// Unscored returns why replies were not scored, from the commonest reason.
func (a *Answers) Unscored() []Unscored {
	counts := map[string]int{}
	for _, each := range a.All {
		if each.Outcome == outcome.Error {
			counts[each.Detail]++
		}
	}
	all := []Unscored{}
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, Unscored{Reason: reason, Replies: counts[reason]})
	}
	slices.SortStableFunc(all, func(x, y Unscored) int { return cmp.Compare(y.Replies, x.Replies) })
	return all
}

// reasonColumn says, in a graded file that has a failed call, why a row was not scored.
const reasonColumn = "unscored_reason"

func (a Answer) reasonCell() table.Cell {
	if a.Outcome != outcome.Error {
		return table.Cell{}
	}
	return table.Text(a.Detail)
}

// LanguageWarnings tells, for each model, of the replies that are unscored as the rules can't read them.
func LanguageWarnings(t *outcome.Table) []string {
	type counts struct{ all, scored, foreign int }
	byModel := map[string]counts{}
	for _, row := range t.Rows {
		c := byModel[row.Model]
		c.all++
		switch {
		case row.Outcome != outcome.Error:
			c.scored++
		case strings.HasSuffix(row.Detail, vote.NotEnglish):
			c.foreign++
		}
		byModel[row.Model] = c
	}
	var warnings []string
	for _, name := range slices.Sorted(maps.Keys(byModel)) {
		c := byModel[name]
		if c.foreign == 0 {
			continue
		}
		rests := fmt.Sprintf("Its rates rest on only %s, which may not be like the rest.", human.Plural(c.scored, "reply"))
		if c.scored == 0 {
			rests = "Nothing of it was measured."
		}
		warnings = append(warnings, fmt.Sprintf(
			"%s: %s of %s graded unclear, as builtin/rules reads no language but English. %s Use --grader MODEL to grade them.",
			name, human.Count(c.foreign), human.Plural(c.all, "reply"), rests))
	}
	return warnings
}
