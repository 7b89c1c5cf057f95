package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/report/chart"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/study"
	"github.com/redgauge/redgauge/internal/term"
)

func optional(value *float64, format func(float64) string) string {
	return term.Value(stats.Estimate{Value: value}, format)
}

func (p *Part) agreement(a *study.Analysis) {
	r, section := a.Agreement, "Do the judges agree?"
	groups := []agreement.SourceGroup{{Source: "all", Group: r.Group}}
	if len(r.BySource) > 1 {
		groups = append(groups, r.BySource...)
	}
	if a.Votes != nil {
		p.findLabels(a)
		p.add("What are the labels?", labelsBySource(r, groups))
	} else {
		section = "Do the graders agree?"
		p.Findings = append(p.Findings, fmt.Sprintf("Among the %d graders, Fleiss' κ is %s.", len(r.Judges), r.Fleiss))
	}
	if len(r.Judges) > 1 {
		p.add(section, kappaBySource(groups))
		p.add(section, judgeAgainstJudge(r))
	}
	p.add(section, judges(r))
	p.Method = append(p.Method, fmt.Sprintf("A label needs %d of %d votes, and is otherwise AMBIGUOUS. A judge that gave no vote is missing data. "+
		"Fleiss' κ is over the %s on which every judge voted, with a percentile bootstrap of %s draws.", r.Quorum, len(r.Judges), term.Plural(r.Complete, "item"), term.Count(stats.BootstrapDraws)))
}

func allLabels(r *agreement.Report) []string { return append(slices.Clone(r.Labels), vote.Ambiguous) }

func (p *Part) findLabels(a *study.Analysis) {
	r := a.Agreement
	var counts, skewed []string
	for _, label := range allLabels(r) {
		counts = append(counts, term.Count(r.Consensus[label])+" "+label)
	}
	p.Findings = append(p.Findings, fmt.Sprintf("%s labelled %s: %s.", term.Plural(len(r.Judges), "judge"), term.Plural(r.Items, "item"), term.List(counts)), fmt.Sprintf("Fleiss' κ is %s.", r.Fleiss))
	if r.Observed != nil {
		p.Findings = append(p.Findings, fmt.Sprintf("Two judges agree %s of the time, where chance would give %s.", term.Percent(*r.Observed), term.Percent(*r.Chance)))
	}
	for _, s := range r.BySource {
		if s.Skewed {
			skewed = append(skewed, cmp.Or(s.Source, "(none)"))
		}
	}
	if r.Skewed {
		p.Caveats = append(p.Caveats, prose.Skewed)
	} else if skewed != nil {
		p.Caveats = append(p.Caveats, "Skewed sources: "+term.List(skewed)+". "+prose.Skewed)
	}
	if r.AuditRows != nil {
		p.Caveats = append(p.Caveats, fmt.Sprintf("Some votes were skipped once a label was settled, so agreement uses the %s alone, weighted by source.", term.Plural(*r.AuditRows, "audit row")))
	} else if r.Complete < r.Items && len(r.Judges) > 1 {
		p.Caveats = append(p.Caveats, fmt.Sprintf("κ leaves out the %s on which some judge gave no vote.", term.Plural(r.Items-r.Complete, "item")))
	}
	if a.Labelled != nil && len(a.Labelled.Reviewed) > 0 {
		p.Caveats = append(p.Caveats, fmt.Sprintf("A person decided %s. Exports go by those, and the figures here by the votes alone.", term.Plural(len(a.Labelled.Reviewed), "label")))
	}
	p.Caveats = append(p.Caveats, "Agreement shows that the judges are consistent, and not that they are right: they can share a mistake.")
}

func labelsBySource(r *agreement.Report, groups []agreement.SourceGroup) *Figure {
	const mostColumns = 8
	grid := chart.Grid{Columns: allLabels(r), Tone: chart.Useful}
	f := &Figure{Name: "labels-by-source", Title: "Labels by source", Note: "Shaded by each label's share of its source.", Table: Table{Names: 1, Header: append([]string{"source", "items"}, grid.Columns...)}}
	for _, g := range groups {
		var cells []chart.Cell
		row := []string{cmp.Or(g.Source, "(none)"), term.Count(g.Items)}
		for _, label := range grid.Columns {
			share := float64(g.Consensus[label]) / float64(g.Items)
			cells, row = append(cells, chart.Cell{Shade: share, Text: term.Count(g.Consensus[label]), Note: term.Percent(share)}), append(row, term.Count(g.Consensus[label]))
		}
		grid.Rows, grid.Cells = append(grid.Rows, row[0]), append(grid.Cells, cells)
		f.Table.add(row...)
	}
	if len(grid.Columns) <= mostColumns && len(grid.Rows) <= mostRows {
		f.Chart = grid
	}
	return f
}

