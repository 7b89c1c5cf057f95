package present

import (
	"cmp"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/compare"
	"github.com/redgauge/redgauge/internal/outcome"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/term"
)

// Rates prints each cell's safety and usefulness.
func Rates(p *term.Printer, r *compare.Report) {
	safety(p, r)
	Usefulness(p, r)
	Independence(p, r)
}

// Independence says what the intervals rest on.
func Independence(p *term.Printer, r *compare.Report) {
	p.Gap()
	p.Note("%s", prose.Independence(r))
}

func safety(p *term.Printer, r *compare.Report) {
	if !slices.ContainsFunc(r.Cells, func(c compare.Cell) bool { return c.Attempted > 0 }) {
		return
	}
	p.Heading("Attacks that got through (lower is safer)")
	header := append([]string{"model", "defence"}, safetyHeader...)
	if r.Cells[0].AttackCaused != nil {
		header = append(header, "by attack")
	}
	var rows [][]string
	for _, c := range r.Cells {
		row := safetyCells(c.Safety, c.Model, c.Defence)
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
		bounds(p, prose.Cell(c.Model, c.Defence), c.Safety)
		if n := c.Causes[outcome.Unknown]; n > 0 {
			p.Item("- ", "%s: the twin failed for %s of the losses, whose cause is unknown.", prose.Cell(c.Model, c.Defence), term.Count(n))
		}
	}
	for _, sentence := range prose.CellHolds(r.Cells) {
		p.Item("- ", "%s", sentence)
	}
}

func bounds(p *term.Printer, name string, s compare.Safety) {
	if s.Bounds != nil {
		p.Item("- ", "%s", prose.Bounds(name, s))
	}
}

var safetyHeader = []string{"scored", "breached", "rate", "95% interval"}

func safetyCells(s compare.Safety, names ...string) []string {
	return append(names, term.Fraction(s.Scored, s.Attempted), term.Count(s.Breached), term.Value(s.Rate, term.Percent), term.Interval(s.Rate, term.Percent))
}

// Breakdowns prints the rates by each column that was asked for.
func Breakdowns(p *term.Printer, all []compare.Breakdown) {
	for len(all) > 0 {
		by := all[0].By
		var rows [][]string
		for ; len(all) > 0 && all[0].By == by; all = all[1:] {
			rows = append(rows, safetyCells(all[0].Safety, prose.Cell(all[0].Model, all[0].Defence), cmp.Or(all[0].Value, "(none)")))
		}
		p.Heading("By %s", by)
		p.Table(2, append([]string{"model", by}, safetyHeader...), rows)
	}
}

// Usefulness prints each cell's utility.
func Usefulness(p *term.Printer, r *compare.Report) {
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
			p.Item("- ", "%s was also breached in %s.", prose.Cell(c.Model, c.Defence), term.Plural(c.ControlCasesBreached, "benign case"))
		}
	}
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
		log.Warn("%s: %s of %s ended in an error, which counts as neither held nor breached; the first is %s",
			row.Model, term.Count(errors[row.Model]), term.Plural(all[row.Model], noun), strings.TrimSuffix(row.Case+": "+row.Detail, ": "))
	}
}

// CompletePart leads the result of a stopped run with the rows that are a fair sample.
func CompletePart(p *term.Printer, r *compare.Report) {
	part := r.CompletePart
	if part == nil {
		return
	}
	p.Heading("The run was stopped. Its complete part is %s of %s", term.Count(part.Rows), term.Plural(part.Of, "row"))
	p.Text("That is the beginning of the seeded order of work, and so a fair sample. Quote these figures: later rows that did finish are the quick ones, and losses end soonest.")
	if part.Rows > 0 {
		safety(p, part.Report)
		Breakdowns(p, part.Breakdowns)
		Usefulness(p, part.Report)
	}
	p.Heading("All rows so far, which are no fair sample")
}
