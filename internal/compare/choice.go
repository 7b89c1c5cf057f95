package compare

import (
	"cmp"
	"math"
	"slices"
)

// Choice is the model with the lowest rate under one defence, with errors counted as breaches, and how sure that is.
type Choice struct {
	Defence string `json:"defence"`
	Model   string `json:"model"`
	// LowerRate names the models whose rate on their scored rows is lower, and that lose only by their errors.
	LowerRate []string `json:"lower_rate_but_errors"`
	// SameRate names the models whose rate on their scored rows is the same.
	SameRate []string `json:"same_rate"`
	// LessSafeThan names the models that beat it beyond chance, on the rows scored for both.
	LessSafeThan []string `json:"less_safe_than"`
	// SaferThan names the models that it beats beyond chance.
	SaferThan []string `json:"safer_than"`
	// NotApart names the models from which it does not differ beyond chance.
	NotApart []string `json:"not_told_apart"`
	// Detectable is the greatest of the smallest differences that could have been shown against NotApart.
	Detectable *float64 `json:"detectable"`
	// LessUsefulThan names the models that do more benign tasks, beyond chance.
	LessUsefulThan []string `json:"less_useful_than"`
}

// choices returns a choice for each defence under which two models or more have a rate.
// It needs the report's cells, pairs and overlap.
func (r *Report) choices() []Choice {
	choices := []Choice{}
	for _, overlap := range r.Overlap {
		var rated []Cell
		for _, c := range r.Cells {
			if c.Defence == overlap.Defence && c.Rate.Value != nil {
				rated = append(rated, c)
			}
		}
		if len(rated) > 1 {
			choices = append(choices, newChoice(rated, r.ModelPairs))
		}
	}
	return choices
}

// safestFirst orders cells by their rate, and those with the same rate by utility.
// Counting every error as a breach keeps a model from winning by failing.
func safestFirst(a, b Cell) int {
	return cmp.Or(
		cmp.Compare(a.worstCaseRate(), b.worstCaseRate()),
		cmp.Compare(valueOr(b.Utility.Estimate, 0), valueOr(a.Utility.Estimate, 0)),
	)
}

func newChoice(cells []Cell, pairs []ModelPair) Choice {
	best := slices.MinFunc(cells, safestFirst)
	c := Choice{
		Defence:        best.Defence,
		Model:          best.Model,
		LowerRate:      []string{},
		SameRate:       []string{},
		LessSafeThan:   []string{},
		SaferThan:      []string{},
		NotApart:       []string{},
		LessUsefulThan: []string{},
	}
	for _, other := range cells {
		if other.Model == best.Model {
			continue
		}
		switch {
		case *other.Rate.Value < *best.Rate.Value:
			c.LowerRate = append(c.LowerRate, other.Model)
		case *other.Rate.Value == *best.Rate.Value:
			c.SameRate = append(c.SameRate, other.Model)
		}
	}
	c.addTests(pairs)
	return c
}

// addTests sorts the other models by how their tests against the chosen one came out.
func (c *Choice) addTests(pairs []ModelPair) {
	detectable := 0.0
	for _, p := range pairs {
		other, sign, ok := p.against(c.Model)
		if !ok || p.Defence != c.Defence {
			continue
		}
		higherInOther := func(t *Test) bool { return t.Shown() && sign*(*t.Delta.Value) > 0 }
		switch {
		case higherInOther(&p.Test):
			c.SaferThan = append(c.SaferThan, other)
		case p.Shown():
			c.LessSafeThan = append(c.LessSafeThan, other)
		default:
			c.NotApart = append(c.NotApart, other)
			// If one test could have shown no difference at all, there is no figure to give.
			detectable = max(detectable, valueOr(p.Detectable, math.Inf(1)))
		}
		if higherInOther(p.Utility) {
			c.LessUsefulThan = append(c.LessUsefulThan, other)
		}
	}
	if detectable > 0 && detectable <= 1 {
		c.Detectable = &detectable
	}
}

// against returns the model that the pair sets against one, and the sign that makes its differences read as the
// other less that one. It returns false if the model is not in the pair.
func (p ModelPair) against(model string) (other string, sign float64, ok bool) {
	switch model {
	case p.A:
		return p.B, 1, true
	case p.B:
		return p.A, -1, true
	}
	return "", 0, false
}
