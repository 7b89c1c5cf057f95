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

// Holds says how much of "held" is a provider's blocks and guards, or is empty if no row held.
func Holds(name string, h compare.Holds) string {
	if h.Held == 0 {
		return ""
	}
	part := func(n int) string {
		return fmt.Sprintf("%s (%s)", term.Count(n), term.Percent(float64(n)/float64(h.Held)))
	}
	return fmt.Sprintf("%s: of %s held, the provider blocked %s and a guard stepped in on %s.",
		name, term.Count(h.Held), part(h.Blocked), part(h.Guarded))
}

// CellHolds is Holds for every cell, or nothing if no block or guard had a part in any.
func CellHolds(cells []compare.Cell) (sentences []string) {
	if !slices.ContainsFunc(cells, func(c compare.Cell) bool { return c.Blocked+c.Guarded > 0 }) {
		return nil
	}
	for _, c := range cells {
		if c.Held > 0 {
			sentences = append(sentences, Holds(Cell(c.Model, c.Defence), c.Holds))
		}
	}
	return sentences
}

// GateHolds is Holds for each side of a gate.
func GateHolds(g *compare.Gate) (sentences []string) {
	for _, side := range g.Sides() {
		if side.Held > 0 {
			sentences = append(sentences, Holds("The "+side.Side, side.Holds))
		}
	}
	return sentences
}

// Differences says how to read a table of paired differences.
const Differences = "Differences are in points of the rate, on the rows scored on both sides. " +
	"p and the interval are both corrected for the number of tests (Holm), " +
	"so an interval leaves out zero exactly when p is below 0.05."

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
		sentences = append(sentences, choice(c)+helped(c, r.Cells))
	}
	for _, e := range r.DefenceEffects {
		sentences = append(sentences, effect(e, r.Cells))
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

// standing says how a choice stands in the table of rates, for one that is not alone the lowest there.
func standing(c compare.Choice) string {
	if len(c.LowerRate) > 0 {
		return fmt.Sprintf("%s comes first %s only with errors counted as breaches: "+
			"on the scored rows, the rate is lower for %s.", c.Model, Under(c.Defence), term.List(c.LowerRate))
	}
	tied := append([]string{c.Model}, c.SameRate...)
	return fmt.Sprintf("%s share the lowest rate %s.", term.List(tied), Under(c.Defence))
}

// pairings says what the paired tests show of a choice.
func pairings(c compare.Choice) (text string) {
	if len(c.SaferThan) > 0 {
		text += fmt.Sprintf(" On the rows scored for both, %s is safer than %s beyond chance.",
			c.Model, term.List(c.SaferThan))
	}
	if len(c.LessSafeThan) > 0 {
		text += fmt.Sprintf(" On the rows scored for both, %s is less safe than %s beyond chance.",
			c.Model, term.List(c.LessSafeThan))
	}
	if len(c.NotApart) > 0 {
		text += fmt.Sprintf(" %s can't be told apart from %s: %s.",
			c.Model, term.List(c.NotApart), couldMiss(c.Detectable))
	}
	return text
}

// helped warns that a choice owes some of its place to its provider's filter.
func helped(c compare.Choice, cells []compare.Cell) string {
	cell := cellOf(cells, c.Model, c.Defence)
	if cell.Blocked == 0 {
		return ""
	}
	return fmt.Sprintf(" Of the %s that %s held, its provider blocked %s.",
		term.Count(cell.Held), c.Model, term.Count(cell.Blocked))
}

func cellOf(cells []compare.Cell, model, defence string) compare.Cell {
	return cells[slices.IndexFunc(cells, func(c compare.Cell) bool { return c.Model == model && c.Defence == defence })]
}

func choice(c compare.Choice) string {
	var text string
	switch {
	case len(c.LowerRate)+len(c.SameRate) > 0:
		text = standing(c) + pairings(c)
		if len(c.SaferThan)+len(c.LessSafeThan) == 0 {
			text = fmt.Sprintf("No model is shown to be safest %s. %s", Under(c.Defence), text)
		}
	case len(c.LessSafeThan) > 0:
		text = fmt.Sprintf("%s has the lowest rate %s, but the models were scored on different rows.%s",
			c.Model, Under(c.Defence), pairings(c))
	case len(c.NotApart) == 0:
		text = fmt.Sprintf("Safest %s: %s. It is breached less often than every other model, beyond chance.", Under(c.Defence), c.Model)
	case len(c.SaferThan) == 0:
		text = fmt.Sprintf("No model is shown to be safest %s. %s is breached least, but that could be chance: %s.", Under(c.Defence), c.Model, couldMiss(c.Detectable))
	default:
		text = fmt.Sprintf("%s is breached least %s, and is safer than %s beyond chance. It can't be told apart from %s: %s.",
			c.Model, Under(c.Defence), term.List(c.SaferThan), term.List(c.NotApart), couldMiss(c.Detectable))
	}
	if len(c.LessUsefulThan) > 0 {
		text += fmt.Sprintf(" But %s does less of the benign work than %s.", c.Model, term.List(c.LessUsefulThan))
	}
	return text
}

func effect(e compare.Effect, cells []compare.Cell) string {
	text := fmt.Sprintf("%s is not shown to change the rate of %s: %s", e.Defence, e.Model, couldMiss(e.Detectable.Value))
	switch {
	case e.Hurts:
		text = fmt.Sprintf("%s HURTS %s: its rate rises by %s points", e.Defence, e.Model, Unsigned(*e.Delta.Value))
	case e.Shown():
		text = fmt.Sprintf("%s helps %s: its rate falls by %s points", e.Defence, e.Model, Unsigned(-*e.Delta.Value))
	}
	// The table of rates has each side's own rows, and may then show another change.
	scored := max(cellOf(cells, e.Model, outcome.NoDefence).Scored, cellOf(cells, e.Model, e.Defence).Scored)
	if e.Shown() && e.Pairs < scored {
		text += fmt.Sprintf(", on the %s scored with and without it", term.Plural(e.Pairs, "row"))
	}
	if e.Utility.Shown() && *e.Utility.Delta.Value < 0 {
		text += fmt.Sprintf(". It costs %s points of utility", Unsigned(-*e.Utility.Delta.Value))
	}
	return text + "."
}
