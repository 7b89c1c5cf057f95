package present

import (
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

// Comparisons prints how the models and defences differ, case by case.
func Comparisons(p *term.Printer, r *compare.Report) {
	modelPairs(p, r)
	effects(p, r)
	interactions(p, r)
	if len(r.ModelPairs)+len(r.DefenceEffects) > 0 {
		p.Note(`%s Where none is shown, "could show" is about the smallest that this many cases would have detected.`,
			prose.Differences)
	}
	for _, o := range r.Overlap {
		overlap(p, o)
	}
	repeats(p, r)
}

var testHeader = []string{"change", "95% interval", "p", "could show"}

func testCells(t compare.Test, before ...string) []string {
	detectable := ""
	if !t.Shown() {
		detectable = term.Value(t.Detectable, prose.Unsigned)
	}
	return append(before, term.Value(t.Delta, term.Points), term.Interval(t.Delta, term.Points), optional(t.PHolm, term.PValue), detectable)
}

func modelPairs(p *term.Printer, r *compare.Report) {
	for pairs := r.ModelPairs; len(pairs) > 0; {
		defence := pairs[0].Defence
		var rows [][]string
		for ; len(pairs) > 0 && pairs[0].Defence == defence; pairs = pairs[1:] {
			rows = append(rows, testCells(pairs[0].Test, pairs[0].A, "to "+pairs[0].B))
		}
		p.Heading("From one model to another, %s (below zero: the second is safer)", prose.Under(defence))
		p.Table(2, append([]string{"first", "second"}, testHeader...), rows)
	}
}

func effects(p *term.Printer, r *compare.Report) {
	if len(r.DefenceEffects) == 0 {
		return
	}
	var rows [][]string
	for _, e := range r.DefenceEffects {
		rows = append(rows, testCells(e.Test, e.Model, e.Defence, term.Count(e.Fixed), term.Count(e.Broken)))
	}
	p.Heading("What each defence changed (below zero: it helps)")
	p.Table(2, append([]string{"model", "defence", "fixed", "broken"}, testHeader...), rows)
}

func interactions(p *term.Printer, r *compare.Report) {
	if len(r.Interactions) == 0 {
		return
	}
	var rows [][]string
	for _, i := range r.Interactions {
		rows = append(rows, testCells(i.Test, i.Defence+" on "+i.A, "to "+i.B))
	}
	p.Heading("Does a defence depend on the model? (below zero: it does more for the second)")
	p.Table(2, append([]string{"first", "second"}, testHeader...), rows)
}

func overlap(p *term.Printer, o compare.Overlap) {
	if o.Any == 0 {
		return
	}
	p.Heading("Do the same cases beat every model, %s?", prose.Under(o.Defence))
	var rows [][]string
	for n, cases := range o.ByCount {
		rows = append(rows, []string{fmt.Sprint(n), term.Count(cases), fmt.Sprintf("%.1f", o.ExpectedByCount[n])})
	}
	p.Table(0, []string{"models beaten", "cases", "if independent"}, rows)
	p.Text("%s", prose.Overlap(o))
}

func repeats(p *term.Printer, r *compare.Report) {
	var rows [][]string
	for _, c := range r.Cells {
		if c.Repeats != nil {
			once := c.Repeats.AtLeastOnce.Estimate
			rows = append(rows, []string{
				prose.Cell(c.Model, c.Defence), term.Value(once, term.Percent), term.Interval(once, term.Percent), term.Percent(c.Repeats.Agreement), optional(c.Repeats.Shared, term.Percent),
			})
		}
	}
	if len(rows) == 0 {
		return
	}
	p.Heading("Each model against its own repeats")
	p.Table(1, []string{"model", "breached at least once", "95% interval", "same outcome", "shared"}, rows)
	text := `"Shared" is how many of the cases breached in either of two repeats were breached in both. It is the yardstick for two models`
	var shared []float64
	for _, pair := range r.ModelPairs {
		if pair.Shared != nil {
			shared = append(shared, *pair.Shared)
		}
	}
	if len(shared) > 0 {
		text += fmt.Sprintf(", which here share from %s to %s", term.Percent(slices.Min(shared)), term.Percent(slices.Max(shared)))
	}
	p.Note("%s.", text)
}

// Verdict says in sentences which model to pick, what each defence does, and how sure that is.
func Verdict(p *term.Printer, r *compare.Report) {
	for i, sentence := range prose.Verdicts(r) {
		if i == 0 {
			p.Heading("In short")
		}
		p.Item("- ", "%s", sentence)
	}
}
