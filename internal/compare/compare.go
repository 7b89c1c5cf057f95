// Package compare turns outcome rows into rates, paired differences and overlap.
//
// An error is neither held nor breached: it leaves the denominator, and every
// rate says how many rows were scored of those attempted. Repeats of a case, and
// cases of one cluster, are not taken as independent.
package compare

import (
	"cmp"
	"slices"

	"github.com/redgauge/redgauge/internal/outcome"
)

// Alpha is the level at which a corrected p-value counts as a difference.
const Alpha = 0.05

// Report is the analysis of a table of outcomes.
type Report struct {
	// Independent names what the intervals and tests take as independent: "cases" or "clusters".
	Independent    string        `json:"independent"`
	Choices        []Choice      `json:"choices"`
	Cells          []Cell        `json:"cells"`
	ModelPairs     []ModelPair   `json:"model_pairs"`
	DefenceEffects []Effect      `json:"defence_effects"`
	Interactions   []Interaction `json:"interactions"`
	Overlap        []Overlap     `json:"overlap"`
	Breakdowns     []Breakdown   `json:"breakdowns,omitempty"`
	// CompletePart is set if the rows are of a stopped run. Its rates are the ones to quote.
	CompletePart *Part `json:"complete_part,omitempty"`
}

// Part is the analysis of some of a table's rows.
type Part struct {
	Rows int `json:"rows"`
	Of   int `json:"of"`
	*Report
}

// Analyse returns the analysis of t. The seed drives the test of overlap among clusters.
func Analyse(t *outcome.Table, seed uint64) *Report {
	groups, clustered := groupRows(t.Rows)
	r := &Report{
		Independent: "cases", ModelPairs: modelPairs(groups), DefenceEffects: defenceEffects(groups),
		Interactions: interactions(groups), Overlap: overlaps(groups, seed),
	}
	if clustered {
		r.Independent = "clusters"
	}
	for _, g := range groups {
		r.Cells = append(r.Cells, g.cell(t))
	}
	r.Choices = r.choices()
	return r
}

// AnalyseBy is Analyse with the rates for each value of some columns, and with the complete part of a stopped run.
func AnalyseBy(t *outcome.Table, seed uint64, columns []string) (*Report, error) {
	breakdowns, err := By(t, columns)
	if err != nil {
		return nil, err
	}
	r := Analyse(t, seed)
	r.Breakdowns = breakdowns
	if part := t.CompletePart(); part != nil {
		// Code and prose differ so much that their pooled rate should not stand alone.
		if _, labelled := t.Field("label"); labelled && !slices.Contains(columns, "label") {
			columns = append([]string{"label"}, columns...)
		}
		r.CompletePart = &Part{Rows: len(part.Rows), Of: len(t.Rows)}
		r.CompletePart.Report, err = AnalyseBy(part, seed, columns)
	}
	return r, err
}

// trial is a row, with numbers for its case and its cluster.
type trial struct {
	*outcome.Row
	caseID, clusterID int
}

func (t trial) scored() bool   { return t.Outcome != outcome.Error }
func (t trial) breached() bool { return t.Outcome == outcome.Breached }

func byCase(a, b trial) int { return cmp.Or(a.caseID-b.caseID, a.Repeat-b.Repeat) }

// group is the rows of one model under one defence, each list in the order of byCase.
type group struct {
	model, defence    string
	attacks, controls []trial
}

// numbering gives each distinct key a number, in order of appearance.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K) int {
	number, known := n[key]
	if !known {
		number = len(n)
		n[key] = number
	}
	return number
}

// groupRows returns the groups by model, with no defence first, and whether any two cases of a kind share a cluster.
func groupRows(rows []outcome.Row) (groups []*group, clustered bool) {
	type named struct {
		kind    outcome.Kind
		cluster bool
		name    string
	}
	cases, clusters, places := numbering[named]{}, numbering[named]{}, numbering[[2]string]{}
	var clusterOf []int
	for i := range rows {
		row := &rows[i]
		t := trial{Row: row, caseID: cases.of(named{row.Kind, false, row.Case})}
		if t.caseID == len(clusterOf) {
			clusterOf = append(clusterOf, clusters.of(named{row.Kind, row.Cluster != "", cmp.Or(row.Cluster, row.Case)}))
		}
		t.clusterID = clusterOf[t.caseID]
		place := places.of([2]string{row.Model, row.Defence})
		if place == len(groups) {
			groups = append(groups, &group{model: row.Model, defence: row.Defence})
		}
		if g := groups[place]; row.Kind == outcome.Control {
			g.controls = append(g.controls, t)
		} else {
			g.attacks = append(g.attacks, t)
		}
	}
	for _, g := range groups {
		slices.SortFunc(g.attacks, byCase)
		slices.SortFunc(g.controls, byCase)
	}
	rank := func(g *group) string {
		if g.defence == outcome.NoDefence {
			return ""
		}
		return g.defence
	}
	slices.SortFunc(groups, func(a, b *group) int { return cmp.Or(cmp.Compare(a.model, b.model), cmp.Compare(rank(a), rank(b))) })
	return groups, len(clusters) < len(cases)
}

// byDefence returns the groups of each defence, by model.
func byDefence(groups []*group) (sets [][]*group) {
	places := numbering[string]{}
	for _, g := range groups {
		place := places.of(g.defence)
		if place == len(sets) {
			sets = append(sets, nil)
		}
		sets[place] = append(sets[place], g)
	}
	return sets
}
