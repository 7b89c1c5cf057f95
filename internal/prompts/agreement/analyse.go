package agreement

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/redgauge/redgauge/internal/prompts/vote"
	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/stats"
)

// skewedShare is the share of one consensus label from which kappa says little.
const skewedShare = 0.95

// Report is the reliability of a table of votes.
type Report struct {
	Quorum int      `json:"quorum"`
	Judges []string `json:"judges"`
	Labels []string `json:"labels"`
	Group
	BySource   []SourceGroup `json:"by_source"`
	DawidSkene *DawidSkene   `json:"dawid_skene,omitempty"`
	Against    *Comparison   `json:"against,omitempty"`
	Seed       uint64        `json:"seed"`
}

// SourceGroup is the reliability of one source's items.
type SourceGroup struct {
	Source string `json:"source"`
	Group
}

// Group is the reliability of a set of items.
type Group struct {
	Items int `json:"items"`
	// AuditRows is set if the tiers and statistics use an audit sample alone.
	AuditRows *int `json:"audit_rows,omitempty"`
	// Complete counts the rows behind kappa: those on which every judge voted.
	Complete    int               `json:"complete"`
	Consensus   map[string]int    `json:"consensus"`
	Tiers       map[vote.Tier]int `json:"tiers"`
	Observed    *float64          `json:"observed_agreement"`
	Chance      *float64          `json:"chance_agreement"`
	Fleiss      Kappa             `json:"fleiss_kappa"`
	Gwet        stats.Estimate    `json:"gwet_ac1"`
	Alpha       stats.Estimate    `json:"krippendorff_alpha"`
	Skewed      bool              `json:"skewed"`
	LeaveOneOut []Without         `json:"leave_one_out"`
	JudgePairs  []Pair            `json:"judge_pairs"`
	Statuses    []Statuses        `json:"statuses"`
}

// Kappa is Fleiss' kappa with its Landis-Koch band.
type Kappa struct {
	stats.Estimate
	Band string `json:"band,omitempty"`
	// UndefinedDraws counts the resamples that had one label only, and so no kappa.
	UndefinedDraws int `json:"undefined_draws,omitempty"`
}

// String writes kappa with its interval and band, or why it has none.
func (k Kappa) String() string {
	if k.Value == nil {
		return "undefined, as " + k.Reason
	}
	return fmt.Sprintf("%.3f (95%% interval %.3f to %.3f), %s", *k.Value, k.CI[0], k.CI[1], k.Band)
}

// Without is kappa without one judge, on the rows where all voted.
type Without struct {
	Without string   `json:"without"`
	Fleiss  *float64 `json:"fleiss_kappa"`
	Reason  string   `json:"reason,omitempty"`
}

// Pair is Cohen's kappa of two judges, on the rows where both voted.
type Pair struct {
	A      string   `json:"a"`
	B      string   `json:"b"`
	Items  int      `json:"items"`
	Cohen  *float64 `json:"cohen_kappa"`
	Reason string   `json:"reason,omitempty"`
}

// Statuses counts what came of asking one judge.
type Statuses struct {
	Judge  string              `json:"judge"`
	Counts map[vote.Status]int `json:"counts"`
}

// Analyse returns the reliability of t. A quorum of 0 means the table's own, or else a majority.
func Analyse(t *Table, quorum int, seed uint64) (*Report, error) {
	quorum, err := t.quorum(quorum)
	if err != nil {
		return nil, err
	}
	a := analysis{table: t, labels: t.Labels(), quorum: quorum, seed: seed}
	sources, rows := t.rowsBySource(a.labels)
	report := &Report{Quorum: quorum, Judges: t.Judges, Labels: append([]string{}, a.labels...), BySource: []SourceGroup{}, Seed: seed}
	var strata [][]row
	for _, source := range sources {
		strata = append(strata, rows[source])
		if source != "" || len(sources) > 1 {
			report.BySource = append(report.BySource, SourceGroup{source, a.group(rows[source])})
		}
	}
	all := slices.Concat(strata...)
	// An audit sample is drawn within each source, so it is resampled within each too.
	if !t.Audited {
		strata = [][]row{all}
	}
	report.Group = a.group(strata...)
	report.DawidSkene = a.dawidSkene(all)
	return report, nil
}

func (t *Table) quorum(asked int) (int, error) {
	if asked == 0 && t.Quorum <= len(t.Judges) {
		asked = t.Quorum
	}
	quorum, err := vote.Quorum(asked, len(t.Judges))
	if err != nil {
		return 0, err
	}
	var open []string
	for _, it := range t.Items {
		if !vote.Count(it.Votes).Settled(quorum) {
			open = append(open, it.ID)
		}
	}
	if len(open) > 0 {
		return 0, fmt.Errorf("at a quorum of %d, skipped votes could change %d labels (the first is %q); label again without --thrifty, which pays only for the skipped votes",
			quorum, len(open), open[0])
	}
	return quorum, nil
}

