package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/report/chart"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/term"
)

func (p *Part) comparisons(r *compare.Report) {
	const section = "Which differences are real?"
	effects := newChanges("defence-effects", "What each defence changed, by model", "model", "defence")
	for _, e := range r.DefenceEffects {
		effects.add(e.Model, e.Defence, e.Test, e.Model, e.Defence)
	}
	p.add(section, effects.figure("points of the rate (below zero: it helps)"))
	pairs := newChanges("model-pairs", "From one model to another", "defence", "first", "second")
	for _, pair := range r.ModelPairs {
		pairs.add("From "+prose.Cell(pair.A, pair.Defence), "to "+pair.B, pair.Test, pair.Defence, pair.A, pair.B)
	}
	p.add(section, pairs.figure("points (below zero: the second is safer)"))
	if len(r.ModelPairs)+len(r.DefenceEffects) > 0 {
		p.Method = append(p.Method, prose.Differences)
	}
	for _, o := range r.Overlap {
		if o.Any > 0 {
			p.add(where, overlap(o))
		}
	}
}

// changes collects the rows of a chart of paired differences, and of its table.
type changes struct {
	Figure
	rows []chart.Row
	// reach is the greatest distance of an interval from zero.
	reach float64
}

func newChanges(name, title string, names ...string) *changes {
	return &changes{Figure: Figure{
		Name: name, Title: title, Note: "A filled dot is a difference beyond chance. A hollow one could be chance.",
		Table: Table{Names: len(names), Header: slices.Concat(names, []string{"pairs", "change", "95% interval", "p"})},
	}}
}

func (c *changes) add(group, label string, t compare.Test, names ...string) {
	p := term.Value(stats.Estimate{Value: t.PHolm}, term.PValue)
	row := chart.Row{
		Group: group, Label: label, Estimate: t.Delta, Tone: chart.Useful, Hollow: !t.Shown(),
		Figure: term.Value(t.Delta, term.Points), Note: term.Interval(t.Delta, term.Points) + " · p " + p,
	}
	if t.Shown() && *t.Delta.Value > 0 {
		row.Tone = chart.Harm
	}
	if t.Delta.CI != nil {
		c.reach = max(c.reach, -t.Delta.CI[0], t.Delta.CI[1])
	}
	c.rows = append(c.rows, row)
	c.Table.add(append(names, term.Count(t.Pairs), row.Figure, term.Interval(t.Delta, term.Points), p)...)
}

func (c *changes) figure(axis string) *Figure {
	reach := min(1, max(0.1, math.Ceil(c.reach*10)/10))
	return c.with(chart.Intervals{
		Rows: c.rows, Ticks: []float64{-reach, -reach / 2, 0, reach / 2, reach}, Axis: axis,
		Format: func(share float64) string { return fmt.Sprintf("%.0f", 100*share) },
	})
}

func overlap(o compare.Overlap) *Figure {
	f := &Figure{
		Name: "overlap", Title: "Do the same cases beat every model, " + prose.Under(o.Defence) + "?",
		Note:  prose.Overlap(o) + " A diamond is what independent failures would give.",
		Table: Table{Header: []string{"models beaten", "cases", "if independent"}},
	}
	var rows []chart.Row
	most := 1.0
	for n, cases := range o.ByCount {
		expected := fmt.Sprintf("%.1f", o.ExpectedByCount[n])
		rows = append(rows, chart.Row{
			Label: "beat " + term.Plural(n, "model"), Estimate: stats.Defined(float64(cases)), Tone: chart.Harm, Reference: &o.ExpectedByCount[n],
			Figure: term.Count(cases), Note: expected + " by chance",
		})
		most = max(most, float64(cases), o.ExpectedByCount[n])
		f.Table.add(strconv.Itoa(n), term.Count(cases), expected)
	}
	unit := math.Pow(10, max(0, math.Floor(math.Log10(most/4))))
	step := unit * math.Ceil(most/4/unit)
	return f.with(chart.Intervals{Rows: rows, Bars: true, Axis: "cases", Ticks: []float64{0, step, 2 * step, 3 * step, 4 * step}, Format: func(n float64) string { return term.Count(int(n)) }})
}
