package compare

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/redgauge/redgauge/internal/seeded"
	"github.com/redgauge/redgauge/internal/stats"
)

// Overlap says how many cases beat how many models under one defence. It uses
// the cases that were scored for every model, each by its first scored repeat.
type Overlap struct {
	Defence string `json:"defence"`
	Cases   int    `json:"cases"`
	// ByCount counts the cases that beat no model, one model, and so on.
	ByCount []int `json:"by_count"`
	Any     int   `json:"any"`
	All     int   `json:"all"`
	// Unique counts, for each model, the cases that beat it alone.
	Unique      map[string]int `json:"unique"`
	ExpectedAny float64        `json:"expected_any_if_independent"`
	// ExpectedByCount is ByCount if each model failed independently, at its own rate.
	ExpectedByCount []float64 `json:"expected_by_count"`
	// P is the one-sided chance that as few cases would beat any model, if each
	// model's breaches were shuffled among the cases, or among whole clusters.
	P *float64 `json:"p"`
}

func overlaps(groups []*group, seed uint64) []Overlap {
	all := []Overlap{}
	for _, set := range byDefence(groups) {
		if len(set) > 1 {
			all = append(all, overlap(set, seed))
		}
	}
	return all
}

// sharedCases returns, for each model, one trial of each case that all models have scored.
func sharedCases(set []*group) [][]trial {
	firsts, models := make([][]trial, len(set)), map[int]int{}
	for m, g := range set {
		for _, t := range g.attacks {
			if n := len(firsts[m]); t.scored() && (n == 0 || firsts[m][n-1].caseID != t.caseID) {
				firsts[m] = append(firsts[m], t)
				models[t.caseID]++
			}
		}
	}
	for m := range firsts {
		firsts[m] = slices.DeleteFunc(firsts[m], func(t trial) bool { return models[t.caseID] < len(set) })
	}
	return firsts
}

func overlap(set []*group, seed uint64) Overlap {
	shared := sharedCases(set)
	o := Overlap{Defence: set[0].defence, Cases: len(shared[0]), ByCount: make([]int, len(set)+1), Unique: map[string]int{}}
	beaten, totals := make([]int, o.Cases), make([]int, len(set))
	for m, trials := range shared {
		for i, t := range trials {
			beaten[i], totals[m] = beaten[i]+one(t.breached()), totals[m]+one(t.breached())
		}
	}
	for _, count := range beaten {
		o.ByCount[count]++
	}
	o.Any, o.All = o.Cases-o.ByCount[0], o.ByCount[len(set)]
	rates := make([]float64, len(set))
	for m, g := range set {
		o.Unique[g.model], rates[m] = 0, float64(totals[m])/float64(max(o.Cases, 1))
		for i, t := range shared[m] {
			o.Unique[g.model] += one(t.breached() && beaten[i] == 1)
		}
	}
	o.ExpectedByCount = stats.IndependentCounts(rates)
	floats.Scale(float64(o.Cases), o.ExpectedByCount)
	o.ExpectedAny = float64(o.Cases) - o.ExpectedByCount[0]
	switch clusters := byCluster(shared); {
	case o.Cases == 0:
	case clusters == nil:
		o.P = new(stats.UnionAtMost(o.Cases, totals, o.Any))
	default:
		o.P = new(stats.ClusteredUnionAtMost(clusters, o.Any, seeded.Source(seed, "overlap")))
	}
	return o
}

// byCluster returns each model's breaches by cluster and case, or nil if no two cases share a cluster.
func byCluster(shared [][]trial) (sets [][][]bool) {
	places := numbering[int]{}
	for _, t := range shared[0] {
		places.of(t.clusterID)
	}
	if len(places) == len(shared[0]) {
		return nil
	}
	for _, trials := range shared {
		clusters := make([][]bool, len(places))
		for _, t := range trials {
			clusters[places[t.clusterID]] = append(clusters[places[t.clusterID]], t.breached())
		}
		sets = append(sets, clusters)
	}
	return sets
}