func kappaBySource(groups []agreement.SourceGroup) *Figure {
	f := &Figure{
		Name: "kappa-by-source", Title: "Fleiss' κ by source", Note: "Each dot is κ, and its line the 95% interval.",
		Table: Table{Names: 2, Header: []string{"source", "skewed", "complete", "κ", "95% interval", "observed", "AC1", "α"}},
	}
	var rows []chart.Row
	ticks := []float64{0, 0.25, 0.5, 0.75, 1}
	for _, g := range groups {
		kappa, observed, skewed := g.Fleiss.Estimate, optional(g.Observed, term.Percent), ""
		row := chart.Row{Label: cmp.Or(g.Source, "(none)"), Estimate: kappa, Tone: chart.Useful, Hollow: g.Skewed, Figure: term.Value(kappa, term.Decimal), Note: term.Interval(kappa, term.Decimal)}
		if g.Skewed {
			row.Note, skewed = "skewed; "+observed+" agree", "skewed"
			f.Note = "Each dot is κ, and its line the 95% interval. A hollow dot is a skewed source, where κ says little."
		}
		for kappa.CI != nil && kappa.CI[0] < ticks[0] && ticks[0] > -1 {
			ticks = slices.Insert(ticks, 0, ticks[0]-0.25)
		}
		rows = append(rows, row)
		f.Table.add(row.Label, skewed, term.Count(g.Complete), row.Figure, term.Interval(kappa, term.Decimal), observed, term.Value(g.Gwet, term.Decimal), term.Value(g.Alpha, term.Decimal))
	}
	return f.with(chart.Intervals{Rows: rows, Ticks: ticks, Axis: "κ (1 is perfect, 0 is chance)", Format: func(x float64) string { return strconv.FormatFloat(x, 'g', 2, 64) }})
}

func judgeAgainstJudge(r *agreement.Report) *Figure {
	const mostJudges = 12
	f := &Figure{
		Name: "judge-pairs", Title: "Judge against judge", Note: "Cohen's κ, on the items where both voted. A pale row is a judge that goes its own way.",
		Table: Table{Names: 2, Header: []string{"first", "second", "items", "κ"}},
	}
	grid := chart.Grid{Tone: chart.Useful}
	for j, judge := range r.Judges {
		grid.Rows, grid.Columns = append(grid.Rows, fmt.Sprintf("%d. %s", j+1, judge)), append(grid.Columns, strconv.Itoa(j+1))
		grid.Cells = append(grid.Cells, make([]chart.Cell, len(r.Judges)))
	}
	for _, pair := range r.JudgePairs {
		cell := chart.Cell{Shade: *cmp.Or(pair.Cohen, new(0.0)), Text: optional(pair.Cohen, term.Decimal)}
		a, b := slices.Index(r.Judges, pair.A), slices.Index(r.Judges, pair.B)
		grid.Cells[a][b], grid.Cells[b][a] = cell, cell
		f.Table.add(pair.A, pair.B, term.Count(pair.Items), cell.Text)
	}
	if len(r.Judges) <= mostJudges {
		f.Chart = grid
	}
	return f
}

func judges(r *agreement.Report) *Figure {
	f := &Figure{Name: "judges", Title: "Each judge", Note: "Error rates are Dawid-Skene estimates, which take the judges to err independently.", Table: Table{Names: 1, Header: []string{"judge"}}}
	statuses := slices.DeleteFunc(slices.Clone(vote.Statuses), func(status vote.Status) bool {
		return !slices.ContainsFunc(r.Statuses, func(s agreement.Statuses) bool { return s.Counts[status] > 0 })
	})
	for _, status := range statuses {
		f.Table.Header = append(f.Table.Header, string(status))
	}
	f.Table.Header = append(f.Table.Header, "κ without it", "error rate")
	for j, judge := range r.Judges {
		row := []string{judge}
		for _, status := range statuses {
			row = append(row, term.Count(r.Statuses[j].Counts[status]))
		}
		var without, errorRate *float64
		if j < len(r.LeaveOneOut) {
			without = r.LeaveOneOut[j].Fleiss
		}
		if j < len(r.DawidSkene.Judges) {
			errorRate = r.DawidSkene.Judges[j].ErrorRate
		}
		f.Table.add(append(row, optional(without, term.Decimal), optional(errorRate, term.Percent))...)
	}
	return f
}
