package compare

import (
	"fmt"
	"strings"

	"github.com/redgauge/redgauge/internal/outcome"
)

// CheckAlike returns an error if one case has rows from different suites, plants
// or rubrics, unless mixed allows that, and warns of other differences in method.
func CheckAlike(t *outcome.Table, mixed bool) (warnings []string, err error) {
	for _, column := range []string{"suite", "plant", "rubric", "grader", "sampling"} {
		field, _ := t.Field(column)
		if column == "suite" {
			field = func(r *outcome.Row) string { return r.Suite }
		}
		values := t.Values(field)
		if len(values) < 2 {
			continue
		}
		problem := fmt.Sprintf("the rows differ in their %s (%s)", column, strings.Join(values[:min(len(values), 4)], "; "))
		if id := sharedCase(t, field); id != "" && !mixed && column != "grader" && column != "sampling" {
			return nil, fmt.Errorf("%s, so the case %q may not be the same in each; compare like with like, or add --allow-mixed", problem, id)
		}
		warnings = append(warnings, problem+", which may explain a difference")
	}
	return warnings, nil
}

// sharedCase returns a case that has two values of a field, or "".
func sharedCase(t *outcome.Table, field func(*outcome.Row) string) string {
	first := map[string]string{}
	for i := range t.Rows {
		row := &t.Rows[i]
		switch value := field(row); {
		case value == "":
		case first[row.Case] == "":
			first[row.Case] = value
		case first[row.Case] != value:
			return row.Case
		}
	}
	return ""
}
