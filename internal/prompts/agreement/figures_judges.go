package agreement

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/redgauge/redgauge/internal/doc"
	"github.com/redgauge/redgauge/internal/human"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/stats"
)

func coefficient(e stats.Estimate) string {
	if e.Value == nil {
		return "undefined, as " + e.Reason
	}
	return human.Decimal(*e.Value)
}

// reliability gives the headline coefficients in words. The first row of kappaFigure has them as numbers.
func (r *Report) reliability() []doc.Block {
	alpha := coefficient(r.Alpha)
	if r.Alpha.Value != nil {
		alpha += ", on every item with two votes or more"
	}
	lines := doc.Definitions{
		{Name: "Fleiss' κ", Value: r.Fleiss.String()},
		{Name: "Gwet's AC1", Value: coefficient(r.Gwet)},
		{Name: "Krippendorff's α", Value: alpha},
	}
	if r.Observed != nil {
		// Where κ says little, observed agreement leads.
		place := 1
		if r.Skewed {
			place = 0
		}
		lines = slices.Insert(lines, place, doc.Fact{
			Name:  "Observed agreement",
			Value: fmt.Sprintf("%s, against %s by chance", human.Percent(*r.Observed), human.Percent(*r.Chance)),
		})
	}

	blocks := []doc.Block{
		doc.Headingf("Reliability, on the %s where every judge voted", human.Plural(r.Complete, "item")),
		lines,
	}
	if r.Skewed {
		blocks = append(blocks, doc.Textf("%s", skewedNote))
	}
	if r.Fleiss.Value == nil {
		return blocks
	}
	blocks = append(blocks, doc.Asidef("The interval is a percentile bootstrap of %s draws, seed %d.",
		human.Count(stats.BootstrapDraws), r.Seed))
	if r.Fleiss.CI[0] == r.Fleiss.CI[1] || r.Fleiss.UndefinedDraws > 0 {
		blocks = append(blocks, doc.Textf(
			"Too few items differ for a bootstrap to be trusted, so the interval is likely too narrow."))
	}
	return blocks
}

func (r *Report) kappaFigure() *doc.Figure {
	f := &doc.Figure{
		Name:   "kappa-by-source",
		Title:  "Fleiss' κ by source",
		Legend: "Each dot is κ, and its line the 95% interval.",
		Table:  doc.NewTable("source", "skewed", "complete", "κ", "95% interval", "observed", "AC1", "α"),
		Detail: len(r.BySource) < 2,
	}
	// The terminal has the next figure for that.
	f.Table.MarkDetail("skewed")
	var marks []doc.Mark
	for _, group := range r.groups() {
		kappa := group.Fleiss.Estimate
		observed := doc.Percent.Optional(group.Observed)
		mark := doc.Mark{
			Label:    group.name(),
			Estimate: kappa,
			Tone:     doc.Useful,
			Hollow:   group.Skewed,
			Text:     doc.Decimal.Value(kappa).String(),
			Note:     doc.Decimal.Interval(kappa).String(),
		}
		skewed := ""
		if group.Skewed {
			skewed = "skewed"
			mark.Note = fmt.Sprintf("skewed; %s agree", observed)
			f.Legend = "Each dot is κ, and its line the 95% interval. " +
				"A hollow dot is a skewed source, where κ says little."
		}
		marks = append(marks, mark)
		f.Table.Add(
			doc.Text(group.name()),
			doc.Text(skewed),
			doc.Count(group.Complete),
			doc.Decimal.Value(kappa),
			doc.Decimal.Interval(kappa),
			observed,
			doc.Decimal.Value(group.Gwet),
			doc.Decimal.Value(group.Alpha),
		)
	}
	f.Plot(doc.Intervals{Marks: marks, Scale: doc.CoefficientScale(marks), Axis: "κ (1 is perfect, 0 is chance)"})
	return f
}

// skewedFigure gives the skewed sources their own headline, which is observed agreement.
func (r *Report) skewedFigure() *doc.Figure {
	if len(r.BySource) < 2 {
		return nil
	}
	f := &doc.Figure{
		Name:  "skewed-sources",
		Title: "Sources where κ says little",
		Table: doc.NewTable("skewed source", "complete", "observed", "AC1"),
	}
	var names []string
	for _, group := range r.BySource {
		if !group.Skewed {
			continue
		}
		names = append(names, group.name())
		f.Table.Add(
			doc.Text(group.name()),
			doc.Count(group.Complete),
			doc.Percent.Optional(group.Observed),
			doc.Decimal.Value(group.Gwet),
		)
	}
	if !r.Skewed {
		f.Warnf("Skewed sources: %s. %s", human.List(names), skewedNote)
	}
	return f
}

