package present

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/redgauge/redgauge/internal/prompts/agreement"
	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/prose"
	"github.com/redgauge/redgauge/internal/stats"
	"github.com/redgauge/redgauge/internal/term"
)

func optional(value *float64, format func(float64) string) string {
	return term.Value(stats.Estimate{Value: value}, format)
}

func percentOf(part, whole int) string { return term.Percent(float64(part) / float64(max(whole, 1))) }

// consensusOrder puts the commonest label first and AMBIGUOUS last.
func consensusOrder(counts map[string]int) []string {
	labels := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(label string) bool { return label == vote.Ambiguous })
	slices.SortStableFunc(labels, func(a, b string) int { return counts[b] - counts[a] })
	return append(labels, vote.Ambiguous)
}

// Labels prints the consensus, its tiers, and the headline of its reliability.
func Labels(p *term.Printer, r *agreement.Report) {
	p.Heading("Labels of %s, by %s of %d", term.Plural(r.Items, "item"), term.Plural(r.Quorum, "vote"), len(r.Judges))
	var rows [][]string
	for _, label := range consensusOrder(r.Consensus) {
		rows = append(rows, []string{label, term.Count(r.Consensus[label]), percentOf(r.Consensus[label], r.Items)})
	}
	p.Table(1, []string{"label", "items", "share"}, rows)
	p.Gap()
	if r.AuditRows != nil {
		p.Text("Some votes were skipped once a label was settled, so all that follows uses the %s alone, weighted by source.", term.Plural(*r.AuditRows, "audit row"))
	}
	p.Text("Tiers (largest vote/votes cast): %s.", tiers(r.Tiers))
	reliability(p, r)
}

func tiers(counts map[vote.Tier]int) string {
	largestFirst := func(a, b vote.Tier) int { return cmp.Or(b.Cast-a.Cast, b.Most-a.Most) }
	var names []string
	for _, tier := range slices.SortedFunc(maps.Keys(counts), largestFirst) {
		names = append(names, tier.String()+" on "+term.Count(counts[tier]))
	}
	return strings.Join(names, "; ")
}

func coefficient(e stats.Estimate) string {
	if e.Value == nil {
		return "undefined, as " + e.Reason
	}
	return term.Decimal(*e.Value)
}

func reliability(p *term.Printer, r *agreement.Report) {
	if len(r.Judges) < 2 {
		p.Text("Reliability is undefined, as %s.", r.Fleiss.Reason)
		return
	}
	p.Heading("Reliability, on the %s where every judge voted", term.Plural(r.Complete, "item"))
	lines := [][2]string{{"Fleiss' κ", r.Fleiss.String()}, {"Gwet's AC1", coefficient(r.Gwet)}, {"Krippendorff's α", coefficient(r.Alpha)}}
	if r.Alpha.Value != nil {
		lines[2][1] += ", on every item with two votes or more"
	}
	if r.Observed != nil {
		observed, at := [2]string{"Observed agreement", fmt.Sprintf("%s, against %s by chance", term.Percent(*r.Observed), term.Percent(*r.Chance))}, 1
		if r.Skewed {
			at = 0
		}
		lines = slices.Insert(lines, at, observed)
	}
	for _, line := range lines {
		p.Item(fmt.Sprintf("%-20s", line[0]), "%s", line[1])
	}
	if r.Skewed {
		p.Text("%s", prose.Skewed)
	}
	if r.Fleiss.Value != nil {
		p.Note("The interval is a percentile bootstrap of %s draws, seed %d.", term.Count(stats.BootstrapDraws), r.Seed)
		if r.Fleiss.CI[0] == r.Fleiss.CI[1] || r.Fleiss.UndefinedDraws > 0 {
			p.Text("Too few items differ for a bootstrap to be trusted, so the interval is likely too narrow.")
		}
	}
}

// Sources prints the labels and their reliability for each source.
func Sources(p *term.Printer, r *agreement.Report) {
	if len(r.BySource) < 2 {
		return
	}
	labels := consensusOrder(r.Consensus)
	var counts, mixed, skewed [][]string
	for _, s := range r.BySource {
		name := cmp.Or(s.Source, "(none)")
		row := []string{name, term.Count(s.Items)}
		for _, label := range labels {
			row = append(row, term.Count(s.Consensus[label]))
		}
		counts = append(counts, row)
		kappa, observed := term.Value(s.Fleiss.Estimate, term.Decimal), optional(s.Observed, term.Percent)
		others := []string{term.Value(s.Gwet, term.Decimal), term.Value(s.Alpha, term.Decimal)}
		if s.Skewed {
			skewed = append(skewed, append([]string{name, term.Count(s.Complete), observed, kappa}, others...))
		} else {
			mixed = append(mixed, append([]string{name, term.Count(s.Complete), kappa, term.Interval(s.Fleiss.Estimate, term.Decimal), observed}, others...))
		}
	}
	p.Heading("By source")
	p.Table(1, append([]string{"source", "items"}, labels...), counts)
	if len(mixed) > 0 {
		p.Gap()
		p.Table(1, []string{"source", "complete", "κ", "95% interval", "observed", "AC1", "α"}, mixed)
	}
	if len(skewed) > 0 {
		p.Gap()
		p.Table(1, []string{"skewed source", "complete", "observed", "κ", "AC1", "α"}, skewed)
		if !r.Skewed {
			p.Text("%s", prose.Skewed)
		}
	}
}

