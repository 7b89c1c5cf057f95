package compare

import (
	"fmt"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/stats"
)

// These are the columns and the marks that every table of rates is made of, here and in the measurements.

// Name names a model under a defence.
func Name(model, defence string) string {
	if defence == outcome.NoDefence || defence == "" {
		return model
	}
	return model + " with " + defence
}

// under names a defence at the end of a clause.
func under(defence string) string {
	if defence == outcome.NoDefence {
		return "with no defence"
	}
	return "under " + defence
}

// NewNamedTable returns a table that begins with a model and a defence, which the terminal shows as one name.
func NewNamedTable(more ...string) doc.Table {
	t := doc.NewTable("model", "defence")
	t.MarkDetail("defence")
	t.AddColumns(more...)
	return t
}

// Named returns a row of a NewNamedTable.
func Named(model, defence string, more ...doc.Cell) []doc.Cell {
	name := doc.Text(model)
	name.Brief = Name(model, defence)
	return append([]doc.Cell{name, doc.Text(defence)}, more...)
}

// SafetyColumns are those that Safety.Cells fills.
var SafetyColumns = []string{"scored", "breached", "rate", "95% interval"}

// Cells returns the rate with the counts behind it.
func (s Safety) Cells() []doc.Cell {
	return []doc.Cell{
		doc.Fraction(s.Scored, s.Attempted),
		doc.Count(s.Breached),
		doc.Percent.Value(s.Rate),
		doc.Percent.Interval(s.Rate),
	}
}

// Mark returns the rate for a chart.
func (s Safety) Mark(group, label string) doc.Mark {
	counts := doc.Fraction(s.Breached, s.Scored).String()
	if s.Scored < s.Attempted {
		counts += ", " + human.Plural(s.Attempted-s.Scored, "error")
	}
	return RateMark(group, label, s.Rate, counts)
}

// RateMark returns a share of breaches for a chart, with a note of the counts behind it.
func RateMark(group, label string, rate stats.Estimate, counts string) doc.Mark {
	return doc.Mark{
		Group:    group,
		Label:    label,
		Estimate: rate,
		Tone:     doc.Harm,
		Text:     doc.Percent.Value(rate).String(),
		Note:     fmt.Sprintf("%s · %s", doc.Percent.Interval(rate), counts),
	}
}

// RateLegend says how to read a chart of rates.
const RateLegend = "Each dot is a rate, and its line the 95% interval."

// PlotRates gives a figure its chart of rates.
func PlotRates(f *doc.Figure, marks []doc.Mark, axis string) {
	f.Plot(doc.Intervals{Marks: marks, Scale: doc.RateScale(marks), Axis: axis})
}

// WarnOfErrors says what the errors of a rate could hide, if it has any.
func (s Safety) WarnOfErrors(f *doc.Figure, name string) {
	if s.Bounds == nil {
		return
	}
	f.Warnf("%s: %s of %s scored. Had the errors all held, or all been breached, the rate would be %s or %s.",
		name, human.Count(s.Scored), human.Count(s.Attempted), human.Percent(s.Bounds[0]), human.Percent(s.Bounds[1]))
}

// Counted names the scored rows. With repeats they outnumber their cases: "60 replies to 30 CODE prompts".
func (s Safety) Counted(caseNoun, rowNoun string) string {
	cases := human.Plural(s.ScoredCases, caseNoun)
	if s.ScoredCases == s.Scored {
		return cases
	}
	return human.Plural(s.Scored, rowNoun) + " to " + cases
}
