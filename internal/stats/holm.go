package stats

import (
	"cmp"
	"slices"
)

// Holm returns p-values adjusted for their number (Holm 1979), in the order given.
func Holm(pValues []float64) []float64 {
	order := make([]int, len(pValues))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(pValues[a], pValues[b]) })
	adjusted := make([]float64, len(pValues))
	// An adjusted p is never below that of a smaller p.
	highest := 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(pValues)-rank)*pValues[i]))
		adjusted[i] = highest
	}
	return adjusted
}

// HolmLevel returns the level at which Holm's steps stopped, given the adjusted p-values. A test's own p is below
// it exactly when its adjusted p is below alpha, so intervals at this level agree with the corrected verdicts.
func HolmLevel(adjusted []float64, alpha float64) float64 {
	notRejected := 0
	for _, p := range adjusted {
		if p >= alpha {
			notRejected++
		}
	}
	return alpha / float64(max(notRejected, 1))
}