// Judges prints each judge's votes and its effect on kappa, and where its votes went missing.
func Judges(p *term.Printer, r *agreement.Report) {
	p.Heading("Judges")
	var rows, missing [][]string
	for j, judge := range r.Judges {
		counts := r.Statuses[j].Counts
		row := []string{fmt.Sprintf("%d %s", j+1, judge), term.Fraction(counts[vote.Voted], r.Items-counts[vote.Skipped]), "n/a", "n/a"}
		if j < len(r.LeaveOneOut) {
			row[2] = optional(r.LeaveOneOut[j].Fleiss, term.Decimal)
		}
		if j < len(r.DawidSkene.Judges) {
			row[3] = optional(r.DawidSkene.Judges[j].ErrorRate, term.Percent)
		}
		rows = append(rows, row)
		groups := r.BySource
		if len(groups) == 0 {
			groups = []agreement.SourceGroup{{Source: "all", Group: r.Group}}
		}
		for _, s := range groups {
			if why := whyNoVote(s.Statuses[j].Counts); why != "" {
				missing = append(missing, []string{judge, cmp.Or(s.Source, "(none)"), why, term.Count(s.Items)})
			}
		}
	}
	p.Table(1, []string{"judge", "voted/asked", "κ without it", "error rate"}, rows)
	if r.DawidSkene.Reason == "" {
		p.Note("Error rates are Dawid-Skene estimates, which take the judges to err independently.")
	}
	if len(missing) > 0 {
		p.Gap()
		p.Table(3, []string{"judge", "source", "no vote", "of items"}, missing)
	}
}

func whyNoVote(counts map[vote.Status]int) string {
	var parts []string
	for _, status := range vote.Statuses {
		if counts[status] > 0 && status != vote.Voted && status != vote.Skipped {
			parts = append(parts, term.Count(counts[status])+" "+string(status))
		}
	}
	return strings.Join(parts, ", ")
}

// JudgePairs prints Cohen's kappa between each two judges, who are numbered as in Judges.
func JudgePairs(p *term.Printer, r *agreement.Report) {
	if len(r.JudgePairs) == 0 {
		return
	}
	p.Heading("Cohen's κ between judges")
	header, rows, pairs := []string{"judge"}, [][]string{}, r.JudgePairs
	for j, judge := range r.Judges[:len(r.Judges)-1] {
		header = append(header, fmt.Sprint(j+2))
		row := append([]string{fmt.Sprintf("%d %s", j+1, judge)}, make([]string, j)...)
		for ; len(pairs) > 0 && pairs[0].A == judge; pairs = pairs[1:] {
			row = append(row, optional(pairs[0].Cohen, term.Decimal))
		}
		rows = append(rows, row)
	}
	p.Table(1, header, rows)
}

// doubtsShown is how many doubtful labels the terminal shows.
const doubtsShown = 8

// Doubts prints the labels that are least likely to be right.
func Doubts(p *term.Printer, d *agreement.DawidSkene) {
	if len(d.MostInDoubt) == 0 {
		return
	}
	p.Heading("Labels most in doubt")
	var rows [][]string
	for _, b := range d.MostInDoubt[:min(len(d.MostInDoubt), doubtsShown)] {
		rows = append(rows, []string{b.ID, b.Label, b.Tier.String(), b.Likeliest, term.Percent(b.Probabilities[b.Likeliest])})
	}
	p.Table(4, []string{"id", "label", "tier", "likeliest", "its probability"}, rows)
}

// Against prints how two panels' labels compare.
func Against(p *term.Printer, c *agreement.Comparison, otherName string) {
	p.Heading("Against %s, on %s joined by %s", otherName, term.Plural(c.Shared, "shared prompt"), c.JoinedBy)
	p.Item(fmt.Sprintf("%-20s", "Same label"), "%s (95%% interval %s), with AMBIGUOUS as a label", term.Value(c.Agreement, term.Percent), term.Interval(c.Agreement, term.Percent))
	p.Item(fmt.Sprintf("%-20s", "Cohen's κ"), "%s, on the %s that both decided", coefficient(c.Cohen), term.Count(c.Decided))
	p.Gap()
	Confusion(p, "this \\ other", c.Labels, c.Labels, c.Confusion)
	p.Note("%s only in this file, and %s only in the other.", term.Plural(c.OnlyFirst, "prompt"), term.Count(c.OnlyOther))
}

// Confusion prints counts[row][column].
func Confusion(p *term.Printer, corner string, rowLabels, columnLabels []string, counts map[string]map[string]int) {
	var rows [][]string
	for _, first := range rowLabels {
		row := []string{first}
		for _, second := range columnLabels {
			row = append(row, term.Count(counts[first][second]))
		}
		rows = append(rows, row)
	}
	p.Table(1, append([]string{corner}, columnLabels...), rows)
}