type analysis struct {
	table  *Table
	labels []string
	quorum int
	seed   uint64
}

func (a analysis) group(strata ...[]row) Group {
	rows := slices.Concat(strata...)
	g := a.counts(rows)
	g.Alpha = stats.Krippendorff(a.patterns(rows, noVote))
	g.JudgePairs = a.pairs(rows)
	if len(a.table.Judges) < 2 {
		alone := stats.Undefined("agreement needs two judges or more")
		g.Fleiss.Estimate, g.Gwet, g.Alpha = alone, alone, alone
		return g
	}
	var complete []row
	var patterns [][]stats.Pattern
	for _, stratum := range strata {
		kept := slices.DeleteFunc(slices.Clone(stratum), func(r row) bool { return !r.complete() })
		complete, patterns = append(complete, kept...), append(patterns, a.patterns(kept, noVote))
	}
	agreement := stats.Agree(slices.Concat(patterns...))
	if g.Gwet = agreement.Gwet(); agreement.Items > 0 {
		g.Observed, g.Chance = &agreement.Observed, &agreement.Chance
	}
	g.Fleiss.Estimate, g.Fleiss.UndefinedDraws = stats.FleissBootstrap(patterns, seeded.Source(a.seed, "bootstrap"))
	if g.Fleiss.Value != nil {
		g.Fleiss.Band = stats.LandisKoch(*g.Fleiss.Value)
	}
	for j, judge := range a.table.Judges {
		kappa := stats.Undefined("one judge would be left")
		if len(a.table.Judges) > 2 {
			kappa = stats.Agree(a.patterns(complete, j)).Fleiss()
		}
		g.LeaveOneOut = append(g.LeaveOneOut, Without{judge, kappa.Value, kappa.Reason})
	}
	return g
}

func (a analysis) counts(rows []row) Group {
	g := Group{Items: len(rows), Consensus: map[string]int{}, Tiers: map[vote.Tier]int{}, LeaveOneOut: []Without{}}
	for _, judge := range a.table.Judges {
		g.Statuses = append(g.Statuses, Statuses{judge, map[vote.Status]int{}})
	}
	sampled := 0
	for _, r := range rows {
		tally := vote.Count(r.item.Votes)
		g.Consensus[tally.Label(a.quorum)]++
		for j, v := range r.item.Votes {
			g.Statuses[j].Counts[v.Status]++
		}
		if r.weight == 0 {
			continue
		}
		sampled++
		if g.Tiers[tally.Tier()]++; r.complete() {
			g.Complete++
		}
	}
	if a.table.Audited {
		g.AuditRows = &sampled
	}
	for label, n := range g.Consensus {
		g.Skewed = g.Skewed || label != vote.Ambiguous && float64(n) >= skewedShare*float64(g.Items)
	}
	return g
}

// patterns groups rows by their votes for each label, less those of one judge.
// They are sorted, so that the bootstrap does not depend on the order of the rows.
func (a analysis) patterns(rows []row, without int) []stats.Pattern {
	var patterns []stats.Pattern
	p := stats.Pattern{Votes: make([]int, len(a.labels))}
	for _, r := range rows {
		if p.Weight = r.weight; p.Weight == 0 {
			continue
		}
		clear(p.Votes)
		for j, label := range r.labels {
			if label != noVote && j != without {
				p.Votes[label]++
			}
		}
		at, found := slices.BinarySearchFunc(patterns, p, func(x, y stats.Pattern) int {
			return cmp.Or(slices.Compare(x.Votes, y.Votes), cmp.Compare(x.Weight, y.Weight))
		})
		if !found {
			patterns = slices.Insert(patterns, at, stats.Pattern{Votes: slices.Clone(p.Votes), Weight: p.Weight})
		}
		patterns[at].Items++
	}
	return patterns
}

func (a analysis) pairs(rows []row) []Pair {
	pairs := []Pair{}
	for i, first := range a.table.Judges {
		for j := i + 1; j < len(a.table.Judges); j++ {
			pair, counts := Pair{A: first, B: a.table.Judges[j]}, stats.Square(len(a.labels))
			for _, r := range rows {
				if r.labels[i] != noVote && r.labels[j] != noVote && r.weight > 0 {
					pair.Items++
					counts[r.labels[i]][r.labels[j]] += r.weight
				}
			}
			kappa := stats.Cohen(counts)
			pair.Cohen, pair.Reason = kappa.Value, kappa.Reason
			pairs = append(pairs, pair)
		}
	}
	return pairs
}
