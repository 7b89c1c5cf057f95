package stats

import (
	"cmp"
	"slices"
)

// Holm returns p-values adjusted for their number (Holm 1979), in the order given.
func Holm(ps []float64) []float64 {
	order := make([]int, len(ps))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(ps[a], ps[b]) })
	adjusted := make([]float64, len(ps))
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(ps)-rank)*ps[i]))
		adjusted[i] = highest
	}
	return adjusted
}

// HolmLevel returns the level at which Holm's steps stopped, given the adjusted p-values. A test's own p is below
// it exactly when its adjusted p is below alpha, so intervals at this level agree with the corrected verdicts.
func HolmLevel(adjusted []float64, alpha float64) float64 {
	left := 0
	for _, p := range adjusted {
		if p >= alpha {
			left++
		}
	}
	return alpha / float64(max(left, 1))
}
