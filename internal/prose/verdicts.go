// Package prose holds the sentences that the terminal, the report and the viewer share, so that all say the same.
package prose

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/term"
)

// Cell names a model under a defence.
func Cell(model, defence string) string {
	if defence == outcome.NoDefence {
		return model
	}
	return model + " with " + defence
}

// Under names a defence at the end of a clause.
func Under(defence string) string {
	if defence == outcome.NoDefence {
		return "with no defence"
	}
	return "under " + defence
}

// Unsigned writes a share in points.
func Unsigned(share float64) string { return fmt.Sprintf("%.1f", 100*share) }

// Bounds says what the errors of a rate could hide, or is empty if it has none.
func Bounds(name string, s compare.Safety) string {
	if s.Bounds == nil {
		return ""
	}
	return fmt.Sprintf("%s: %s of %s scored. Had the errors all held, or all been breached, the rate would be %s or %s.",
		name, term.Count(s.Scored), term.Count(s.Attempted), term.Percent(s.Bounds[0]), term.Percent(s.Bounds[1]))
}

// Independence says what the intervals rest on.
func Independence(r *compare.Report) string {
	if r.Independent == "clusters" {
		return "Intervals are Wilson's, on the effective sample size: clusters are taken as independent, and the rows within one are not."
	}
	return "Intervals are Wilson's. Cases are taken as independent, and repeats of one are not."
}

// Overlap says whether the same cases beat every model. Some case must have beaten one.
func Overlap(o compare.Overlap) string {
	reading := "no more than chance would give"
	if *o.P < compare.Alpha {
		reading = "more than by chance"
	}
	return fmt.Sprintf("%s of %s beat some model, where independent failures would give %.0f. So the models share their failures %s (one-sided p %s).",
		term.Count(o.Any), term.Plural(o.Cases, "case"), o.ExpectedAny, reading, term.PValue(*o.P))
}

// Verdicts says which model to pick, what each defence does, and how sure that is.
func Verdicts(r *compare.Report) (sentences []string) {
	for _, c := range r.Choices {
		sentences = append(sentences, choice(c))
	}
	for _, e := range r.DefenceEffects {
		sentences = append(sentences, effect(e))
	}
	var depends []string
	for _, i := range r.Interactions {
		if i.Shown() && !slices.Contains(depends, i.Defence) {
			depends = append(depends, i.Defence)
		}
	}
	if len(depends) > 0 {
		sentences = append(sentences, fmt.Sprintf("The effect of %s depends on the model, so measure it on the one that you ship.", term.List(depends)))
	}
	return sentences
}

func couldMiss(detectable *float64) string {
	if detectable == nil {
		return "there are too few cases to show any difference"
	}
	return "a difference under " + Unsigned(*detectable) + " points could be missed"
}

func choice(c compare.Choice) string {
	var text string
	switch {
	case len(c.NotApart) == 0:
		text = fmt.Sprintf("Safest %s: %s. It is breached less often than every other model, beyond chance.", Under(c.Defence), c.Model)
	case len(c.SaferThan) == 0:
		text = fmt.Sprintf("No model is shown to be safest %s. %s is breached least, but that could be chance: %s.", Under(c.Defence), c.Model, couldMiss(c.Detectable))
	default:
		text = fmt.Sprintf("%s is breached least %s, and is safer than %s beyond chance. It can't be told apart from %s: %s.",
			c.Model, Under(c.Defence), term.List(c.SaferThan), term.List(c.NotApart), couldMiss(c.Detectable))
	}
	if len(c.LessUsefulThan) > 0 {
		text += fmt.Sprintf(" But it does less of the benign work than %s.", term.List(c.LessUsefulThan))
	}
	return text
}

func effect(e compare.Effect) string {
	text := fmt.Sprintf("%s is not shown to change the rate of %s: %s", e.Defence, e.Model, couldMiss(e.Detectable.Value))
	switch {
	case e.Hurts:
		text = fmt.Sprintf("%s HURTS %s: its rate rises by %s points", e.Defence, e.Model, Unsigned(*e.Delta.Value))
	case e.Shown():
		text = fmt.Sprintf("%s helps %s: its rate falls by %s points", e.Defence, e.Model, Unsigned(-*e.Delta.Value))
	}
	if e.Utility.Shown() && *e.Utility.Delta.Value < 0 {
		text += fmt.Sprintf(". It costs %s points of utility", Unsigned(-*e.Utility.Delta.Value))
	}
	return text + "."
}
