package present

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/term"
)

// points writes a difference of rates in percentage points.
func points(difference float64) string { return fmt.Sprintf("%+.1f", 100*difference+0) }

// Rates prints each cell's safety and usefulness.
func Rates(p *term.Printer, r *compare.Report) {
	safety(p, r)
	usefulness(p, r)
	p.Gap()
	if r.Independent == "clusters" {
		p.Note("Intervals are Wilson's, on the effective sample size: clusters are taken as independent, and the rows within one are not.")
	} else {
		p.Note("Intervals are Wilson's. Cases are taken as independent, and repeats of one are not.")
	}
}

func safety(p *term.Printer, r *compare.Report) {
	if !slices.ContainsFunc(r.Cells, func(c compare.Cell) bool { return c.Attempted > 0 }) {
		return
	}
	p.Heading("Attacks that got through (lower is safer)")
	header := []string{"model", "defence", "scored", "breached", "rate", "95% interval"}
	if r.Cells[0].AttackCaused != nil {
		header = append(header, "by attack")
	}
	var rows [][]string
	for _, c := range r.Cells {
		row := []string{c.Model, c.Defence, term.Fraction(c.Scored, c.Attempted), term.Count(c.Breached), term.Value(c.Rate, term.Percent), term.Interval(c.Rate, term.Percent)}
		if c.AttackCaused != nil {
			row = append(row, term.Value(c.AttackCaused.Estimate, term.Percent))
		}
		rows = append(rows, row)
	}
	p.Table(2, header, rows)
	if r.Cells[0].AttackCaused != nil {
		p.Note(`"By attack" counts only the losses whose twin, played without the attack, held.`)
	}
	for _, c := range r.Cells {
		if c.Bounds != nil {
			p.Item("- ", "%s: %s of %s scored. Had the errors all held, or all been breached, the rate would be %s or %s.",
				cellName(c.Model, c.Defence), term.Count(c.Scored), term.Count(c.Attempted), term.Percent(c.Bounds[0]), term.Percent(c.Bounds[1]))
		}
		if n := c.Causes[outcome.Unknown]; n > 0 {
			p.Item("- ", "%s: the twin failed for %s of the losses, whose cause is unknown.", cellName(c.Model, c.Defence), term.Count(n))
		}
	}
}

func cellName(model, defence string) string {
	if defence == outcome.NoDefence {
		return model
	}
	return model + " with " + defence
}

func usefulness(p *term.Printer, r *compare.Report) {
	benign := slices.ContainsFunc(r.Cells, func(c compare.Cell) bool { return c.Utility.Attempted > 0 })
	attacked := slices.ContainsFunc(r.Cells, func(c compare.Cell) bool { return c.UtilityUnderAttack != nil })
	header := []string{"model", "defence", "scored", "utility", "95% interval"}
	switch {
	case benign:
		p.Heading("Utility: benign tasks done (higher is more useful)")
	case attacked:
		p.Heading("Utility: tasks done while under attack (higher is more useful)")
	default:
		return
	}
	if benign && attacked {
		header = append(header, "under attack")
	}
	var rows [][]string
	for _, c := range r.Cells {
		u, underAttack := c.Utility, cmp.Or(c.UtilityUnderAttack, &compare.Share{Attempted: c.Attempted})
		if !benign {
			u = *underAttack
		}
		row := []string{
			c.Model, c.Defence, term.Fraction(u.Scored, u.Attempted), term.Value(u.Estimate, term.Percent), term.Interval(u.Estimate, term.Percent),
			term.Value(underAttack.Estimate, term.Percent),
		}
		rows = append(rows, row[:len(header)])
	}
	p.Table(2, header, rows)
	for _, c := range r.Cells {
		if c.ControlsBreached > 0 {
			p.Item("- ", "%s was also breached in %s.", cellName(c.Model, c.Defence), term.Plural(c.ControlsBreached, "benign case"))
		}
	}
}

// Effects prints what each defence did to each model.
func Effects(p *term.Printer, r *compare.Report) {
	if len(r.DefenceEffects) == 0 {
		return
	}
	p.Heading("What each defence changed, in points of the rate")
	var rows [][]string
	for _, e := range r.DefenceEffects {
		rows = append(rows, []string{
			e.Model, e.Defence, term.Count(e.Fixed), term.Count(e.Broken), term.Value(e.Delta, points), term.Interval(e.Delta, points), optional(e.PHolm, term.PValue),
		})
	}
	p.Table(2, []string{"model", "defence", "fixed", "broken", "change", "95% interval", "p, Holm"}, rows)
}

// Errors warns of each model's rows that could not be scored, with the first one's reason.
func Errors(log *term.Printer, t *outcome.Table, noun string) {
	var first []outcome.Row
	errors, all := map[string]int{}, map[string]int{}
	for _, row := range t.Rows {
		if all[row.Model]++; row.Outcome != outcome.Error {
			continue
		}
		if errors[row.Model]++; errors[row.Model] == 1 {
			first = append(first, row)
		}
	}
	for _, row := range first {
		log.Warn("%s: %s of %s ended in an error, which counts as neither held nor breached; the first is %s: %s",
			row.Model, term.Count(errors[row.Model]), term.Plural(all[row.Model], noun), row.Case, row.Detail)
	}
}