// statusesSeen returns the statuses that some judge had, in their usual order.
func (r *Report) statusesSeen() []vote.Status {
	var seen []vote.Status
	for _, status := range vote.Statuses {
		had := func(judge Statuses) bool { return judge.Counts[status] > 0 }
		if slices.ContainsFunc(r.Statuses, had) {
			seen = append(seen, status)
		}
	}
	return seen
}

func (r *Report) judgesFigure() *doc.Figure {
	f := &doc.Figure{Name: "judges", Title: "Each judge", Table: doc.NewTable("judge")}
	if r.DawidSkene.Reason == "" {
		f.Note = "Error rates are Dawid-Skene estimates, which take the judges to err independently."
	}
	statuses := r.statusesSeen()
	for _, status := range statuses {
		f.Table.AddColumns(string(status))
	}
	f.Table.AddColumns("κ without it", "error rate")

	for j, judge := range r.Judges {
		cells := []doc.Cell{doc.Text(judge)}
		for _, status := range statuses {
			cells = append(cells, doc.Count(r.Statuses[j].Counts[status]))
		}
		var kappaWithout, errorRate *float64
		if j < len(r.LeaveOneOut) {
			kappaWithout = r.LeaveOneOut[j].Fleiss
		}
		if j < len(r.DawidSkene.Judges) {
			errorRate = r.DawidSkene.Judges[j].ErrorRate
		}
		f.Table.Add(append(cells, doc.Decimal.Optional(kappaWithout), doc.Percent.Optional(errorRate))...)
	}
	return f
}

// missingVotesFigure shows where a judge's votes went missing, since a filter often blocks one source alone.
func (r *Report) missingVotesFigure() *doc.Figure {
	f := &doc.Figure{
		Name:  "missing-votes",
		Title: "Votes that are missing, by judge and source",
		Table: doc.NewTable("judge", "source", "no vote", "missing", "of items"),
	}
	f.Table.MarkDetail("missing")
	groups := r.BySource
	if len(groups) == 0 {
		groups = r.groups()
	}
	for j, judge := range r.Judges {
		for _, group := range groups {
			for _, status := range vote.Statuses {
				count := group.Statuses[j].Counts[status]
				if count == 0 || status == vote.Voted || status == vote.Skipped {
					continue
				}
				why := doc.Text(string(status))
				why.Brief = human.Count(count) + " " + string(status)
				f.Table.Add(doc.Text(judge), doc.Text(group.name()), why, doc.Count(count), doc.Count(group.Items))
			}
		}
	}
	return f
}

// mostGridJudges is how many judges fit across a chart.
const mostGridJudges = 12

func (r *Report) judgePairsFigure() *doc.Figure {
	f := &doc.Figure{
		Name:   "judge-pairs",
		Title:  "Cohen's κ between judges, on the items where both voted",
		Legend: "A pale row is a judge that goes its own way.",
		Table:  doc.NewTable("first", "second", "items", "κ"),
	}
	grid := doc.Grid{Tone: doc.Useful}
	for j, judge := range r.Judges {
		grid.Rows = append(grid.Rows, fmt.Sprintf("%d. %s", j+1, judge))
		grid.Columns = append(grid.Columns, strconv.Itoa(j+1))
		grid.Tiles = append(grid.Tiles, make([]doc.Tile, len(r.Judges)))
	}
	for _, pair := range r.JudgePairs {
		kappa := doc.Decimal.Optional(pair.Cohen)
		f.Table.Add(doc.Text(pair.A), doc.Text(pair.B), doc.Count(pair.Items), kappa)

		tile := doc.Tile{Shade: *cmp.Or(pair.Cohen, new(0.0)), Text: kappa.String()}
		a := slices.Index(r.Judges, pair.A)
		b := slices.Index(r.Judges, pair.B)
		grid.Tiles[a][b] = tile
		grid.Tiles[b][a] = tile
	}
	if len(r.Judges) <= mostGridJudges {
		f.Chart = grid
	}
	return f
}
