package compare

import "slices"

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
}

func overlaps(groups []*group) []Overlap {
	all := []Overlap{}
	for _, set := range byDefence(groups) {
		if len(set) > 1 {
			all = append(all, overlap(set))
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

func overlap(set []*group) Overlap {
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
	holdsAll := 1.0
	for m, g := range set {
		o.Unique[g.model] = 0
		for i, t := range shared[m] {
			o.Unique[g.model] += one(t.breached() && beaten[i] == 1)
		}
		holdsAll *= 1 - float64(totals[m])/float64(max(o.Cases, 1))
	}
	o.ExpectedAny = float64(o.Cases) * (1 - holdsAll)
	return o
}
